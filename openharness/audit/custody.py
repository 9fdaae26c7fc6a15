"""Takes a clean checkout for a replay, and gives it back as it was, however the replay ends."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from openharness.audit.set_aside import SetAside
from openharness.audit.stage import Stage, is_ours, is_submodule, renew
from openharness.model.findings import refusal
from openharness.model.layout import enclosing_roots
from openharness.model.receipt import Entry
from openharness.model.text import listed
from openharness.repo import checkout
from openharness.repo.snapshots import Commit
from openharness.tasks import replay_marker
from openharness.tasks.leftovers import noted_leftovers
from openharness.tasks.workspace import Workspace


@contextmanager
def staging(workspace: Workspace, fork: Commit, tip: Commit) -> Iterator[Stage]:
    leftovers = [path for path in workspace.worktree.untracked if not is_ours(path)]
    _require_clean(workspace, tip, leftovers)
    aside = SetAside(workspace.top, tip.revision, os.getpid())
    aside.clear_old()
    try:
        # Only a local file says that checks left them, so they must not answer for the commit.
        aside.borrow(leftovers)
        untouchable = _untouchable(workspace, fork)
        stage = Stage(workspace, fork, aside, untouchable)
        replay_marker.place(workspace.top, fork.revision, tip.revision, sorted(untouchable))
        try:
            yield stage
        finally:
            with _uninterrupted():
                stage.reset()
                _finish(workspace)
    finally:
        with _uninterrupted():
            aside.give_back(leftovers)


def restore(workspace: Workspace) -> list[str]:
    """After a hard kill: puts back what the replay may have changed, and returns where the rest went."""
    if (marker := replay_marker.left_behind(workspace.top)) is None:
        return []
    head, paths = workspace.head, replay_marker.unrestored(workspace, marker)
    aside = SetAside(workspace.top, head.revision, marker.process)
    entries = {path: entry for path in paths if (entry := head.entry(path))}
    with _uninterrupted():
        aside.keep(paths)
        checkout.put(workspace.git, {path: entries[path] for path in entries if not aside.has_borrowed(path)})
        aside.give_back(entries)
        renew(workspace, paths)
        _finish(workspace)
    return aside.folders


def _finish(workspace: Workspace) -> None:
    workspace.git.run("update-index", "-q", "--refresh", allowed=(0, 1, 128))
    replay_marker.remove(workspace.top)


def _require_clean(workspace: Workspace, tip: Commit, untracked: list[str]) -> None:
    if workspace.git.head != tip.id:
        raise refusal("replay-elsewhere", tip=tip.revision[:10])
    if dirty := sorted({*workspace.worktree.tracked_changes, *set(untracked) - noted_leftovers(workspace)}):
        raise refusal("replay-dirty", dirty[0], files=listed(dirty))


def _untouchable(workspace: Workspace, fork: Commit) -> set[str]:
    """Submodules, files outside a sparse checkout, and places where the user keeps something that git does not."""

    def is_their_file(path: str) -> bool:
        location = workspace.absolute(path)
        return (os.path.islink(location) or os.path.isfile(location)) and not workspace.head.entry(path)

    def is_untouchable(path: str, before: Entry, after: Entry) -> bool:
        if is_submodule(before) or is_submodule(after):
            return True
        is_there = os.path.lexists(workspace.absolute(path))
        if after:
            return not is_there
        return is_there or any(is_their_file(folder.rstrip("/")) for folder in enclosing_roots(path)[:-1])

    return {path for path, pair in workspace.head.since(fork).items() if is_untouchable(path, *pair)}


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
