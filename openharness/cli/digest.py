"""`digest`."""

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option


@click.command()
@json_option
@click.pass_obj
def digest(session: Session) -> Report:
    """For cron or CI: list what is due, or print nothing."""
    from openharness.team.digest import digest

    with session.workspace() as workspace:
        findings, report = digest(workspace)
    return Report([f"Report: {report}"] if findings else [], {"report": report}, findings)
