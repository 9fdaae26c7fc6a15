"""`check`: validate every package, and judge the working tree against `HEAD`."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from openharness.gates.change import Change
from openharness.gates.identity import clash_findings
from openharness.model.findings import Finding, Refusal, as_warning, finding
from openharness.model.layout import CONFIG, INFO, Layout, Location
from openharness.model.memo import files_digest
from openharness.model.package import Files, Package
from openharness.repo.files import read_file
from openharness.tasks.changes import with_untracked_code, working_change
from openharness.tasks.workspace import Workspace


class Checked(NamedTuple):
    packages: int
    findings: list[Finding]


def check_all(workspace: Workspace) -> Checked:
    if not workspace.place.in_git:
        count, findings = _check_root(workspace)
        return Checked(count, [*findings, finding("history-not-judged", workspace.top)])
    _ = workspace.catalog  # An interrupted command is finished before the disk is looked at.
    change, count = working_change(workspace), 0
    findings = _judged(workspace, change) if any(parent.difference for parent in change.parents) else []
    for root in sorted({"", workspace.root, *(path.removesuffix(CONFIG) for path in workspace.worktree.named(CONFIG))}):
        if not change.is_foreign(Layout(root).location(False, "")):
            checked = _check_root(workspace.for_root(root))
            count, findings = count + checked.packages, findings + checked.findings
    # A stale file is a warning for a committed task, and an error where the change verifies it.
    distinct = {
        item._replace(severity=""): item for item in sorted(findings, key=lambda item: item.severity == "error")
    }
    return Checked(count, sorted(distinct.values(), key=lambda item: (item.severity, item.path or "")))


def _judged(workspace: Workspace, change: Change) -> list[Finding]:
    from openharness.gates.judge import judge
    from openharness.tasks.leaks import leak_findings

    with suppress(Refusal):  # A broken config is reported later, with everything else.
        change = with_untracked_code(workspace, change)
    # A large file that is not staged yet is read by the hook, once it is.
    leaks = [item for item in leak_findings(change, partial(read_file, workspace.top)) if item.code != "not-scanned"]
    return [*leaks, *judge(change)]


def _check_root(workspace: Workspace) -> Checked:
    findings: list[Finding] = []
    ids, count = [], 0
    ending: dict[str, list[Location]] = {}
    for location in _locations(workspace, findings):
        if INFO in (files := workspace.catalog.files(location)):
            count += 1
            task_id, is_verified, ended, found = _verdict(workspace, location, files)
            findings += map(Finding._make, found)
            ids += [(task_id, location)] if task_id else []
            for key in ended:
                ending.setdefault(key, []).append(location)
            if is_verified and not found and not location.archived and workspace.place.in_git:
                findings += _staleness(workspace, Package(location, files, workspace.memo))
    rivals = {places[0] for places in ending.values() if len(places) > 1}
    return Checked(count, findings + clash_findings(ids) + _conflicts(workspace, rivals))


def _conflicts(workspace: Workspace, places: set[Location]) -> list[Finding]:
    if not places or not workspace.place.in_git:
        return []
    from openharness.gates.promises import conflict_findings

    now = working_change(workspace).now
    packages = filter(None, map(now.at, sorted(places)))
    return [item for package in packages for item in conflict_findings(package, [now], workspace.landed)]


def _locations(workspace: Workspace, findings: list[Finding]) -> Iterator[Location]:
    try:
        _ = workspace.policy
    except Refusal as refused:
        findings += refused.findings
    for archived in (False, True):
        try:
            names, links = workspace.catalog.names(archived)
        except Refusal as refused:
            names, links = [], refused.findings
        findings += links
        yield from (workspace.layout.location(archived, name) for name in names)


def _verdict(
    workspace: Workspace, location: Location, files: Files
) -> tuple[str | None, bool, list[str], list[Finding]]:
    """A package's id, whether it is verified, what it has ended, and its findings. Cached by content."""

    def work_out() -> tuple[str | None, bool, list[str], list[Finding]]:
        from openharness.gates.package import package_findings

        try:
            package = Package(location, files, workspace.memo)
        except Refusal as refused:
            return None, False, [], refused.findings
        progress = package.progress
        ended = list(progress.endings) if progress.is_verified else []
        return package.info.id, progress.is_verified, ended, package_findings(package)

    return workspace.memo.recall("verdict", files_digest(files, location).encode(), work_out)


def _staleness(workspace: Workspace, package: Package) -> list[Finding]:
    from openharness.tasks.freshness import staleness_findings

    try:
        return [as_warning(item) for item in staleness_findings(workspace, package)]
    except Refusal as refused:
        return refused.findings
