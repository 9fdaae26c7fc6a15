"""`task-package new`."""

from typing import Any

import click

from openharness.cli.guide import with_guide
from openharness.cli.recall import with_related
from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.cli.task_package import task_report
from openharness.model.states import FLOWS, task_type_named
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace


def _task_type(_context: click.Context, _option: click.Parameter, typed: str | None) -> str | None:
    if typed is not None and task_type_named(typed) is None:
        raise click.BadParameter(f"use one of {', '.join(FLOWS)}")
    return typed and task_type_named(typed)


@click.command()
@click.argument("name")
@click.option("--title", help="One line; NAME by default.")
@click.option("--summary", help="A sentence or two on the problem.")
@click.option("--type", "task_type", metavar=f"[{'|'.join(FLOWS)}]", callback=_task_type,
              help="A mechanical task needs no overview or detailed design.")  # fmt: skip
@click.option("--requirement", "requirements", multiple=True, help="Something that must hold. Repeatable.")
@click.option("--check", "checks", multiple=True, metavar="COMMAND", help="A check of all of them. Repeatable.")
@click.option("--supersedes", multiple=True, metavar="TASK", help="An earlier task that this one replaces.")
@click.option("--refactor", is_flag=True, help="Behaviour stays as it is, so the checks may pass without the change.")
@click.option("--owner", help="The git user by default.")
@click.option("--status", type=click.Choice(["proposing"]), expose_value=False, help="Every task starts here.")
@json_option
@click.pass_obj
def new(session: Session, /, **fields: Any) -> Report:
    """Create a task package from the templates."""
    from openharness.tasks.new import Proposal, new_task

    with session.workspace() as workspace:
        result = new_task(workspace, Proposal(**fields))
        report = with_related(workspace, result, _report(workspace, result, fields), fields["requirements"])
        return with_guide(workspace, result, report)


def _report(workspace: Workspace, result: Standing, fields: dict[str, Any]) -> Report:
    report = task_report(workspace, result)
    task = result.task
    created = f"Created {result.location.folder} ({task.id}): {task.title}"
    if task.task_type == "mechanical" and fields["requirements"] and fields["checks"]:
        lines = [created, "The plan is complete. Make the change."]
        return report._replace(lines=lines, next_step=f"{result.next_step} --to archived")
    if fields["requirements"]:
        return report._replace(lines=[created, "The requirements are written. Read them over in requirements.md."])
    return report._replace(lines=[created, f"{result.description} in requirements.md."])
