"""Where a replay keeps the files that are in its way, so that nothing of the user's is lost."""

import os
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from openharness.repo.files import local_folder

DAYS_KEPT = 7


class SetAside:
    def __init__(self, top: str, tip: str, process: int) -> None:
        self.top, self._home = Path(top), Path(local_folder(top, "", "set-aside"))
        self.folders: list[str] = []  # Those that `keep` made, and the paths in them.
        self.paths: set[str] = set()
        # Named after the replay, so that `audit --restore` finds it.
        self._borrowed = self._home / f"replay-{tip[:10]}-{process}"

    def clear_old(self) -> None:
        for entry in self._home.iterdir():
            if entry.lstat().st_mtime < time.time() - DAYS_KEPT * 86400:
                shutil.rmtree(entry, ignore_errors=True)

    def keep(self, paths: Iterable[str]) -> None:
        """Moves these out of the checkout for good. Someone may have saved one while the checks ran."""
        if present := [path for path in paths if os.path.lexists(self.top / path)]:
            self._home.mkdir(exist_ok=True)
            self.folders.append(folder := mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=self._home))
            self.paths.update(present)
            _move(present, self.top, Path(folder))

    def borrow(self, paths: Iterable[str]) -> None:
        """Git could not give these back as they are: a filter, line endings or permissions may differ."""
        _move(paths, self.top, self._borrowed)

    def has_borrowed(self, path: str) -> bool:
        return os.path.lexists(self._borrowed / path)

    def copy_back(self, files: Iterable[str]) -> None:
        for path in files:
            (self.top / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(self._borrowed / path, self.top / path)

    def give_back(self, paths: Iterable[str]) -> None:
        _move((path for path in paths if not os.path.lexists(self.top / path)), self._borrowed, self.top)


def _move(paths: Iterable[str], source: Path, destination: Path) -> None:
    for path in paths:
        if os.path.lexists(source / path):
            (destination / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(source / path, destination / path)
            remove_empty_folders(source / path)


def remove_empty_folders(above: Path) -> None:
    """Up to the folder that the command was typed in: a shell would be left in one that no longer exists."""
    with suppress(OSError):
        for folder in above.parents:
            if folder.samefile("."):
                return
            folder.rmdir()
