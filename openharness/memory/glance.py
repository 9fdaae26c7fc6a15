"""The files that a task changes, as cheaply as they can be known."""

from collections.abc import Callable
from functools import cache

from openharness.model.package import Package
from openharness.model.receipt import Entry, own_changes
from openharness.repo.git import status_question
from openharness.tasks.base import base_of
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace

Changes = dict[str, Entry]  # Each path with its content now, where that is known.


def glance(workspace: Workspace, result: Standing) -> Callable[[], Changes]:
    """Where git must be asked, it works while the caller checks the index."""
    package = workspace.catalog.load(result.location)
    if (known := _known(workspace, package, result)) is not None:
        return known.copy
    status = status_question(*workspace.layout.shelves)
    workspace.git.ask_ahead(status)
    found = cache(lambda: _from_git(workspace, package, status))
    return lambda: dict(found())


def entry_before(workspace: Workspace, result: Standing) -> Callable[[str], Entry]:
    """Returns a function that gives a file's entry at the task's base. Git is asked only once it is called."""
    package = workspace.catalog.load(result.location)
    recorded = package.footprint if _has_its_receipt(package, result) else {}
    base = cache(lambda: workspace.commit(base_of(workspace, package, package.since)))
    return lambda path: recorded[path][0] if path in recorded else base().entry(path)


def _has_its_receipt(package: Package, result: Standing) -> bool:
    is_current = bool(result.outcomes) or result.evidence in ("fresh", "landed") or result.task.archived
    return is_current and package.receipt is not None


def _known(workspace: Workspace, package: Package, result: Standing) -> Changes | None:
    if package.receipt and _has_its_receipt(package, result):
        return {path: after for path, (_, after) in own_changes(package.receipt).items()}
    if result.task.archived or package.info.is_legacy or not workspace.place.in_git:
        return {}
    if result.evidence != "stale":
        return None
    from openharness.tasks.footprint import measure

    return {path: after for path, (before, after) in measure(workspace, package).entries.items() if before != after}


def _from_git(workspace: Workspace, package: Package, status: tuple[str, ...]) -> Changes:
    """Without the content of uncommitted files: the exact footprint would double the time that `view` takes."""
    git, policy = workspace.git, workspace.policy
    base = base_of(workspace, package, package.since)
    committed = workspace.head.since(workspace.commit(base)) if base and base != git.head else {}
    found = {path: after for path, (_, after) in committed.items()} | dict.fromkeys(git.paths_in_status(status))
    return {path: entry for path, entry in found.items() if policy.binds(path)}
