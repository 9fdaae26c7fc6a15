"""`doctor`."""

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option

_HOOK = {"active": "active", "missing": "missing", "declined": "off by choice; `openharness init --hook` installs it"}


@click.command()
@json_option
@click.pass_obj
def doctor(session: Session) -> Report:
    """Check the git hook and the agent wiring, and give each fix."""
    from openharness.agents.doctor import diagnose

    with session.workspace() as workspace:
        agents, hook, findings = diagnose(workspace)
    root = workspace.absolute(workspace.root)
    lines = [
        f"OpenHarness root: {root}",
        f"Git hook: {_HOOK[hook]}",
        f"Agents: {', '.join(agents) or 'none; `openharness init --agent <client>` wires one'}",
        *([] if findings else ["No problems."]),
    ]
    return Report(lines, {"root": root, "hook": hook, "agents": agents}, findings)
