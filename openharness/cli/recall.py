"""Memory that comes unasked, added to the report of a task command. It is brief, and never makes one fail."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from openharness.cli.report import Report
from openharness.model.findings import Refusal
from openharness.model.layout import shell_word
from openharness.repo.catalog import Summary
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace

if TYPE_CHECKING:
    from openharness.memory.archive import Archive
    from openharness.memory.unasked import Concern

T = TypeVar("T")
DECISIONS_SHOWN, LINE_BYTES = 3, 110


def _recall(workspace: Workspace, result: Standing, ask: Callable[[list[Summary]], list[T]]) -> list[T]:
    """`ask` is given the open tasks, and is not called where there is no past."""
    try:
        catalog, own = workspace.catalog, result.location
        open_tasks = catalog.summaries(False, hints=(b"verified", b"supersedes"))[0]
        has_past = any(task.verified and (False, task.name) != own[1:] for task in open_tasks)
        # A task that was just archived is indexed now, while the parsers are loaded, and not by the next `new`.
        if not has_past and not catalog.names(True)[0]:
            return []
        from openharness.memory.store import may_store

        return ask(open_tasks) if may_store(workspace) else []
    except (Refusal, OSError):
        return []


def with_related(workspace: Workspace, result: Standing, report: Report, requirements: tuple[str, ...] = ()) -> Report:
    def question(archive: "Archive") -> list[tuple[str, dict[str, object]]]:
        from openharness.cli.memory_shown import record_data
        from openharness.memory.text.snippet import shortened
        from openharness.memory.unasked import related

        task = result.task
        texts = (task.title, task.summary, *requirements, task.name)
        title, *rest = dict.fromkeys(text.replace("-", " ") if text == task.name else text for text in texts)
        answers = []
        for record, ending in related(archive, title, " ".join([title, *rest])):
            said = shortened(": ".join(filter(None, (record.title, ending))), LINE_BYTES + 40 * bool(ending))
            data = record_data(record) | ({"reason": shortened(ending, LINE_BYTES)} if ending else {})
            answers.append((f"  {record.name} ({record.label}): {said}", data))
        return answers

    def ask(open_tasks: list[Summary]) -> list[tuple[str, dict[str, object]]]:
        from openharness.memory.archive import consult

        return consult(workspace, question, open_tasks)

    answers = _recall(workspace, result, ask)
    lines = ["Related earlier tasks:", *(line for line, _ in answers)] if answers else []
    return report._replace(
        lines=[*report.lines, *lines], data={**report.data, "related": [data for _, data in answers]}
    )


def with_decisions(workspace: Workspace, result: Standing, report: Report) -> Report:
    def ask(open_tasks: list[Summary]) -> list["Concern"]:
        from openharness.memory.glance import glancing

        with glancing(workspace, result) as footprint:
            from openharness.memory.archive import consult
            from openharness.memory.unasked import concerns

            return consult(workspace, lambda archive: concerns(archive, result, footprint), open_tasks)

    changed_nothing = result.task.archived and result.evidence == "none"
    if changed_nothing or not (found := _recall(workspace, result, ask)):
        return report._replace(data={**report.data, "decisions": []})
    from openharness.memory.text.snippet import shortened

    lines, data = ["Earlier decisions about these files:"], []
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
