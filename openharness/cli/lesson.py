"""The `lesson` group."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from openharness.cli.lesson_shelf import Shelf
from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.cli.terminal import table, within_bytes
from openharness.governance.lessons import changes
from openharness.governance.lessons.lesson import DELETED, DISABLED, ENABLED, LISTS, Given, Lesson
from openharness.governance.lessons.recall import recall
from openharness.model.findings import as_warning, finding
from openharness.model.layout import shell_word
from openharness.model.text import one_line

_PARTS = (
    ("--when", "when", "Recall it only for work that has these words."),
    ("--step", "steps", "A step, which makes it a method card."),
    ("--input", "inputs", "What the method starts from."),
    ("--output", "outputs", "What the method leaves."),
    ("--gate", "gates", "Words of a check that a task passes when it follows the method."),
)


def _part_options(command: Callable[..., Report]) -> Callable[..., Report]:
    for flag, name, about in reversed(_PARTS):
        command = click.option(flag, name, metavar="TEXT", multiple=True, help=f"{about} Repeatable.")(command)
    return command


def _given(text: str | None, parts: dict[str, Any]) -> Given:
    lists: Given = {key: tuple(map(one_line, items)) for key, items in parts.items() if items}
    return lists if text is None else lists | {"text": one_line(text)}


def _pass_shelf(act: Callable[..., Report]) -> Callable[..., Report]:
    @json_option
    @click.pass_obj
    @wraps(act)
    def command(session: Session, /, **options: Any) -> Report:
        with session.workspace() as workspace:
            return act(Shelf(workspace), **options)

    return command


def _changed(shelf: Shelf, lesson: Lesson, number: int | None = None) -> Report:
    standing = shelf.standing(lesson)
    effect = f"version {standing.in_effect} is" if standing.in_effect else "no version is"
    lines, findings = [f"{lesson.name} ({lesson.kind}): {standing.state}; {effect} in effect."], []
    if number and (verdict := standing.verdicts[number - 1]).state == "frozen":
        findings.append(finding("lesson-frozen", lesson.path, name=lesson.name, version=number, topic=verdict.reason))
    elif number:
        lines.append(f"  Version {number}, {verdict.state}: {verdict.reason}.")
        lines += [f"  Counter-example: {each}." for each in verdict.counter_examples[-1:]]
    return Report(lines, {"lesson": shelf.data(standing)}, findings)


@click.group("lesson")
def group() -> None:
    """Preferences and method cards, learned from verified tasks. They permit nothing."""


@group.command()
@click.argument("name")
@click.argument("text", required=False)
@click.option("--task", required=True, metavar="TASK", help="The task that it was seen in.")
@click.option("--against", is_flag=True, help="It did not hold in that task.")
@click.option("--version", type=click.IntRange(1), help="The version seen, in place of its words.")
@_part_options
@_pass_shelf
def observe(
    shelf: Shelf, name: str, text: str | None, task: str, against: bool, version: int | None, **parts: Any
) -> Report:
    """Record that a lesson held in a task. Without TEXT: its newest version, or if --against the one in effect."""
    from openharness.tasks.lookup import find_task

    if (given := _given(text, parts)) and (version or against):
        raise click.UsageError("--version and --against are about a stored version, and take no text")
    task_id = shelf.workspace.catalog.load(find_task(shelf.workspace, task)).info.id
    if against and not version:
        version = shelf.standing(changes.find(shelf.store, name)).in_effect
    return _changed(
        shelf, *changes.observe(shelf.store, name, given, task_id, shelf.today, against=against, current=version)
    )


@group.command("list")
@click.option("--all", "with_deleted", is_flag=True, help="Include deleted lessons.")
@click.option("--for", "work", metavar="TEXT", help="Only those recalled for this work, best first.")
@_pass_shelf
def list_lessons(shelf: Shelf, with_deleted: bool, work: str | None) -> Report:
    """List lessons and their states."""
    standings, problems = shelf.standings()
    standings = standings if work is None else recall(standings, work, shelf.today)
    standings = [each for each in standings if with_deleted or each.state != DELETED]
    lessons = list(map(shelf.data, standings))
    rows = [
        (each["name"], each["kind"], each["state"], each["tier"], within_bytes(each["text"], 90)) for each in lessons
    ]
    lines = table([("NAME", "KIND", "STATE", "TIER", "TEXT"), *rows]) if rows else ["No lessons."]
    return Report(lines, {"lessons": lessons}, list(map(as_warning, problems)))


@group.command()
@click.argument("name")
@_pass_shelf
def show(shelf: Shelf, name: str) -> Report:
    """Show each version of a lesson, with the tasks for and against it."""
    report = _changed(shelf, lesson := changes.find(shelf.store, name))
    lines = [*report.lines, f"File: {lesson.path}"]
    for number, verdict in enumerate(shelf.standing(lesson).verdicts, 1):
        content = lesson.versions[number - 1]
        lines += [f"Version {number}, {verdict.state}: {verdict.reason}", f"  {content.text}"]
        facts = {key.title(): getattr(content, key) for key in LISTS}
        facts["Tasks"] = [shelf.task_name(each.task) for each in verdict.supporters]
        facts["Against"] = verdict.counter_examples
        lines += [f"  {label}: {'; '.join(items)}" for label, items in facts.items() if items]
    return report._replace(lines=lines)


@group.command()
@click.argument("name")
@click.argument("text", required=False)
@_part_options
@_pass_shelf
def edit(shelf: Shelf, name: str, text: str | None, **parts: Any) -> Report:
    """Add a version. It is a candidate like any other, and the one in effect stays until it is released."""
    if not (given := _given(text, parts)):
        raise click.UsageError("give the new TEXT, or an option to change")
    return _changed(shelf, *changes.edit(shelf.store, name, given))


@group.command()
@click.argument("name")
@_pass_shelf
def disable(shelf: Shelf, name: str) -> Report:
    """Stop recalling a lesson, at once."""
    return _changed(shelf, changes.set_status(shelf.store, name, DISABLED))


@group.command()
@click.argument("name")
@click.option("--purge", is_flag=True, help="Remove its file, so that it cannot be restored.")
@_pass_shelf
def delete(shelf: Shelf, name: str, purge: bool) -> Report:
    """Stop recalling, listing and observing a lesson."""
    if purge:
        return Report([f"Removed {(path := changes.purge(shelf.store, name))}."], {"removed": path})
    report = _changed(shelf, lesson := changes.set_status(shelf.store, name, DELETED))
    return report._replace(lines=[*report.lines, f"To undo: openharness lesson restore {shell_word(lesson.name)}"])


@group.command()
@click.argument("name")
@click.option("--version", type=click.IntRange(1), help="Go back to this version, withdrawing the later ones.")
@_pass_shelf
def restore(shelf: Shelf, name: str, version: int | None) -> Report:
    """Bring back a disabled or deleted lesson, or an earlier version."""
    return _changed(shelf, changes.set_status(shelf.store, name, ENABLED, version), version)
