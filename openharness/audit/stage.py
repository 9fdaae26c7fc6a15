"""Shows one version of the files at a time in the checkout. Each scene starts from the tip."""

import os
import shutil
import time
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from openharness.audit.set_aside import SetAside, remove_empty_folders
from openharness.model.layout import LOCAL, is_bookkeeping
from openharness.model.receipt import Entry
from openharness.repo import checkout
from openharness.repo.git import split_paths
from openharness.repo.snapshots import Commit
from openharness.tasks.run import discard_bytecode
from openharness.tasks.workspace import Workspace


class Stage:
    def __init__(self, workspace: Workspace, fork: Commit, aside: SetAside, untouchable: Collection[str]) -> None:
        self.workspace, self.git, self.aside = workspace, workspace.git, aside
        # Read now: Ctrl-C also ends the git process that reads trees.
        self.at_tip = {path: pair[1] for path, pair in workspace.head.since(fork).items() if path not in untouchable}
        self._ignored = checkout.ignored(self.git)
        self.has_build_output = not all(map(is_ours, self._ignored))
        self._sources = split_paths(self.git.run("ls-files", "-z", "--", "*.py"))
        self._undone: list[str] = []
        self._as_shown: dict[str, tuple[int, int] | None] = {}

    def show(self, versions: Mapping[str, Entry], patch: bytes | None = None) -> None:
        """The tip, with these earlier versions of paths, or with only this patch of them undone."""
        if versions and not self._undone:
            self._let_the_clock_tick()
        self.reset()
        self._undone = [path for path in versions if path in self.at_tip]
        self.aside.borrow(path for path in self._undone if self.at_tip[path])
        if patch:
            self.aside.copy_back(self._undone)
            self.git.run("apply", "--reverse", "--unidiff-zero", "--whitespace=nowarn", feed=patch)
        else:
            checkout.put(self.git, {path: versions[path] for path in self._undone if versions[path]})
        self._as_shown = {path: self._signature(path) for path in self._undone}
        discard_bytecode(self.workspace.top, [*self._sources, *self.at_tip])

    def touch(self) -> None:
        """Makes every changed file newer than anything that was built from an earlier version of it."""
        self._let_the_clock_tick()
        renew(self.workspace, self.at_tip)

    def reset(self) -> list[str]:
        """Back to the tip. Returns the tracked files that something else had changed."""
        if self._undone:
            self._let_the_clock_tick()
            self._take_down()
        self.workspace.look_again()
        changes = self.workspace.worktree.tracked_changes
        if changed := {path: entry for path, (entry, _) in changes.items() if not is_submodule(entry)}:
            self.aside.keep(changed)
            checkout.put(self.git, changed)
            renew(self.workspace, changed)
            self.workspace.look_again()
        self._sweep()
        return sorted(path for path in changed if not is_bookkeeping(path))

    def _take_down(self) -> None:
        """Ctrl-C may stop this or `show` at any point, and then it runs again."""
        in_place = (path for path in self._undone if not self.at_tip[path] or self.aside.has_borrowed(path))
        shown = {path: signature for path in in_place if (signature := self._signature(path))}
        self.aside.keep(path for path, now in shown.items() if now != self._as_shown.get(path, now))
        for location in (Path(self.workspace.top, path) for path in shown):
            location.unlink(missing_ok=True)
            remove_empty_folders(location)
        borrowed = [path for path in self._undone if self.at_tip[path] and self.aside.has_borrowed(path)]
        self.aside.keep(borrowed)  # A folder may be left where the tip has a file.
        self.aside.give_back(borrowed)
        renew(self.workspace, self._undone)
        self._undone, self._as_shown = [], {}

    def _signature(self, path: str) -> tuple[int, int] | None:
        location = Path(self.workspace.top, path)
        status = location.lstat() if location.is_symlink() or location.is_file() else None
        return status and (status.st_mtime_ns, status.st_size)

    def _sweep(self) -> None:
        """What one scene made must not answer for the next."""
        built = [path for path in checkout.ignored(self.git) - self._ignored if not self._holds_older_files(path)]
        # A folder that comes back in a second scene is build output, and a copy from each could fill the disk.
        for folder in (path for path in built if path.endswith("/") and path in self.aside.paths):
            shutil.rmtree(self.workspace.absolute(folder), ignore_errors=True)
        self.aside.keep(path for path in (*built, *self.workspace.worktree.untracked) if not is_ours(path))

    def _holds_older_files(self, path: str) -> bool:
        return path.endswith("/") and any(old.startswith(path) for old in self._ignored)

    def _let_the_clock_tick(self) -> None:
        """Some build tools, such as the make of macOS, compare whole seconds."""
        if self.has_build_output:
            time.sleep(1.02 - time.time() % 1)


def renew(workspace: Workspace, paths: Iterable[str]) -> None:
    """So that nothing built from another version of these files passes for current."""
    paths = list(paths)
    for location in map(workspace.absolute, paths):
        if os.path.isfile(location) and not os.path.islink(location):
            os.utime(location)
    discard_bytecode(workspace.top, paths)


def is_ours(path: str) -> bool:
    return f"/{LOCAL}/" in f"/{path}" or "/__pycache__/" in f"/{path}"


def is_submodule(entry: Entry) -> bool:
    return (entry or "").startswith("160000")
