"""`brief`."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.cli.task_package import Families, on_task, parents_among, task_data
from openharness.cli.terminal import byte_length, printable, within_bytes
from openharness.model.findings import as_warning

if TYPE_CHECKING:
    from openharness.agents.brief import Briefing
    from openharness.model.layout import Location
    from openharness.tasks.workspace import Workspace

TASK_BYTES = 850  # With the other lines and the AGENTS.md block, well under 2 KB.
TITLE_BYTES = 70
PROBLEM_BYTES = 160
LESSON_FOLDERS = (".harness/lessons", ".harness/local/lessons")


@click.command()
@click.argument("task", required=False)
@click.option("--line", metavar="KEY", help="Read one line of work instead.")
@json_option
@click.pass_obj
def brief(session: Session, task: str | None, line: str | None) -> Report:
    """Show the open tasks in a few lines, or all that is needed to resume TASK."""
    if task is None and line is None:
        return _open_tasks(session)
    if line is None:
        return on_task(session, task or "", _one_task)
    if task is not None:
        raise click.UsageError("give a TASK or --line, not both")
    from openharness.cli.line_readout import line_brief

    with session.workspace() as workspace:
        return line_brief(workspace, line)


def _one_task(workspace: Workspace, location: Location) -> Report:
    from openharness.cli.readout import task_brief

    report = task_brief(workspace, location)
    task = report.data["task_package"]
    lessons = _lessons(workspace, f"{location.name} {task['title']}") if isinstance(task, dict) else []
    return report._replace(lines=[*report.lines, *lessons], data={**report.data, "lessons": lessons[1:]})


def _lessons(workspace: Workspace, work: str) -> list[str]:
    """Where there are none, nothing more is imported."""
    if not any(os.path.isdir(workspace.absolute(workspace.root + folder)) for folder in LESSON_FOLDERS):
        return []
    from openharness.cli.lesson_shelf import Shelf

    return Shelf(workspace).briefed(work)


def lesson_lines(workspace: Workspace, briefing: Briefing) -> list[str]:
    at_hand = briefing.tasks[: briefing.on_this_branch]
    return _lessons(workspace, " ".join(f"{each.task.name} {each.task.title}" for each in at_hand))


def _open_tasks(session: Session) -> Report:
    from openharness.agents.brief import brief

    with session.workspace() as workspace:
        lessons = lesson_lines(workspace, briefing := brief(workspace))
        families = parents_among(workspace, briefing.tasks)
    if not session.as_json:
        return Report(briefing_lines(briefing, lessons, families))
    tasks = [task_data(workspace, each) | families.get(each.task.id, ("", {}))[1] for each in briefing.tasks]
    data = {
        "task_packages": [task | {"on_this_branch": at < briefing.on_this_branch} for at, task in enumerate(tasks)],
        "open_count": briefing.open_count,
        "hook": briefing.hook,
        "lessons": lessons[1:],
    }
    next_step = briefing.tasks[0].next_step if briefing.on_this_branch else None
    return Report((), data, list(map(as_warning, briefing.problems)), next_step)


def briefing_lines(briefing: Briefing, lessons: Sequence[str], families: Families) -> list[str]:
    """Lessons take their room from the list of tasks."""
    count, room, listed = briefing.open_count, TASK_BYTES - sum(byte_length(line) + 1 for line in lessons), 0
    lines = [f"OpenHarness: {count or 'no'} open task{'s' * (count != 1)}."]
    for at, each in enumerate(briefing.tasks):
        facts = ["this branch"] * (at < briefing.on_this_branch) + [each.task.label]
        facts += [f"evidence {each.evidence}"] * (each.evidence != "none")
        facts += [within_bytes(families[each.task.id][0], TITLE_BYTES)] if each.task.id in families else []
        title = within_bytes(each.task.title, TITLE_BYTES)
        line = printable(f'- "{title}" ({", ".join(facts)}): {each.next_step}')
        if (room := room - len(line.encode(errors="backslashreplace")) - 1) >= 0:
            lines.append(line)
            listed += not each.task.archived
    if count > listed:
        lines.append(f"{count - listed} more: openharness task list")
    if briefing.problems:
        lines.append(f"{within_bytes(briefing.problems[0].message, PROBLEM_BYTES)}; run `openharness check`.")
    if briefing.hook == "missing":
        lines.append("This clone's git hook is missing: run `openharness init`.")
    return [*lines, *lessons]
