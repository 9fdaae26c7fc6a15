"""`check`."""

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.model.findings import Finding, errors
from openharness.model.memo import Memo
from openharness.model.text import counted
from openharness.repo.git import ASK_HEAD
from openharness.repo.root import has_claims
from openharness.tasks.workspace import Workspace


@click.command()
@click.option("--staged", is_flag=True, help="Judge the index, as the hook does.")
@json_option
@click.pass_obj
def check(session: Session, staged: bool) -> Report:
    """Validate every package, and judge what has changed since HEAD."""
    with session.workspace(memo=Memo() if staged else None) as workspace:
        count, findings = _check_staged(workspace) if staged else _check_all(workspace)
    packages = counted(count, "staged task package" if staged else "task package")
    lines = [] if errors(findings) or (staged and not count) else [f"OpenHarness: {packages} checked, no problems."]
    return Report(lines, {"checked": count}, findings)


def _check_all(workspace: Workspace) -> tuple[int, list[Finding]]:
    if workspace.place.in_git:
        workspace.git.ask_ahead(ASK_HEAD)
    from openharness.tasks.check import check_all

    return check_all(workspace)


def _check_staged(workspace: Workspace) -> tuple[int, list[Finding]]:
    from openharness.tasks.changes import staged_change
    from openharness.tasks.check_staged import check_staged

    count, findings = check_staged(workspace, change := staged_change(workspace))
    if has_claims(workspace.top):
        from openharness.team.guard import claim_findings

        findings = [*claim_findings(workspace, change), *findings]
    return count, findings
