"""`route`."""

import sys
from typing import TYPE_CHECKING

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.cli.terminal import within_bytes
from openharness.model.findings import Refusal, as_warning, refusal
from openharness.model.layout import shell_word
from openharness.model.text import decode
from openharness.repo.root import Place, place_or_folder

if TYPE_CHECKING:
    from openharness.governance.routing.route import Route
    from openharness.memory.records import Record

LEVELS = ("L0", "L1", "L2", "L3", "L4")
TITLE_BYTES = 110


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option(
    "--after",
    type=click.Choice(LEVELS, case_sensitive=False),
    help="The level of the request before, which a follow-up keeps.",
)
@json_option
@click.pass_obj
def route(session: Session, text: tuple[str, ...], after: str | None) -> Report:
    """Say how much care a request needs, from L0 to L4. A TEXT of `-` reads standard input."""
    from openharness.governance.routing import route as routing
    from openharness.governance.routing.rules import load_rules
    from openharness.rwp.catalog import list_workflows

    request = _piped(routing.MAX_LENGTH) if text == ("-",) else " ".join(text)
    if not request.strip():
        raise click.UsageError("TEXT is empty")
    place = place_or_folder(session.start)
    rules = load_rules(place.top, place.root)
    workflows, problems = list_workflows(place)
    about = {each.source.name: each.description for each in workflows}
    result = routing.route(request, rules, about, LEVELS.index(after) if after else None)
    related = _related(session, place, request) if result.level > 1 else []

    focus = rules.focus.get(result.expert or "")
    lines = [f"{LEVELS[result.level]}: {routing.MEANINGS[result.level]}", *(f"  {each}" for each in result.reasons)]
    lines += [f"Task type: {result.task_type}"] if result.task_type else []
    lines += [f"Workflow: {result.workflow}"] if result.workflow else []
    lines += [f"Expert: {result.expert}. {focus}".rstrip()] if result.expert else []
    lines += ["Independent checker: due"] if result.needs_checker else []
    lines += ["Related earlier tasks:"] if related else []
    lines += [f"  {each.name} ({each.label}): {within_bytes(each.title, TITLE_BYTES)}" for each in related]
    data = {
        "level": LEVELS[result.level],
        "meaning": routing.MEANINGS[result.level],
        "reasons": result.reasons,
        "task_type": result.task_type,
        "workflow": result.workflow,
        "expert": {"name": result.expert, "focus": focus} if result.expert else None,
        "independent_checker": result.needs_checker,
        "needs_confirmation": result.needs_confirmation,
        "related": _related_data(related),
    }
    return Report(lines, data, list(map(as_warning, problems)), _next_step(result))


def _piped(characters: int) -> str:
    """Reads no more than can be within the limit: a character has up to four bytes, and a BOM three."""
    if len(content := sys.stdin.buffer.read(enough := 4 * characters + 4)) == enough:
        raise refusal("request-too-long", limit=f"{characters:,}")
    return decode(content, "standard input")


def _next_step(result: Route) -> str | None:
    if result.needs_confirmation:
        return "say what will change and how to undo it, and wait for a person to confirm"
    if result.workflow:
        return f"openharness rwp view {shell_word(result.workflow)}"
    return f"openharness task new NAME --type {result.task_type}" if result.task_type else None


def _related(session: Session, place: Place, request: str) -> list[Record]:
    """Memory is an aid, and never makes routing fail."""
    if not place.has_shelves:
        return []
    try:
        with session.workspace(place) as workspace:
            from openharness.cli.recall import earlier_tasks

            return [record for record, _ in earlier_tasks(workspace, request[:500])]
    except Refusal, OSError:
        return []


def _related_data(related: list[Record]) -> list[dict[str, object]]:
    if not related:
        return []
    from openharness.cli.memory_shown import record_data

    return list(map(record_data, related))
