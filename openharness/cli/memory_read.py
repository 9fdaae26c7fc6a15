"""`memory search`, `why` and `decisions`."""

import os
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from openharness.cli.memory_shown import decision_data, decision_lines, record_data, record_line, within_budget
from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.memory.records import OUTCOMES
from openharness.model.findings import refusal
from openharness.model.layout import shell_word
from openharness.model.text import counted, shortened

if TYPE_CHECKING:
    from openharness.memory.search import Filters
    from openharness.tasks.workspace import Workspace

# A query may well be the name of some other program's option.
_ANY_TEXT = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def _date(_context: click.Context, option: click.Parameter, typed: str | None) -> str | None:
    """A year or a month is all of its days."""
    if typed is None:
        return None
    found = re.fullmatch(r"(\d{4})(?:[-/.](0?[1-9]|1[0-2])(?:[-/.](0?[1-9]|[12]\d|3[01]))?)?", typed.strip(), re.ASCII)
    if not found:
        raise click.BadParameter("write it as YYYY-MM-DD, YYYY-MM or YYYY")
    rest = "00" if option.name == "since" else "99"
    return f"{found[1]}-{found[2] or rest:0>2}-{found[3] or rest:0>2}"


def _with_options(*options: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def decorate(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


_filter_options = _with_options(
    click.option("--path", "paths", multiple=True, metavar="PATH",
                 help="Only tasks that changed this file, folder or glob."),
    click.option("--since", metavar="DATE", callback=_date, help="Only from this day on."),
    click.option("--until", metavar="DATE", callback=_date, help="Only up to this day."),
    click.option("--outcome", "outcomes", multiple=True, type=click.Choice(OUTCOMES, case_sensitive=False),
                 help="Only tasks that ended so. Repeatable."),
)  # fmt: skip
_size_options = _with_options(
    click.option("--limit", type=click.IntRange(1, 10_000), default=10, show_default=True, metavar="N",
                 help="The most results to show."),
    click.option("--budget", type=click.IntRange(100), default=10_000, show_default=True, metavar="BYTES",
                 help="The most output to print."),
    json_option,
    click.pass_obj,
)  # fmt: skip


def _filters(workspace: Workspace, paths: tuple[str, ...], **others: Any) -> Filters:
    from openharness.memory.paths import repository_path
    from openharness.memory.search import Filters

    return Filters([repository_path(workspace, path) for path in paths], **others)


@click.command(context_settings=_ANY_TEXT)
@click.argument("query", nargs=-1, required=True)
@_filter_options
@click.option(
    "--section", "sections", multiple=True, metavar="NAME", help="Only under this heading, or in this document."
)
@_size_options
def search(session: Session, /, query: tuple[str, ...], limit: int, budget: int, **chosen: Any) -> Report:
    """Find the tasks that answer QUERY, which is any text."""
    from openharness.memory.archive import consult
    from openharness.memory.search import search
    from openharness.memory.text.query import parse_query
    from openharness.memory.text.snippet import excerpt

    concepts = parse_query(" ".join(query))
    with session.workspace() as workspace:
        workspace.require_every_package()
        filters = _filters(workspace, **chosen)
        matches, problems, total = consult(
            workspace,
            lambda archive: (search(archive, concepts, filters, limit), archive.problems, len(archive.records)),
        )

    def render(count: int, size: int) -> Report:
        lines, results = [] if matches else [f"Nothing relevant in {counted(total, 'task')}."], []
        for record, score, passage in matches[:count]:
            heading = "" if passage.heading == passage.section and passage.text else passage.heading
            snippet = excerpt(": ".join(filter(None, (heading, passage.text))), concepts, size)
            place = f"{record.location.path(passage.file)}:{passage.line}"
            lines += [record_line(record), f"  {passage.section or 'Text'}: {snippet}", f"  {place}"]
            found = {"snippet": snippet, "section": passage.section, "file": passage.file, "line": passage.line}
            results.append(record_data(record) | found | {"score": round(score, 2)})
        return Report(lines, {"results": results})

    return within_budget(render, len(matches), problems, budget, as_json=session.as_json)


@click.command()
@click.argument("place", metavar="PATH[:LINE]")
@_size_options
def why(session: Session, place: str, limit: int, budget: int) -> Report:
    """Show the tasks that changed a file, folder or line, newest first."""
    from openharness.memory.archive import consult
    from openharness.memory.target import find_target
    from openharness.memory.why import why

    with session.workspace() as workspace:
        workspace.require_every_package()
        target = find_target(workspace, place)
        causes, problems = consult(workspace, lambda archive: (why(workspace, archive, target), archive.problems))
        if not (causes or target.revisions or os.path.lexists(workspace.absolute(target.path))):
            raise refusal("path-unknown", target.path)
        problems += target.gaps

    def render(count: int, size: int) -> Report:
        lines, results = [] if causes else [f"No task is recorded as having changed {target}."], []
        for record, paths, commits, decisions, parents in causes[:count]:
            goal = shortened(record.goal, size)
            # Only when every text is as short as it gets does a task lose its later decisions.
            shown = decisions[: None if size > 100 else 3]
            lines += [record_line(record), f"  {record.location.folder}", f"  Goal: {goal}"]
            lines += [f"  Part of: {record_line(parent)}, in {parent.location.folder}" for parent in parents]
            for _owner, decision in shown:
                first, *rest = decision_lines(decision, size)
                lines += [f"  Decided: {first}", *(f"  {line}" for line in rest)]
            lines += [f"  {len(decisions) - len(shown)} more decisions did not fit."] if shown != decisions else []
            decided = [decision_data(owner, decision, size) for owner, decision in shown]
            found: dict[str, object] = {
                "snippet": goal,
                "goal": goal,
                "decisions": decided,
                "files": paths[:10],
                "commits": commits,
            }
            found |= {"parents": list(map(record_data, parents))} if parents else {}
            results.append(record_data(record) | found)
        lines += [f"{len(causes) - limit} earlier tasks are past --limit."] if len(causes) > limit else []
        wider = f"openharness memory why {shell_word(target.path)}" if target.line and not causes else None
        return Report(lines, {"results": results, "total": len(causes)}, next_step=wider)

    return within_budget(render, len(causes[:limit]), problems, budget, as_json=session.as_json)


@click.command(context_settings=_ANY_TEXT)
@click.argument("query", nargs=-1)
@_filter_options
@_size_options
def decisions(session: Session, /, query: tuple[str, ...], limit: int, budget: int, **chosen: Any) -> Report:
    """List decisions with their reasons: those about QUERY, or the newest."""
    from openharness.memory.archive import consult
    from openharness.memory.decisions import decisions
    from openharness.memory.text.query import parse_query

    concepts = parse_query(text) if (text := " ".join(query).strip()) else None
    with session.workspace() as workspace:
        workspace.require_every_package()
        filters = _filters(workspace, **chosen)
        (found, has_more), problems = consult(
            workspace, lambda archive: (decisions(archive, concepts, filters, limit), archive.problems)
        )

    def render(count: int, size: int) -> Report:
        lines, results = [] if found else ["No relevant decision is recorded."], []
        for record, decision in found[:count]:
            data = decision_data(record, decision, size)
            source = " ".join([str(data["source"]), *([f"({data['decision_id']})"] if decision.id else [])])
            lines += [*decision_lines(decision, size), f"  In: {record_line(record)}", f"  {source}"]
            results.append(record_data(record) | data)
        lines += ["More are past --limit."] if has_more else []
        return Report(lines, {"results": results, "more": has_more})

    return within_budget(render, len(found), problems, budget, as_json=session.as_json)
