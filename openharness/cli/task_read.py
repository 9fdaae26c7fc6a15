"""`task-package view`."""

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.cli.task_options import ending_line
from openharness.cli.task_package import field_text, on_task, task_argument, task_data
from openharness.cli.terminal import table
from openharness.model.layout import Location
from openharness.model.text import one_line
from openharness.tasks.workspace import Workspace


@click.command()
@task_argument
@json_option
@click.pass_obj
def view(session: Session, task: str) -> Report:
    """Show a task, and what blocks its next gate."""
    return on_task(session, task, _view)


def _view(workspace: Workspace, location: Location) -> Report:
    if workspace.place.in_git and workspace.catalog.has_archives:
        from openharness.repo.trunk import QUESTIONS

        workspace.git.ask_ahead(*QUESTIONS)  # For the decisions about the task's files.
    from openharness.cli.guide import with_guide
    from openharness.cli.proof_shown import proof_data, proof_lines
    from openharness.cli.recall import with_nearby
    from openharness.cli.reviews_shown import packet_data, packet_lines, review_data, review_lines
    from openharness.tasks.view import view

    viewed, package = view(workspace, location), workspace.catalog.load(location)
    result, requirements = viewed.standing, viewed.requirements
    task = result.task
    facts = [
        ("Id", task.id),
        ("Folder", location.folder),
        ("Type", task.task_type),
        ("Owner", task.owner),
        ("Summary", task.summary if task.summary != task.title else ""),
        ("State", task.label + ("" if task.archived else f": {result.description}")),
        *((key.replace("_", " ").capitalize(), field_text(value)) for key, value in task.fields.items()),
        ("Evidence", result.evidence),
        *((item.id, item.text + (f" [{', '.join(item.checks)}]" if item.checks else "")) for item in requirements),
    ]
    data = task_data(workspace, result) | proof_data(package, viewed.proof, viewed.reviews, workspace.language)
    lines = [task.title, *table([(f"  {name}", one_line(value)) for name, value in facts if value])]
    data |= {"reviews": review_data(viewed.reviews), "review_packet": packet_data(viewed)}
    lines += [f"  {line}" for line in proof_lines(viewed.proof)] if viewed.proof else []
    lines += [*review_lines(viewed.reviews), *packet_lines(viewed)]
    endings = list(package.progress.endings.values())
    lines += map(ending_line, endings)
    report = Report(lines, {"task_package": data | {"ends": endings}}, result.findings, viewed.next_step)
    if task.parent or task.has_parts:
        from openharness.cli.family_shown import with_family

        report = with_family(workspace, package, report)
    report = with_nearby(workspace, result, report, [item.text for item in requirements])
    return with_guide(workspace, result, report)
