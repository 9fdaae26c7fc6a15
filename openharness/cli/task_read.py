"""`task-package list` and `view`."""

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.cli.task_package import on_task, task_data, task_names
from openharness.cli.terminal import table
from openharness.model.layout import ACTIVE, ARCHIVE, Location
from openharness.tasks.workspace import Workspace


@click.command("list")
@click.option("--all", "with_archive", is_flag=True, help="Include the archive.")
@json_option
@click.pass_obj
def list_(session: Session, with_archive: bool) -> Report:
    """List the open tasks, with their state and evidence."""
    from openharness.tasks.listing import list_tasks

    with session.workspace() as workspace:
        tasks, findings = list_tasks(workspace, with_archive=with_archive)
    open_tasks = [each for each in tasks if not each.task.archived]
    if len(open_tasks) == 1:
        next_step = open_tasks[0].next_step
    elif open_tasks:
        next_step = "openharness task-package view <name>"
    else:
        is_a_root = workspace.place.is_initialised or workspace.place.has_shelves
        next_step = "openharness task-package new <name>" if is_a_root else "openharness init"
    if session.as_json:
        data = {
            "repo": workspace.absolute(workspace.root),
            "task_packages_root": workspace.absolute(workspace.root + ACTIVE),
            "archived_task_packages_root": workspace.absolute(workspace.root + ARCHIVE),
            "task_packages": [task_data(workspace, each) for each in tasks],
        }
        return Report((), data, findings, next_step)
    rows = [(task.id, task.name, task.label, evidence, task.title) for task, _, evidence, *_ in tasks]
    lines = table([("ID", "NAME", "STATE", "EVIDENCE", "TITLE"), *rows]) if rows else ["No open tasks."]
    return Report(lines, {}, findings, next_step)


@click.command()
@click.argument("task", shell_complete=task_names)
@json_option
@click.pass_obj
def view(session: Session, task: str) -> Report:
    """Show a task, and what blocks its next gate."""
    return on_task(session, task, _view)


def _view(workspace: Workspace, location: Location) -> Report:
    from openharness.cli.guide import with_guide
    from openharness.cli.recall import with_decisions
    from openharness.cli.task_review import packet_data, packet_lines, review_data, review_lines
    from openharness.tasks.view import view

    viewed = view(workspace, location)
    result, requirements = viewed.standing, viewed.requirements
    task = result.task
    facts = [
        ("Id", task.id),
        ("Folder", location.folder),
        ("Type", task.task_type),
        ("Owner", task.owner),
        ("Summary", task.summary if task.summary != task.title else ""),
        ("State", task.label + ("" if task.archived else f": {result.description}")),
        ("Evidence", result.evidence),
        *((item.id, item.text + (f" [{', '.join(item.checks)}]" if item.checks else "")) for item in requirements),
    ]
    data = task_data(workspace, result) | {"requirements": [item._asdict() for item in requirements]}
    lines = [task.title, *table([(f"  {name}", " ".join(value.split())) for name, value in facts if value])]
    data |= {"reviews": review_data(viewed.reviews), "review_packet": packet_data(viewed)}
    lines += [*review_lines(viewed.reviews), *packet_lines(viewed)]
    # `advance` runs the checks itself, and settles nothing else.
    by_hand = (item.fix for item in result.findings if item.code not in ("evidence-missing", "evidence-stale"))
    next_step = next(by_hand, result.next_step)
    report = with_decisions(workspace, result, Report(lines, {"task_package": data}, result.findings, next_step))
    return with_guide(workspace, result, report)
