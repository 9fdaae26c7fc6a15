"""Hands lessons the few facts that they need of tasks, so that they never hold a workspace, a policy or a gate."""

from datetime import date
from functools import cache, cached_property
from typing import Any

from openharness.cli.terminal import byte_length, within_bytes
from openharness.governance.lessons.lesson import Lesson
from openharness.governance.lessons.recall import recall, tier
from openharness.governance.lessons.release import Standing, TaskRecord, standing
from openharness.governance.lessons.store import Store
from openharness.model.findings import Finding
from openharness.repo.catalog import Summary
from openharness.tasks.workspace import Workspace

HEADING = "Lessons (advice on wording, order and defaults; they permit nothing):"
BRIEF_BYTES, LINE_BYTES = 400, 110


class Shelf:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.today = workspace, date.today()
        self.store = Store(workspace.top, workspace.root, workspace.memo)
        self.record = cache(self._record)

    @cached_property
    def _tasks(self) -> dict[str, Summary]:
        return {row.id.lower(): row for on in (False, True) for row in self.workspace.catalog.summaries(on)[0]}

    def _record(self, task_id: str) -> TaskRecord | None:
        if (row := self._tasks.get(task_id.lower())) is None:
            return None
        location = self.workspace.layout.location(row.archived, row.name)
        package = self.workspace.catalog.load_readable(location) if row.verified else None
        receipt = package.receipt if package else None
        passed = [f"{check['title']} {check['command']}" for check in receipt["checks"]] if receipt else None
        return TaskRecord(row.name, row.outcome, passed)

    def standing(self, lesson: Lesson) -> Standing:
        return standing(lesson, self.record, self.today)

    def standings(self) -> tuple[list[Standing], list[Finding]]:
        lessons, findings = self.store.all()
        return list(map(self.standing, lessons)), findings

    def task_name(self, task_id: str) -> str:
        return record.name if (record := self.record(task_id)) else task_id

    def data(self, each: Standing) -> dict[str, Any]:
        lesson = each.lesson
        versions = [
            {"version": number, **content._asdict(), "state": verdict.state, "reason": verdict.reason}
            | {"tasks": [seen.task for seen in verdict.supporters], "counter_examples": verdict.counter_examples}
            for number, (content, verdict) in enumerate(zip(lesson.versions, each.verdicts, strict=True), 1)
        ]
        return {
            "name": lesson.name, "kind": lesson.kind, "path": lesson.path, "state": each.state,
            "text": each.content.text, "in_effect": each.in_effect, "tier": tier(each, self.today),
            "versions": versions,
        }  # fmt: skip

    def briefed(self, work: str) -> list[str]:
        """The lines for a briefing, the heading included."""
        lines, room = [], BRIEF_BYTES - len(HEADING) - 1
        for each in recall(self.standings()[0], work, self.today):
            line = within_bytes(f"* {each.lesson.name}: {each.content.text}", LINE_BYTES)
            if (room := room - byte_length(line) - 1) >= 0:
                lines.append(line)
        return [HEADING, *lines] if lines else []
