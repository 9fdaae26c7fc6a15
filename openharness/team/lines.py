"""A line of work, and what `brief --line` says of it."""

from typing import NamedTuple

from openharness.model.checks import UNKNOWN
from openharness.model.fields import ATTENTION
from openharness.model.findings import refusal
from openharness.model.layout import CONFIG
from openharness.model.yaml_read import as_list
from openharness.repo.catalog import Summary
from openharness.tasks.workspace import Workspace
from openharness.team.roster import Roster, Trigger, priority_order, same


class LineReadout(NamedTuple):
    key: str
    owner: str | None
    boundary: str | None
    goals: list[str]
    tasks: dict[str, list[Summary]]  # By attention.
    due: list[tuple[Summary, Trigger]]
    to_accept: list[str]


def line_named(workspace: Workspace, typed: str) -> str:
    lines = workspace.policy.lines
    if (key := next((key for key in lines if same(key, typed)), None)) is None:
        raise refusal("line-not-named", workspace.root + CONFIG, name=typed, known=", ".join(lines) or "none")
    return key


def line_readout(workspace: Workspace, typed: str) -> LineReadout:
    line, roster = workspace.policy.lines[key := line_named(workspace, typed)], Roster(workspace)
    tasks: dict[str, list[Summary]] = {attention: [] for attention in ATTENTION}
    members = [task for task in roster.open if same(task.fields.get("line", ""), key)]
    for task in sorted(members, key=priority_order):
        attention = task.fields.get("attention", "active")
        tasks.setdefault(attention if attention in tasks else UNKNOWN, []).append(task)
    due = [(task, trigger) for task in members for trigger in roster.triggers(task) if trigger.is_due is not False]
    goals = line.get("goals", [])
    return LineReadout(
        key,
        line.get("owner"),
        line.get("boundary"),
        as_list(goals),
        tasks,
        due,
        [task.name for task in members if roster.owed_acceptance(task)],
    )
