"""The checkout as a stage for replay: each scene starts from the tip, and the tip is what is left at the end."""

import os
import shutil
import signal
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from tempfile import mkdtemp

from openharness.model.findings import refusal
from openharness.model.layout import LOCAL, enclosing_roots, is_bookkeeping
from openharness.model.receipt import Entry
from openharness.model.text import listed
from openharness.repo import checkout
from openharness.repo.files import local_folder
from openharness.repo.git import split_paths
from openharness.repo.snapshots import Commit
from openharness.tasks import replay_marker
from openharness.tasks.leftovers import noted_leftovers
from openharness.tasks.run import discard_bytecode
from openharness.tasks.workspace import Workspace

DAYS_SET_ASIDE = 7
_SUBMODULE = "160000"


class Stage:
    def __init__(self, workspace: Workspace, fork: Commit, untouchable: Collection[str]) -> None:
        self.workspace, self.git, self.tip = workspace, workspace.git, workspace.head
        self.untouchable = set(untouchable)
        self.paths = [path for path in self.tip.since(fork) if path not in self.untouchable]
        self.set_aside: list[str] = []  # Folders that hold what was in the way.
        self._untracked, self._ignored = set(workspace.worktree.untracked), checkout.ignored(self.git)
        self._sources = split_paths(self.git.run("ls-files", "-z", "--", "*.py"))
        self.moved: set[str] = set()
        self._undone: list[str] = []

    @property
    def has_build_output(self) -> bool:
        return any(not _is_ours(path) for path in self._ignored)

    def show(self, undone: Mapping[str, Entry], patch: bytes | None = None) -> None:
        """The tip, with these earlier versions of paths, or with only this patch of them undone."""
        self.reset()
        self._undone = [path for path in undone if path not in self.untouchable]
        if patch:
            self.git.run("apply", "--reverse", "--unidiff-zero", "--whitespace=nowarn", feed=patch)
        else:
            checkout.put(self.git, {path: undone[path] for path in self._undone})
        discard_bytecode(self.workspace.top, [*self._sources, *self.paths])

    def touch(self) -> None:
        """Makes every changed file newer than anything that was built from an earlier version of it."""
        self._let_the_clock_tick()
        for location in (self.workspace.absolute(path) for path in self.paths):
            if os.path.isfile(location) and not os.path.islink(location):
                os.utime(location)

    def reset(self) -> list[str]:
        """Back to the tip. Returns the tracked files that something else had changed."""
        undone, self._undone = self._undone, []
        self._let_the_clock_tick()
        self._put_back(undone)
        self.workspace.look_again()
        if changed := [
            path for path, (old, _) in self.workspace.worktree.tracked_changes.items() if not _is_submodule(old)
        ]:
            self.recover(changed)
            self.workspace.look_again()
        self._sweep()
        return sorted(path for path in changed if not is_bookkeeping(path))

    def recover(self, paths: Collection[str]) -> None:
        self._move_aside(paths)
        self._put_back(paths)

    def _put_back(self, paths: Collection[str]) -> None:
        checkout.put(self.git, {path: self.tip.entry(path) for path in paths})
        discard_bytecode(self.workspace.top, paths)

    def _sweep(self) -> None:
        """What one scene made must not answer for the next."""
        built = [path for path in checkout.ignored(self.git) - self._ignored if not _is_ours(path)]
        built = [path for path in built if not self._was_there(path)]
        # A folder that comes back in a second scene is build output, and a copy from each could fill the disk.
        for folder in (path for path in built if path.endswith("/") and path in self.moved):
            shutil.rmtree(self.workspace.absolute(folder), ignore_errors=True)
        made = set(self.workspace.worktree.untracked) - self._untracked
        self._move_aside([*built, *(path for path in made if not _is_ours(path))])

    def _was_there(self, path: str) -> bool:
        return any(old.startswith(path) for old in (*self._ignored, *self._untracked))

    def _move_aside(self, paths: Collection[str]) -> None:
        """Someone may have saved a file while the checks ran, so it is kept."""
        if present := [path.rstrip("/") for path in paths if os.path.lexists(self.workspace.absolute(path))]:
            self.set_aside.append(folder := _new_folder_aside(self.workspace.top))
            self.moved.update(paths)
            for path in present:
                os.makedirs(os.path.dirname(destination := os.path.join(folder, path)), exist_ok=True)
                shutil.move(self.workspace.absolute(path), destination)
                checkout.remove(self.workspace.top, path)

    def _let_the_clock_tick(self) -> None:
        """Some build tools, such as the make of macOS, compare whole seconds."""
        if self.has_build_output:
            time.sleep(1.02 - time.time() % 1)


def _is_ours(path: str) -> bool:
    return f"/{LOCAL}/" in f"/{path}" or "/__pycache__/" in f"/{path}"


def _is_submodule(entry: str | None) -> bool:
    return (entry or "").startswith(_SUBMODULE)


@contextmanager
def staging(workspace: Workspace, fork: Commit, tip: Commit) -> Iterator[Stage]:
    _require_clean(workspace, tip)
    _clear_old(local_folder(workspace.top, "", "set-aside"))
    with _without_leftovers(workspace):
        stage = Stage(workspace, fork, _untouchable(workspace, fork))
        replay_marker.place(workspace.top, fork.id or "", tip.id or "", sorted(stage.untouchable))
        try:
            yield stage
        finally:
            with _uninterrupted():
                stage.reset()
                _finish(workspace)


@contextmanager
def _without_leftovers(workspace: Workspace) -> Iterator[None]:
    """Only a local file says that checks left them, so they must not answer for the commit. They come back after."""
    if not (paths := [path for path in workspace.worktree.untracked if not _is_ours(path)]):
        yield
        return
    folder = _new_folder_aside(workspace.top)
    try:
        for path in paths:
            os.renames(workspace.absolute(path), os.path.join(folder, path))
        workspace.look_again()
        yield
    finally:
        with _uninterrupted():
            for path in paths:
                if os.path.lexists(kept := os.path.join(folder, path)) and not os.path.lexists(
                    workspace.absolute(path)
                ):
                    os.renames(kept, workspace.absolute(path))


def _new_folder_aside(top: str) -> str:
    return mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=local_folder(top, "", "set-aside"))


def restore(workspace: Workspace) -> list[str]:
    """After a hard kill: puts back what the replay may have changed, and returns where the rest went."""
    if (marker := replay_marker.left_behind(workspace.top)) is None:
        return []
    stage = Stage(workspace, workspace.commit(workspace.git.commit_id(marker.base)), marker.untouchable)
    with _uninterrupted():
        stage.recover(replay_marker.unrestored(workspace, marker))
        _finish(workspace)
    return stage.set_aside


def _finish(workspace: Workspace) -> None:
    workspace.git.run("update-index", "-q", "--refresh", allowed=(0, 1, 128))
    replay_marker.remove(workspace.top)


def _require_clean(workspace: Workspace, tip: Commit) -> None:
    if workspace.git.head != tip.id:
        raise refusal("replay-elsewhere", tip=(tip.id or "")[:10])
    litter = noted_leftovers(workspace)
    untracked = (path for path in workspace.worktree.untracked if path not in litter and not _is_ours(path))
    if dirty := sorted([*workspace.worktree.tracked_changes, *untracked]):
        raise refusal("replay-dirty", dirty[0], files=listed(dirty))


def _untouchable(workspace: Workspace, fork: Commit) -> list[str]:
    """Submodules, files outside a sparse checkout, and places where the user keeps something that git does not."""
    theirs = {path.rstrip("/") for path in checkout.ignored(workspace.git) | set(workspace.worktree.untracked)}

    def is_untouchable(path: str, before: str | None, after: str | None) -> bool:
        location = workspace.absolute(path)
        if _is_submodule(before) or _is_submodule(after):
            return True
        if after:
            return not os.path.lexists(location)
        above = [folder.rstrip("/") for folder in enclosing_roots(path)[:-1]]
        return os.path.lexists(location) or any(
            each in theirs and (os.path.islink(place := workspace.absolute(each)) or os.path.isfile(place))
            for each in above
        )

    return [path for path, pair in workspace.head.since(fork).items() if is_untouchable(path, *pair)]


def _clear_old(folder: str) -> None:
    for entry in os.scandir(folder):
        if entry.stat(follow_symlinks=False).st_mtime < time.time() - DAYS_SET_ASIDE * 86400:
            shutil.rmtree(entry.path, ignore_errors=True)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A second Ctrl-C must not stop the checkout from being put back. The git processes inherit this."""
    names = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handlers = {name: signal.signal(name, signal.SIG_IGN) for name in names}
    try:
        yield
    finally:
        for name, handler in handlers.items():
            signal.signal(name, handler)
