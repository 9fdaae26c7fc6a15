"""`doctor`."""

from textwrap import indent
from typing import TYPE_CHECKING

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option

if TYPE_CHECKING:
    from openharness.tasks.trial import Tried

_HOOK = {"active": "active", "missing": "missing", "declined": "off by choice; `openharness init --hook` installs it"}


@click.command()
@click.option("--run", is_flag=True, help="Also try the policy's setup and suite, in a private copy.")
@json_option
@click.pass_obj
def doctor(session: Session, run: bool) -> Report:
    """Check the git hook and the agent wiring, and give each fix."""
    from openharness.agents.doctor import diagnose

    tried: list[Tried] = []
    with session.workspace() as workspace:
        agents, hook, findings = diagnose(workspace)
        if run:
            from openharness.tasks.trial import try_policy

            tried, failures = try_policy(workspace)
            findings += failures
    root = workspace.absolute(workspace.root)
    lines = [
        f"OpenHarness root: {root}",
        f"Git hook: {_HOOK[hook]}",
        f"Agents: {', '.join(agents) or 'none; `openharness init --agent <client>` wires one'}",
        *(line for each in tried for line in _tried_lines(each)),
        *([] if findings else ["No problems."]),
    ]
    data = {"root": root, "hook": hook, "agents": agents, "tried": list(map(_tried_data, tried))}
    return Report(lines, data, findings)


def _tried_lines(tried: Tried) -> list[str]:
    result = tried.outcome.result
    if not tried.passed:
        return [f"FAIL  {tried.key}: {result['title']}", *indent(tried.outcome.output, "    ").splitlines()]
    count = f" ({result['tests']['passed']} passed)" if result["tests"] else ""
    return [f"pass  {tried.key}: {result['title']}{count}"]


def _tried_data(tried: Tried) -> dict[str, object]:
    result = tried.outcome.result
    return {"key": tried.key, "command": result["command"], "passed": tried.passed, "tests": result["tests"],
            "output": tried.outcome.output}  # fmt: skip
