"""Memory that comes unasked, added to the report of a task command. It is brief, and never makes one fail."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from openharness.cli.report import Report
from openharness.model.findings import Refusal
from openharness.model.layout import Location, shell_word
from openharness.model.text import shortened
from openharness.repo.catalog import Summary
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace

if TYPE_CHECKING:
    from openharness.memory.nearby import Nearby, NearDecision
    from openharness.memory.records import Record
    from openharness.memory.related import Related
    from openharness.promises.specification import Promise

DECISIONS_SHOWN, PROMISES_SHOWN, LINE_BYTES = 3, 3, 110


def _recall[T](workspace: Workspace, own: Location | None, ask: Callable[[list[Summary]], T]) -> T | None:
    """`ask` is given the open tasks, and is not called where there is no past."""
    try:
        catalog = workspace.catalog
        open_tasks = catalog.summaries(False, for_memory=True)[0]
        has_past = any(task.verified and workspace.layout.location(False, task.name) != own for task in open_tasks)
        # A task that was just archived is indexed now, while the parsers are loaded, and not by the next `new`.
        if not has_past and not catalog.has_archives:
            return None
        from openharness.memory.store import may_store

        return ask(open_tasks) if may_store(workspace) else None
    except Refusal, OSError:
        return None


def _related(workspace: Workspace, title: str, sentences: Sequence[str], own: Location | None) -> Related | None:
    def ask(open_tasks: list[Summary]) -> Related:
        from openharness.memory.related import related

        return related(workspace, open_tasks, title, sentences)

    return _recall(workspace, own, ask)


def earlier_tasks(workspace: Workspace, request: str) -> list[tuple[Record, str]]:
    found = _related(workspace, request, (), None)
    return found.tasks if found else []


def _related_to(workspace: Workspace, result: Standing, requirements: Sequence[str]) -> Related | None:
    task = result.task
    texts = (task.title, task.summary, *requirements, task.name)
    title, *rest = dict.fromkeys(text.replace("-", " ") if text == task.name else text for text in texts)
    return _related(workspace, title, rest, result.location)


def with_related(workspace: Workspace, result: Standing, report: Report, requirements: Sequence[str]) -> Report:
    found = _related_to(workspace, result, requirements)
    if not found or not found.tasks:
        return report._replace(data={**report.data, "related": [], "promises": []})
    from openharness.cli.memory_shown import record_data

    lines, data = ["Related earlier tasks:"], []
    for record, ending in found.tasks:
        said = shortened(": ".join(filter(None, (record.title, ending))), LINE_BYTES + 40 * bool(ending))
        lines.append(f"  {record.name} ({record.label}): {said}")
        data.append(record_data(record) | ({"reason": shortened(ending, LINE_BYTES)} if ending else {}))
    report = report._replace(lines=[*report.lines, *lines], data={**report.data, "related": data})
    return _with_promises(workspace, result, report, found.promises, _spec_about(result))


def with_nearby(workspace: Workspace, result: Standing, report: Report, requirements: Sequence[str] = ()) -> Report:
    """Until the task has changed a file, its promises go by the words of its requirements."""

    def ask(open_tasks: list[Summary]) -> Nearby:
        from openharness.memory.glance import glance

        footprint = glance(workspace, result)
        from openharness.memory.nearby import nearby

        return nearby(workspace, open_tasks, result, footprint)

    changed_nothing = result.task.archived and result.evidence == "none"
    found = None if changed_nothing else _recall(workspace, result.location, ask)
    report = _with_decisions(report, found.decisions if found else [])
    if found and not found.has_changes and not result.task.archived and not result.task.run:
        by_words = _related_to(workspace, result, requirements)
        return _with_promises(workspace, result, report, by_words.promises if by_words else [], _spec_about(result))
    return _with_promises(workspace, result, report, found.promises if found else [], "openharness spec --changed")


def _spec_about(result: Standing) -> str:
    return f"openharness spec {shell_word(shortened(result.task.title, 60).replace('-', ' '))}"


def _with_decisions(report: Report, found: Sequence[NearDecision]) -> Report:
    lines, data = ["Earlier decisions about this code:"] if found else [], []
    for record, decision, paths in found[:DECISIONS_SHOWN]:
        mark = "" if record.stands else f", {record.label}"
        said = shortened(decision.summary, LINE_BYTES)
        lines.append(f"  {paths[0]}: {said} ({record.name}{mark})")
        data.append(
            {"id": record.id, "name": record.name, "outcome": record.outcomes[0], "decision": said, "files": paths[:3]}
        )
    if rest := found[DECISIONS_SHOWN:]:
        lines.append(f"  {len(rest)} more; see: openharness memory why {shell_word(rest[0].paths[0])}")
    return report._replace(lines=[*report.lines, *lines], data={**report.data, "decisions": data})


def _with_promises(
    workspace: Workspace, result: Standing, report: Report, found: Sequence[Promise], more: str
) -> Report:
    if found:
        declared = workspace.catalog.load(result.location).progress.endings
        own = result.task.id
        found = [
            each for each in found if each.key not in declared and own not in (each.task["id"], each.task["parent"])
        ]
    lines = ["Promises that it may touch:"] if found else []
    lines += [f"  {each.id}: {shortened(each.text, LINE_BYTES)}" for each in found[:PROMISES_SHOWN]]
    if len(found) > PROMISES_SHOWN:
        lines.append(f"  {len(found) - PROMISES_SHOWN} more; see: {more}")
    data = [{"id": each.id, "text": each.text, "task": each.task["name"]} for each in found[:PROMISES_SHOWN]]
    return report._replace(lines=[*report.lines, *lines], data={**report.data, "promises": data})
