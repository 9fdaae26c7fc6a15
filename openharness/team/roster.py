"""All tasks of a root, by id and by name, and what each is waiting for."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import NamedTuple

from openharness.model.checks import UNKNOWN
from openharness.model.findings import Finding, Refusal, refusal
from openharness.model.names import comparable
from openharness.model.states import STATES, is_before, state_named
from openharness.repo.catalog import Summary
from openharness.tasks.workspace import Workspace

_PRIORITIES = {"critical": 0, "urgent": 0, "high": 1, "高": 1, "medium": 2, "normal": 2, "中": 2, "low": 3, "低": 3}


class Trigger(NamedTuple):
    text: str
    is_due: bool | None  # None when it cannot be told.
    problem: str = ""

    def __str__(self) -> str:
        return f"{self.text} ({UNKNOWN if self.is_due is None else 'due' if self.is_due else 'not yet'})"


class Roster:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @cached_property
    def open(self) -> list[Summary]:
        return self.workspace.catalog.summaries(False)[0]

    def find(self, name: str) -> Summary | None:
        return self.workspace.catalog.named(name)

    def unmet(self, task: Summary) -> list[str]:
        """Its dependencies that are not done, unknown ones included."""
        return [name for name in task.fields.get("depends_on", ()) if not ((other := self.find(name)) and other.done)]

    def owed_acceptance(self, task: Summary) -> list[Finding]:
        if task.status != "verified" or "line" not in task.fields:
            return []
        from openharness.gates.teamwork import acceptance_findings

        try:
            package = self.workspace.catalog.load(self.workspace.layout.location(task.archived, task.name))
            return acceptance_findings(package, package.footprint, self.workspace.rules)
        except Refusal:  # Listing the tasks reports a broken package or config.
            return []

    def cycle_of(self, task: Summary) -> list[str]:
        return self.cycle_through(task, task.fields.get("depends_on", [])) if task.id in self._unordered else []

    @cached_property
    def _unordered(self) -> set[str]:
        """Tasks in or behind a cycle. Searching from every task would take quadratic time on a long chain."""
        from graphlib import CycleError, TopologicalSorter

        edges: dict[str, set[str]] = {}
        waiting = [task for task in self.open if "depends_on" in task.fields]
        while waiting:
            if (task := waiting.pop()).id not in edges:
                needed = list(filter(None, map(self.find, task.fields.get("depends_on", ()))))
                edges[task.id] = {other.id for other in needed}
                waiting += needed
        sorter, unordered = TopologicalSorter(edges), set(edges)
        with suppress(CycleError):
            sorter.prepare()
        while ready := sorter.get_ready():
            sorter.done(*ready)
            unordered.difference_update(ready)
        return unordered

    def cycle_through(self, task: Summary, depends_on: list[str]) -> list[str]:
        """The names along a cycle that these dependencies would close, if any."""
        came_from: dict[str, Summary] = {}
        waiting = [(task, name) for name in depends_on]
        while waiting:
            source, name = waiting.pop()
            if (other := self.find(name)) is None or other.id in came_from:
                continue
            came_from[other.id] = source
            if other.id == task.id:
                names = [task.name]
                while source.id != task.id:
                    names.append(source.name)
                    source = came_from[source.id]
                return [task.name, *reversed(names)]
            waiting += [(other, further) for further in other.fields.get("depends_on", ())]
            # A parent waits for its parts.
            waiting += [(other, part.id) for part in self.open if part.parent == other.id] if other.has_parts else []
        return []

    def triggers(self, task: Summary) -> Iterator[Trigger]:
        for text in task.fields.get("trigger", ()):
            try:
                yield self.trigger(text)
            except Refusal as refused:
                yield Trigger(text, None, str(refused))

    def trigger(self, text: str) -> Trigger:
        """Reads a date or `TASK:STATE`, and gives it back as it is stored."""
        from openharness.model.dates import lone_dates

        if len(days := sorted(lone_dates(text))) > 1:
            raise refusal("trigger-invalid", text=text, cause=f"it may be {days[0]} or {days[1]}")
        if days:
            return Trigger(days[0].isoformat(), days[0] <= date.today())
        name, _, typed = text.replace("：", ":").replace(" ", ":").rpartition(":")
        name, state = (name.strip(":"), state_named(typed, "standard")) if name else (typed, "verified")
        if not state or (other := self.find(name)) is None:
            raise refusal("trigger-invalid", text=text, cause="it is neither a date nor a known TASK:STATE")
        # A task that was abandoned will never get there, which its watcher needs to hear just as much.
        has_arrived = other.status in STATES and not is_before(other.status, state)
        return Trigger(f"{other.id}:{state}", has_arrived)


def same(one: str, other: str) -> bool:
    return comparable(one) == comparable(other)


def priority_order(task: Summary) -> tuple[int, str]:
    text = task.fields.get("priority", "").lower()
    number = text.removeprefix("p")
    return int(number[:9]) if number.isdecimal() else _PRIORITIES.get(text, 2), task.name
