"""The working tree at one moment, as its difference from `HEAD`, and the patch between two such moments.

Contents go into git's object store with no ref to them, where `git clean` does not reach. The index is not touched.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from openharness.governance.loop.marks import take_marks
from openharness.model.layout import Location
from openharness.model.receipt import Entry
from openharness.model.snapshot import Difference
from openharness.model.text import MIB
from openharness.repo.git import join_paths, split_paths
from openharness.tasks.workspace import Workspace

MAX_UNTRACKED_BYTES = 16 * MIB
_UNKEPT = "unkept"  # Stands for an untracked thing that is watched by its size and time, and is in no patch.


class Picture(NamedTuple):
    head: str | None
    files: dict[str, Entry]
    marks: dict[str, str]  # What must stay as it is, by path.

    def entry(self, workspace: Workspace, path: str) -> Entry:
        return self.files[path] if path in self.files else workspace.commit(self.head).entry(path)


class Camera:
    """Keeps an index of its own in memory, so that git reads again only the files that have changed."""

    def __init__(self, location: Location) -> None:
        self._location, self._index, self._written_at = location, b"", 0

    def take(self, workspace: Workspace) -> Picture:
        return Picture(workspace.git.head, self._files(workspace), take_marks(workspace, self._location))

    def _files(self, workspace: Workspace) -> dict[str, Entry]:
        tracked = {path: after for path, (_before, after) in workspace.worktree.tracked_changes.items()}
        untracked = {path: _stand_in(workspace.absolute(path)) for path in workspace.worktree.untracked}
        kept = [path for path, entry in tracked.items() if entry and not entry.startswith("160")]
        kept += [path for path, stand_in in untracked.items() if not stand_in]
        stored = self._store(workspace, kept) if kept else {}
        files = tracked | {path: stand_in or stored.get(path) for path, stand_in in untracked.items()}
        # The user's index knows the mode, where the disk has none.
        return files | {path: mine[:7] + stored[path][7:] for path in stored if (mine := tracked.get(path))}

    def _store(self, workspace: Workspace, paths: list[str]) -> dict[str, str]:
        with _scratch_index() as index:
            if self._index:
                index.write_bytes(self._index)
                # By this time git knows which files were written too late to trust their size and time.
                os.utime(index, ns=(self._written_at, self._written_at))
            add = ("-c", "core.safecrlf=false", "update-index", "--add", "--remove", "--replace", "-z", "--stdin")
            workspace.git.run(*add, feed=join_paths(paths), index=str(index))
            listed = split_paths(workspace.git.run("ls-files", "-s", "-z", index=str(index)))
            if index.exists():
                self._index, self._written_at = index.read_bytes(), index.stat().st_mtime_ns
        entries = {path: record[:-2] for record, path in (line.split("\t", 1) for line in listed)}
        return {path: entries[path] for path in paths if path in entries}


def _stand_in(location: str) -> str | None:
    try:
        status = os.lstat(location)
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(status.st_mode):  # Another repository.
        return _UNKEPT
    is_plain = stat.S_ISREG(status.st_mode) and status.st_size <= MAX_UNTRACKED_BYTES and os.access(location, os.R_OK)
    return None if is_plain or stat.S_ISLNK(status.st_mode) else f"{_UNKEPT} {status.st_size} {status.st_mtime_ns}"


def changes(workspace: Workspace, before: Picture, after: Picture) -> Difference:
    """On disk, whether or not it was committed meanwhile."""
    committed = workspace.commit(after.head).since(workspace.commit(before.head))
    paths = sorted({*before.files, *after.files, *committed})
    pairs = ((path, (before.entry(workspace, path), after.entry(workspace, path))) for path in paths)
    return {path: pair for path, pair in pairs if pair[0] != pair[1]}


def patch(workspace: Workspace, difference: Difference) -> bytes:
    """Fit for `git apply`, and for `git apply -R`."""
    kept = {path: pair for path, pair in difference.items() if not any(_UNKEPT in (each or "") for each in pair)}
    if not kept:
        return b""
    trees = []
    for side in (0, 1):
        with _scratch_index() as index:
            records = join_paths(f"{pair[side]}\t{path}" for path, pair in kept.items() if pair[side])
            workspace.git.run("update-index", "-z", "--index-info", feed=records, index=str(index))
            trees.append(workspace.git.run("write-tree", index=str(index)).decode().strip())
    return workspace.git.run("diff-tree", "-p", "--binary", "--no-ext-diff", "--no-textconv", "--no-color", *trees)


@contextmanager
def _scratch_index() -> Iterator[Path]:
    with TemporaryDirectory(prefix="openharness-") as folder:
        yield Path(folder, "index")
