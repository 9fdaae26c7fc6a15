"""`memory recheck`."""

import os

import click

from openharness.cli.outcomes import FAILING_LINES_SHOWN
from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.model.findings import refusal
from openharness.model.text import counted

_VERDICTS = {"passed": "pass", "broken": "FAIL", "outdated": "gone"}


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--since", metavar="REV", help="Count what changed since this commit as the present change.")
@json_option
@click.pass_obj
def recheck(session: Session, paths: tuple[str, ...], since: str | None) -> Report:
    """Run again the checks of earlier tasks that the present change, or PATH, touches."""
    from openharness.memory.lineage import has_existed
    from openharness.memory.paths import repository_path
    from openharness.memory.recheck import present_change, recheck

    with session.workspace() as workspace:
        workspace.require_usable()
        changed = [repository_path(workspace, path) for path in paths]
        # A mistyped path must not read as "nothing broke".
        for path in changed:
            if not os.path.lexists(workspace.absolute(path)) and not has_existed(workspace.git, path):
                raise refusal("path-unknown", path)
        changed += present_change(workspace, since) if since or not paths else []
        done, findings = recheck(workspace, changed)
    lines, results, logs = [], [], set()
    for each in done:
        record, check, outcome = each.record, each.check, each.outcome
        lines.append(f"{_VERDICTS[each.state]}  {record.name} {check['id']} {each.title}".rstrip())
        if outcome and each.state == "broken" and outcome.log not in logs:
            logs.add(outcome.log)
            lines += [f"      {line}" for line in outcome.output.split("\n")[-FAILING_LINES_SHOWN:] if line]
            lines.append(f"      Full log: {os.path.relpath(outcome.log, workspace.top)}")
        data: dict[str, object] = {"id": record.id, "name": record.name, "title": record.title, "check": check["id"]}
        data |= {"result": each.state, "requirements": each.requirements, "missing": each.missing}
        if outcome:
            data |= {"command": outcome.result["command"], "exit_code": outcome.result["exit_code"]}
            data |= {"output": outcome.output if each.state == "broken" else "", "log": str(outcome.log)}
        results.append(data)
    states = [each.state for each in done]
    commands = len({each.outcome.log for each in done if each.outcome})
    if done:
        counts = ", ".join(f"{states.count(state)} {state}" for state in _VERDICTS if state in states)
        lines.append(f"Earlier checks: {counts}; {counted(commands, 'command')} run.")
    else:
        lines.append("No verified task has a check for these files." if changed else "Nothing has changed.")
    return Report(lines, {"results": results, "commands_run": commands}, findings)
