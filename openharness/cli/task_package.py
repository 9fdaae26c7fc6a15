"""The `task-package` group, and how its commands show a task."""

import os
from collections.abc import Callable, Iterable

import click

from openharness.cli.outcomes import outcome_lines
from openharness.cli.report import Report
from openharness.cli.session import LazyGroup, Session
from openharness.model.findings import Refusal
from openharness.model.layout import EVIDENCE, Location
from openharness.model.states import ARCHIVED, stage_of
from openharness.repo.root import has_claims
from openharness.tasks.standing import Standing, standing
from openharness.tasks.workspace import Workspace

Families = dict[str, tuple[str, dict[str, object]]]  # By the task's id.
_COMMANDS = {
    "new": "task_new:new",
    "list": "task_list:list_",
    "view": "task_read:view",
    "advance": "task_write:advance",
    "verify": "task_write:verify",
    "review": "task_review:review",
    "transition": "task_write:transition",
    "amend": "task_write:amend",
    "abandon": "task_write:abandon",
    "set": "task_team:set_",
    "note": "task_team:note",
    "claim": "task_claim:claim",
    "release": "task_claim:release",
    "accept": "task_team:accept",
}


@click.group("task-package", cls=LazyGroup, lazy=_COMMANDS)
def group() -> None:
    """Create tasks and take them through their gates (`task` for short).

    TASK is a name, an id, a unique prefix of either, or the folder's path.
    """


def task_names(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from openharness.cli.completion import matching_tasks

    return matching_tasks(context, typed)


task_argument = click.argument("task", shell_complete=task_names)


def field_text(value: str | list[str]) -> str:
    return value if isinstance(value, str) else ", ".join(value)


def task_data(workspace: Workspace, result: Standing) -> dict[str, object]:
    task, stage = result.task, stage_of(result.task.status)
    return {
        "id": task.id,
        "name": task.name,
        "title": task.title,
        "status": task.status,
        "type": task.task_type,
        "outcome": task.outcome,
        "verified": task.verified,
        "imported": task.imported,
        "evidence": result.evidence,
        "summary": task.summary,
        "owner": task.owner,
        "path": result.location.folder,
        "root": f"{workspace.top}/{result.location.folder}".replace("/", os.sep),
        "current_stage": task.status,
        "current_stage_description": result.description,
        "next_stage": stage.gate if stage else "",
        "next_step": result.next_step or "",
        **task.fields,
    }


def parents_among(workspace: Workspace, tasks: Iterable[Standing]) -> Families:
    """Returns for each open parent or part a few words on its place, and the same as data."""
    related = [each for each in tasks if (each.task.has_parts or each.task.parent) and not each.task.archived]
    if not related:
        return {}
    from openharness.cli.family_shown import family_data, family_text
    from openharness.tasks.parts import family_of

    families = {}
    for package in filter(None, (workspace.catalog.load_readable(each.location) for each in related)):
        family = family_of(workspace, package)
        if family.parent or family.parts:
            families[package.info.id] = (family_text(package, family), family_data(package, family))
    return families


def on_task(session: Session, typed: str, act: Callable[[Workspace, Location], Report]) -> Report:
    """Runs a command on one task. In JSON, a refusal still says where the task stands."""
    from openharness.tasks.lookup import find_task, place_of

    with session.workspace(place_of(session.start, typed)) as workspace:
        location = find_task(workspace, typed)
        try:
            return act(workspace, location)
        except Refusal as refused:
            if not session.as_json or not (package := workspace.catalog.load_readable(location)):
                raise
            data = {"task_package": task_data(workspace, standing(workspace, package))}
            return Report(data=data, findings=refused.findings)


def working_on(session: Session, typed: str, act: Callable[[Workspace, Location], Report]) -> Report:
    """Like `on_task`, for a command that is work, and so keeps this worktree's claims alive."""

    def renewing(workspace: Workspace, location: Location) -> Report:
        if not workspace.place.in_git or not has_claims(workspace.top):
            return act(workspace, location)
        from openharness.team.claims import outlived, renew

        warnings = renew(workspace)
        report = act(workspace, location)
        if "checks" in report.data and not warnings:  # Only checks take long enough to matter.
            warnings = renew(workspace)
        task = report.data.get("task_package")
        if isinstance(task, dict) and task["status"] == ARCHIVED:
            warnings += outlived(workspace, task["id"])
        return report._replace(findings=[*report.findings, *warnings])

    return on_task(session, typed, renewing)


def task_report(workspace: Workspace, result: Standing) -> Report:
    """What a command did to a task, and where that leaves it."""
    task, stage = result.task, stage_of(result.task.status)
    lines = [line for outcome in result.outcomes for line in outcome_lines(workspace.top, outcome)]
    lines += [f"Evidence: {result.location.path(EVIDENCE)}"] if result.outcomes else []
    lines += [f"Gates passed: {', '.join(result.gates_passed)}"] if result.gates_passed else []
    state = f"{task.name} ({task.id}) is {task.label}"
    if stage and stage.document and not any(item.code.startswith("parts-") for item in result.findings):
        lines.append(f"{state}. {stage.description} in {result.location.path(stage.document)}")
    else:
        lines.append(f"{state}, in {result.location.folder}" if task.archived else f"{state}. {result.description}.")
    data: dict[str, object] = {"task_package": task_data(workspace, result), "gates_passed": result.gates_passed}
    if result.outcomes:
        data["checks"] = [{**each.result, "output": each.output, "log": str(each.log)} for each in result.outcomes]
    return Report(lines, data, result.findings, result.next_step or "git add -A && git commit")
