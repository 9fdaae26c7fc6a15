"""`memory recheck`."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from openharness.cli.outcomes import FAILING_LINES_SHOWN
from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.model.findings import refusal
from openharness.model.text import counted, one_line

if TYPE_CHECKING:
    from openharness.memory.recheck import Rechecked

_VERDICTS = {"passed": "pass", "broken": "FAIL", "changed": "edit", "outdated": "gone"}


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--all", "everything", is_flag=True, help="Every promise in force.")
@click.option("--since", metavar="REV", help="Count what changed since this commit as the present change.")
@json_option
@click.pass_obj
def recheck(session: Session, paths: tuple[str, ...], everything: bool, since: str | None) -> Report:
    """Run the tests of the promises that the present change, or PATH, touches."""
    from openharness.memory.paths import repository_path
    from openharness.memory.recheck import recheck
    from openharness.memory.spec import present_change

    with session.workspace() as workspace:
        workspace.require_usable()
        workspace.require_every_package()
        places = [repository_path(workspace, path) for path in paths]
        # A mistyped path must not read as "nothing broke".
        for path in places:
            if not os.path.lexists(workspace.absolute(path)) and not workspace.git.has_existed(path):
                raise refusal("path-unknown", path)
        changed = present_change(workspace, since)[0]
        places += filter(workspace.rules.binds, changed) if since or not paths else []
        done, commands, findings = recheck(workspace, None if everything else places, changed)
    lines = list(_lines(workspace.top, done))
    if done:
        verdicts = [each.verdict for each in done]
        counts = ", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in _VERDICTS if verdict in verdicts)
        lines.append(f"Promises: {counts}; {counted(commands, 'command')} run.")
    elif everything:
        lines.append("No promise has a test yet.")
    else:
        lines.append("No promise has a test for these files." if places else "Nothing has changed.")
    results = list(map(_data, done)) if session.as_json else []
    return Report(lines, {"results": results, "commands_run": commands}, findings)


def _lines(top: str, done: list[Rechecked]) -> Iterator[str]:
    logs = set()
    for each in done:
        promise, outcome = each.tracked.promise, each.result.outcome
        yield f"{_VERDICTS[each.verdict]}  {promise.id} {one_line(promise.text)}"
        if outcome and each.verdict == "broken" and outcome.log not in logs:
            logs.add(outcome.log)
            yield from (f"      {line}" for line in outcome.output.split("\n")[-FAILING_LINES_SHOWN:] if line)
            yield f"      Full log: {os.path.relpath(outcome.log, top)}"


def _data(each: Rechecked) -> dict[str, object]:
    promise, outcome = each.tracked.promise, each.result.outcome
    task, requirement = promise.task, promise.requirement
    own_check = outcome and outcome.check["id"] in requirement["checks"] and outcome.check["id"]
    data: dict[str, object] = {
        "promise": promise.id, "text": promise.text, "result": each.verdict, "state": each.tracked.state,
        "tests": [found.test.id for found in each.tracked.found], "id": task["id"], "name": task["name"],
        "title": task["title"], "check": own_check or next(iter(requirement["checks"]), None),
        "requirements": {requirement["id"]: promise.text}, "missing": each.missing,
    }  # fmt: skip
    if outcome:
        data |= {"command": outcome.result["command"], "exit_code": outcome.result["exit_code"]}
        data |= {"output": outcome.output if each.verdict == "broken" else "", "log": str(outcome.log)}
    return data
