"""The files that a task changes, as cheaply as they can be known."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread

from openharness.model.findings import Refusal
from openharness.model.layout import ACTIVE, ARCHIVE
from openharness.model.package import Package
from openharness.model.receipt import Entry, own_changes
from openharness.repo.git import split_paths
from openharness.repo.trunk import Trunk
from openharness.tasks.base import base_of
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace

Changes = dict[str, Entry]  # Each path with its content now, where that is known.
_STATUS = ("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=dirty")


@contextmanager
def glancing(workspace: Workspace, result: Standing) -> Iterator[Callable[[], Changes]]:
    """Where git must be asked, that goes on while the caller checks the index."""
    package = workspace.catalog.load(result.location)
    if (known := _known(workspace, package, result)) is not None:
        yield known.copy
        return
    # Whatever may use the cache is read here, since SQLite stays in one thread.
    policy, since = workspace.policy, package.receipt["run"]["since"] if package.receipt else None
    found: Changes = {}

    def ask() -> None:
        with suppress(Refusal, OSError):
            found.update(_from_git(workspace, package, policy.default_branch, since))

    def changes() -> Changes:
        thread.join()
        return {path: entry for path, entry in found.items() if policy.binds(path)}

    (thread := Thread(target=ask)).start()
    try:
        yield changes
    finally:
        thread.join()


def _known(workspace: Workspace, package: Package, result: Standing) -> Changes | None:
    if package.receipt and (result.outcomes or result.evidence in ("fresh", "landed") or result.task.archived):
        return {path: after for path, (_, after) in own_changes(package.receipt).items()}
    if result.task.archived or package.info.is_legacy or not workspace.place.in_git:
        return {}
    if result.evidence != "stale":
        return None
    from openharness.tasks.footprint import measure

    return {path: after for path, (before, after) in measure(workspace, package).entries.items() if before != after}


def _from_git(workspace: Workspace, package: Package, default_branch: str | None, since: str | None) -> Changes:
    """Without the content of uncommitted files: the exact footprint would double the time that `view` takes."""
    git = workspace.git
    shelves = (f":(top,exclude,literal){workspace.root}{shelf}" for shelf in (ACTIVE, ARCHIVE))
    status = git.start(*_STATUS, "--", *shelves)
    try:
        base = base_of(package, Trunk(git, default_branch), since)
        committed = workspace.head.since(workspace.commit(base)) if base and base != git.head else {}
    finally:
        uncommitted = split_paths(git.finish(status))
    return {path: after for path, (_, after) in committed.items()} | {line[3:]: None for line in uncommitted}
