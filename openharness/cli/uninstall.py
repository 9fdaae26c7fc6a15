"""`uninstall`."""

import click

from openharness.cli.init import AGENT_CHOICE, path_lines
from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.model.memo import Memo


@click.command()
@click.option("--agent", "agents", type=AGENT_CHOICE, multiple=True, help="Only this agent's wiring. Repeatable.")
@json_option
@click.pass_obj
def uninstall(session: Session, agents: tuple[str, ...]) -> Report:
    """Remove what `init` added to this project. Every task package stays."""
    from openharness.agents.uninstall import uninstall

    with session.workspace(memo=Memo()) as workspace:  # The cache is among the things that go.
        removed, edited, findings = uninstall(workspace, agents)
    lines = [*path_lines("removed", removed), *path_lines("edited", edited)]
    lines.append("No task package was touched." if lines else "Nothing was removed.")
    return Report(lines, {"removed": removed, "edited": edited}, findings)
