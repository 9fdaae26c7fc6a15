"""Options that `new` and `amend` share: what a task ends, and whose part it is."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from openharness.cli.report import Report
from openharness.model.promises import REPLACED, Ending
from openharness.model.text import shortened

if TYPE_CHECKING:
    from openharness.model.layout import Location
    from openharness.tasks.workspace import Workspace

LINE_BYTES, DECISIONS_SHOWN = 110, 5


def _requirement_ids(_context: click.Context, _option: click.Parameter, typed: tuple[str, ...]) -> list[str] | None:
    if not typed:
        return None
    from unicodedata import normalize

    from openharness.model.check_reader import requirement_ids

    try:
        return list(dict.fromkeys(requirement_ids(normalize("NFKC", ",".join(typed)).lower())))
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


_OPTIONS = (
    click.option("--replaces", multiple=True, metavar="TASK:R2",
                 help="A promise whose place this task takes. Repeatable."),
    click.option("--retires", multiple=True, metavar="TASK:R2",
                 help="A promise, or with D2 a decision, that ends with no successor. Repeatable."),
    click.option("--supersedes", multiple=True, metavar="TASK",
                 help="An earlier task, all of which this one replaces."),
    click.option("--parent", metavar="TASK", help="The larger task that this one is a part of."),
    click.option("--covers", multiple=True, metavar="R1,R2", callback=_requirement_ids,
                 help="The parent's requirements that this part meets."),
)  # fmt: skip


def relation_options[T: Callable[..., Any]](command: T) -> T:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def with_endings(workspace: Workspace, location: Location, report: Report) -> Report:
    """Says what the task ends, and which decisions of those tasks would still stand."""
    from openharness.tasks.endings import decisions_left

    package = workspace.catalog.load(location)
    lines = [ending_line(each) for each in package.progress.endings.values()]
    if left := decisions_left(workspace, package):
        lines.append(
            f"These decisions still stand. End any that should not with `amend {package.handle} --retires ID`:"
        )
        lines += [f"  {each.id}: {shortened(each.decision, LINE_BYTES)}" for each in left[:DECISIONS_SHOWN]]
    return report._replace(lines=[*report.lines, *lines])


def ending_line(ending: Ending) -> str:
    verb = "Replaces" if ending["how"] == REPLACED else "Retires"
    return f"{verb} {ending['name']}: {shortened(ending['text'], LINE_BYTES)}"
