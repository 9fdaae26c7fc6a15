"""`task-package set`, `note` and `accept`."""

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.cli.task_package import field_text, task_argument, task_report, working_on
from openharness.model.layout import Location
from openharness.model.notes import KINDS
from openharness.tasks.workspace import Workspace


def pairs(_context: click.Context, _parameter: click.Parameter, typed: tuple[str, ...]) -> list[tuple[str, str]]:
    if wrong := [each for each in typed if "=" not in each]:
        raise click.BadParameter(f'write "{wrong[0]}" as KEY=VALUE')
    return [(key, value) for key, _, value in (each.partition("=") for each in typed)]


@click.command("set")
@task_argument
@click.argument("fields", metavar="KEY=VALUE...", nargs=-1, required=True, callback=pairs)
@json_option
@click.pass_obj
def set_(session: Session, task: str, fields: list[tuple[str, str]]) -> Report:
    """Edit who has a task and what it waits for.

    The keys are line, owner, primary_worker, priority, attention, next_action, trigger, decision_gate, artifacts and
    depends_on. The last two and trigger take lists, with commas. An empty value takes the key out.
    """
    from openharness.team.setting import set_fields

    def act(workspace: Workspace, location: Location) -> Report:
        result = set_fields(workspace, location, dict(fields))
        shown = {"owner": result.task.owner, **result.task.fields}
        lines = [f"{key}: {field_text(value)}" for key, value in shown.items()]
        return task_report(workspace, result)._replace(lines=lines)

    return working_on(session, task, act)


@click.command()
@task_argument
@click.argument("text")
@click.option(
    "--kind", type=click.Choice(KINDS, case_sensitive=False), help="By default done, or fact with --supersedes."
)
@click.option("--supersedes", multiple=True, metavar="ID", help="An earlier fact that this one replaces.")
@json_option
@click.pass_obj
def note(session: Session, task: str, text: str, kind: str | None, supersedes: tuple[str, ...]) -> Report:
    """Keep a checkpoint, a dead end or a fact with a task."""
    from openharness.tasks.standing import standing
    from openharness.team.notes import add_note

    if supersedes and kind not in (None, "fact"):
        raise click.UsageError("only a fact supersedes another")

    def act(workspace: Workspace, location: Location) -> Report:
        added, path = add_note(workspace, location, kind or ("fact" if supersedes else "done"), text, supersedes)
        report = task_report(workspace, standing(workspace, workspace.catalog.load(location)))
        lines = [f"Noted as {added['kind']} {added['id']}, in {path}"]
        return Report(lines, {**report.data, "note": {**added, "path": path}})

    return working_on(session, task, act)


@click.command()
@task_argument
@click.option("--note", help="A remark for the history.")
@json_option
@click.pass_obj
def accept(session: Session, task: str, note: str | None) -> Report:
    """As the owner of its line, accept a verified task."""
    from openharness.team.ownership import accept

    def act(workspace: Workspace, location: Location) -> Report:
        report = task_report(workspace, accept(workspace, location, note))
        return report._replace(lines=["Accepted.", *report.lines])

    return working_on(session, task, act)
