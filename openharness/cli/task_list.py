"""`task-package list`."""

from typing import TYPE_CHECKING

import click

from openharness.cli.report import Report, shows_colour
from openharness.cli.session import Session, json_option
from openharness.cli.task_package import Families, parents_among, task_data
from openharness.cli.terminal import printable, table
from openharness.model.text import listed
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace

if TYPE_CHECKING:
    from openharness.team.branches import Elsewhere

_COLOURS = {"fresh": "green", "landed": "green", "stale": "yellow", "failed": "red"}
_COLUMNS = {"line": "LINE", "priority": "PRIORITY", "attention": "ATTENTION", "primary_worker": "WORKER"}


@click.command("list")
@click.option("--all", "with_archive", is_flag=True, help="Include the archive.")
@click.option("--ready", is_flag=True, help="Only what can start: not waiting, claimed or held by a dependency.")
@click.option("--due", is_flag=True, help="Only tasks whose trigger is due.")
@click.option("--branches", is_flag=True, help="Add the tasks that exist only on other branches.")
@click.option("--line", metavar="KEY")
@click.option("--owner", metavar="NAME")
@click.option("--worker", "primary_worker", metavar="NAME")
@click.option("--priority")
@click.option("--attention", type=click.Choice(["active", "waiting", "monitoring", "parked"], case_sensitive=False))
@click.option(
    "--where", multiple=True, metavar="KEY=VALUE", help="Any field. * stands for any value, nothing for none."
)
@json_option
@click.pass_obj
def list_(
    session: Session, /, with_archive: bool, ready: bool, due: bool, branches: bool, where: tuple[str, ...],
    **fields: str | None,
) -> Report:  # fmt: skip
    """List the open tasks, with their state and evidence."""
    from openharness.tasks.listing import list_tasks

    wanted = [(key, value) for key, value in fields.items() if value is not None]
    wanted += [(key, value if equals else "*") for key, equals, value in (each.partition("=") for each in where)]
    elsewhere: list[Elsewhere] = []
    with session.workspace() as workspace:
        is_chosen = None
        if wanted or ready or due:
            from openharness.team.selection import selector

            is_chosen = selector(workspace, wanted, ready=ready, due=due)
        tasks, findings = list_tasks(workspace, with_archive=with_archive, is_chosen=is_chosen)
        families = parents_among(workspace, tasks)
        if branches:
            from openharness.team.branches import tasks_elsewhere

            elsewhere, problems = tasks_elsewhere(workspace)
            elsewhere, findings = (
                [each for each in elsewhere if not is_chosen or is_chosen(each.task)],
                findings + problems,
            )
    next_step = None if is_chosen and not tasks else _next_step(workspace, tasks)
    places: list[list[str]] = [[]] * len(tasks) + [each.branches for each in elsewhere]
    # Whether evidence is fresh depends on a working tree, which another branch does not have.
    tasks += [Standing(task, workspace.layout.location(task.archived, task.name), "unknown" if task.run else "none")
              for task, _ in elsewhere]  # fmt: skip
    if not session.as_json:
        report = (
            _table(tasks, places, families)
            if tasks
            else Report(["No task matches." if is_chosen else "No open tasks."])
        )
        return report._replace(findings=findings, next_step=next_step)
    entries = [task_data(workspace, each) | families.get(each.task.id, ("", {}))[1] for each in tasks]
    data = {
        "repo": workspace.absolute(workspace.root),
        "task_packages_root": workspace.absolute(workspace.layout.shelf(False)),
        "archived_task_packages_root": workspace.absolute(workspace.layout.shelf(True)),
        "task_packages": [each | {"branches": at} for each, at in zip(entries, places, strict=True)]
        if branches
        else entries,
    }
    return Report((), data, findings, next_step)


def _next_step(workspace: Workspace, tasks: list[Standing]) -> str | None:
    if open_tasks := [each for each in tasks if not each.task.archived]:
        return open_tasks[0].next_step if len(open_tasks) == 1 else "openharness task-package view <name>"
    is_a_root = workspace.place.is_initialised or workspace.place.has_shelves
    return "openharness task-package new <name>" if is_a_root else "openharness init"


def _table(tasks: list[Standing], places: list[list[str]], families: Families) -> Report:
    """A column for a field appears once some task has it."""
    used = {key for each in tasks for key in each.task.fields}
    keys, has_branches = [key for key in _COLUMNS if key in used], any(places)
    rows = [
        (
            "ID",
            "NAME",
            "STATE",
            "EVIDENCE",
            *(_COLUMNS[key] for key in keys),
            *["PARTS"] * bool(families),
            *["BRANCH"] * has_branches,
            "TITLE",
        )
    ]
    for (task, _, evidence, *_), branches in zip(tasks, places, strict=True):
        more = [printable(task.fields.get(key, "-")) for key in keys] if keys else []
        more += [printable(families.get(task.id, ("-", {}))[0])] if families else []
        more += [listed(branches, 1) or "(here)"] if has_branches else []
        rows.append((task.id, printable(task.name), task.label, evidence, *more, task.title))
    lines, colours = table(rows), {}
    for at, (task_id, name, state, evidence, *_) in enumerate(rows if shows_colour() else ()):
        if evidence in _COLOURS:
            start = lines[at].index(f" {state} ", lines[at].index(name, len(task_id)) + len(name)) + 1
            colours[at] = (start, lines[at].index(evidence, start + len(state)) + len(evidence), _COLOURS[evidence])
    return Report(lines, colours=colours)
