"""All tasks of a root, by id and by name, and what each is waiting for."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import NamedTuple

from openharness.model.findings import Finding, Refusal, refusal
from openharness.model.layout import Location
from openharness.model.names import comparable
from openharness.model.states import STATES, is_before, state_named
from openharness.repo.catalog import Summary
from openharness.tasks.workspace import Workspace

_DATE_FORMS = (
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%Y%m%d",
    "%Y年%m月%d日",
    "%d %b %Y",
    "%d %B %Y",
    "%b %d %Y",
    "%B %d %Y",
)
_AMBIGUOUS_FORMS = ("%d/%m/%Y", "%m/%d/%Y")


class Trigger(NamedTuple):
    text: str
    is_due: bool | None  # None when it cannot be told.
    problem: str = ""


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

        package = self.workspace.catalog.load_readable(Location(self.workspace.root, task.archived, task.name))
        return acceptance_findings(package, package.footprint, self.workspace.rules) if package else []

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
        return []

    def triggers(self, task: Summary) -> Iterator[Trigger]:
        for text in task.fields.get("trigger", ()):
            try:
                yield self.trigger(text)
            except Refusal as refused:
                yield Trigger(text, None, str(refused))

    def trigger(self, text: str) -> Trigger:
        """Reads a date or `TASK:STATE`, and gives it back as it is stored."""
        if day := _date(text):
            return Trigger(day.isoformat(), day <= date.today())
        name, _, typed = text.replace("：", ":").replace(" ", ":").rpartition(":")
        name, state = (name.strip(":"), state_named(typed, "standard")) if name else (typed, "verified")
        if not state or (other := self.find(name)) is None:
            raise refusal("trigger-invalid", text=text, cause="it is neither a date nor a known TASK:STATE")
        # A task that was abandoned will never get there, which its watcher needs to hear just as much.
        has_arrived = other.status in STATES and not is_before(other.status, state)
        return Trigger(f"{other.id}:{state}", has_arrived)


def _date(text: str) -> date | None:
    if not any(map(str.isdigit, text)) or text.upper().startswith("TASK-"):
        return None
    plain = " ".join(text.replace(",", " ").split())
    if found := _readings(plain, _DATE_FORMS):
        return found.pop()
    if len(found := _readings(plain.replace(".", "/").replace("-", "/"), _AMBIGUOUS_FORMS)) > 1:
        raise refusal("trigger-invalid", text=text, cause=f"it may be {' or '.join(sorted(map(str, found)))}")
    return found.pop() if found else None


def _readings(text: str, forms: tuple[str, ...]) -> set[date]:
    from contextlib import suppress
    from datetime import datetime

    with suppress(ValueError):
        return {datetime.fromisoformat(text).date()}
    found = set()
    for form in forms:
        with suppress(ValueError):
            found.add(datetime.strptime(text, form).date())
    return found


def same(one: str, other: str) -> bool:
    return comparable(one) == comparable(other)
