"""`spec`."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.model.promises import CHANGED, LOST, STANDING
from openharness.model.text import counted, listed, one_line

if TYPE_CHECKING:
    from openharness.memory.spec import Listed
    from openharness.model.layout import Layout

TESTS_SHOWN = 3


@click.command()
@click.argument("query", nargs=-1)
@click.option("--path", "paths", multiple=True, metavar="PATH", help="Only those about this file, folder or glob.")
@click.option("--changed", is_flag=True, help="Only those that the present change touches.")
@click.option("--all", "with_ended", is_flag=True, help="Include those that were replaced or retired.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="The most promises to show.")
@click.option("--output", metavar="FILE", help="Write them as Markdown for a docs site.")
@json_option
@click.pass_obj
def spec(
    session: Session,
    /,
    query: tuple[str, ...],
    paths: tuple[str, ...],
    limit: int | None,
    output: str | None,
    **flags: bool,
) -> Report:
    """Show what the project promises: the requirements of verified tasks, with their tests. Runs nothing."""
    from openharness.memory.paths import repository_path
    from openharness.memory.spec import Selection, list_promises

    with session.workspace() as workspace:
        workspace.require_usable()
        places = [repository_path(workspace, path) for path in paths]
        selection = Selection(" ".join(query), places, **flags)
        promises, problems = list_promises(workspace, selection)
    shown, is_narrowed = promises[:limit], bool(query or paths or selection.changed)
    data: dict[str, object] = {"total": len(promises)}
    if session.as_json:
        data["promises"] = [promise_data(workspace.layout, each) for each in shown]
    if output is None:
        lines = [] if session.as_json else [*_lines(shown), _total(promises, is_narrowed)]
        return Report(lines, data, problems, None if selection.changed else _next_step(promises, is_narrowed))
    from openharness.memory.spec_page import write_page

    path = os.path.abspath(os.path.join(session.start, os.path.expanduser(output)))
    write_page(path, output, shown, workspace.language)
    return Report([f"Wrote {counted(len(shown), 'promise')} to {output}."], data | {"output": path}, problems)


def promise_data(layout: Layout, each: Listed) -> dict[str, object]:
    promise = each.tracked.promise
    data: dict[str, object] = {
        "id": promise.id, "text": promise.text, "task": promise.task["name"], "tests": each.tests, "state": each.state,
        "area": each.area, "task_id": promise.task["id"], "title": promise.task["title"],
        "path": promise.location(layout).folder, "commands": each.tracked.commands,
        "decisions": [{"id": one.id, "decision": one.decision, "reason": one.reason} for one in each.decisions],
    }  # fmt: skip
    return data | {"ended_by": [end.name for end in promise.ends]} if promise.ends else data


def _lines(promises: Sequence[Listed]) -> Iterator[str]:
    for area, in_area in groupby(promises, key=lambda each: each.area):
        members = list(in_area)
        yield area
        for each in members:
            yield from _promise_lines(each)
        decisions = {one.key: one for each in members for one in each.decisions}
        yield from ["  Decisions:"] if decisions else []
        for one in decisions.values():
            mark = f"[{one.ends[0].how} by {one.ends[0].name}] " if one.ends else ""
            yield f"    {one.id}  {mark}{one_line(one.decision)}"
        yield ""


def _promise_lines(each: Listed) -> Iterator[str]:
    promise = each.tracked.promise
    by = f" by {', '.join(end.name for end in promise.ends)}" if promise.ends else ""
    mark = "" if each.state == STANDING else f"[{each.state}{by}] "
    yield f"  {promise.id}  {mark}{promise.text}"
    if not promise.ends and (shown := each.definitions or each.tracked.commands):
        yield f"      {'Tests' if each.tests else 'Check'}: {listed(shown, TESTS_SHOWN)}"


def _total(promises: Sequence[Listed], is_narrowed: bool) -> str:
    if not promises:
        return (
            "No promise matches." if is_narrowed else "Nothing is promised yet. A verified task's requirements will be."
        )
    counts = ", ".join(f"{count:,} {state}" for state, count in Counter(each.state for each in promises).items())
    return f"{counted(len(promises), 'promise')}: {counts}. No test was run."


def _next_step(promises: Sequence[Listed], is_narrowed: bool) -> str | None:
    if not promises and not is_narrowed:
        return 'openharness task-package new <name> --existing --requirement "<what the code does>" --test <test name>'
    for promise in (each.tracked.promise for each in promises if each.state in (LOST, CHANGED)):
        link = 'openharness task-package amend {earlier} --test "{requirement}=<test name>"'.format_map(promise.words)
        return f"if {promise.id} still holds, `{link}`; otherwise end it in a new task, with --replaces or --retires"
    return None
