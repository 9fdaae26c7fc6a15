"""`list`: the tasks of a root."""

from collections.abc import Callable

from openharness.model.findings import Finding, Refusal
from openharness.model.layout import Location
from openharness.repo.catalog import Summary
from openharness.tasks.standing import Standing, standing
from openharness.tasks.workspace import Workspace


def list_tasks(
    workspace: Workspace, *, with_archive: bool, is_chosen: Callable[[Summary], bool] | None = None
) -> tuple[list[Standing], list[Finding]]:
    tasks, findings = [], []
    try:
        _ = workspace.policy
    except Refusal as refused:
        findings += refused.findings
    for archived in (False, True) if with_archive else (False,):
        summaries, problems = workspace.catalog.summaries(archived)
        findings += problems
        for summary in filter(is_chosen, summaries):
            location = workspace.layout.location(archived, summary.name)
            try:
                tasks.append(Standing(summary, location, _evidence(workspace, location, summary)))
            except Refusal as refused:
                tasks.append(Standing(summary, location, "stale"))
                findings += refused.findings
    return tasks, list(dict.fromkeys(findings))


def _evidence(workspace: Workspace, location: Location, summary: Summary) -> str:
    """Opens the package only where its summary leaves the answer open."""
    if summary.run in (None, "failed"):
        return summary.run or "none"
    is_finished = summary.archived and summary.verified
    if is_finished and any(workspace.commit(tip).has(location.folder) for tip in workspace.trunk.targets):
        return "landed"
    return standing(workspace, workspace.catalog.load(location)).evidence
