"""`check`."""

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.model.findings import errors
from openharness.model.memo import Memo
from openharness.repo.root import has_claims


@click.command()
@click.option("--staged", is_flag=True, help="Judge the index, as the hook does.")
@json_option
@click.pass_obj
def check(session: Session, staged: bool) -> Report:
    """Validate every package, and judge what has changed since HEAD."""
    if staged:
        from openharness.tasks.check_staged import check_staged as use_case
    else:
        from openharness.tasks.check import check_all as use_case

    with session.workspace(memo=Memo() if staged else None) as workspace:
        count, findings = use_case(workspace)
        if staged and has_claims(workspace.top):
            from openharness.tasks.changes import staged_change
            from openharness.team.guard import claim_findings

            findings = [*claim_findings(workspace, staged_change(workspace)), *findings]
    packages = f"{count} {'staged ' * staged}task package{'s' * (count != 1)}"
    lines = [] if errors(findings) or (staged and not count) else [f"OpenHarness: {packages} checked, no problems."]
    return Report(lines, {"checked": count}, findings)
