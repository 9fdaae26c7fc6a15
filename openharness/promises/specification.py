"""The promises of a root: every verified requirement, and the later task that ended it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from openharness.model.layout import Layout, Location, shell_word
from openharness.model.names import comparable
from openharness.model.promises import REPLACED, RETIRED, is_decision, same_words
from openharness.model.text import one_line
from openharness.promises.entries import RequirementEntry, TaskEntry


class End(NamedTuple):
    how: str
    task: TaskEntry
    name: str  # Of that task, with the requirement that took the place if there is one.


class Decided(NamedTuple):
    id: str
    key: str
    decision: str
    reason: str
    ends: list[End]


class Promise:
    def __init__(self, task_name: str, task: TaskEntry, requirement: RequirementEntry) -> None:
        self.task, self.requirement = task, requirement
        self.id = f"{task_name}:{requirement['id']}"  # As people type it.
        self.key = f"{task['id']}:{requirement['id']}"  # As histories store it.
        self.ends: list[End] = []

    @property
    def text(self) -> str:
        return self.requirement["text"]

    @property
    def words(self) -> dict[str, str]:
        """For a finding about it, and the commands in that finding's fix."""
        task, requirement = self.id.rsplit(":", 1)
        typed = {"typed": shell_word(self.id), "earlier": shell_word(task)}
        return {"promise": self.id, "text": one_line(self.text), "requirement": requirement, **typed}

    def location(self, layout: Layout) -> Location:
        return layout.location(self.task["archived"], self.task["name"])


class Specification:
    def __init__(self, entries: Iterable[TaskEntry]) -> None:
        self.tasks = sorted(entries, key=lambda task: (task["at"], task["name"]))
        # An id wins over a name, and an archive's name over an open task's.
        by_shelf = sorted(self.tasks, key=lambda task: task["archived"])
        self._named = {comparable(task["name"]): task for task in by_shelf}
        self._named |= {comparable(task["id"]): task for task in by_shelf}
        self._ends: dict[str, list[End]] = {}  # By a promise's or a decision's key, or by the id of a whole task.
        for task in self.tasks:
            self._note_endings(task)
        self.all = [promise for task in self.tasks if task["promises"] for promise in self._promises_of(task)]

    @property
    def in_force(self) -> list[Promise]:
        return [promise for promise in self.all if not promise.ends]

    def task_named(self, typed: str) -> TaskEntry | None:
        return self._named.get(comparable(typed))

    def name_of(self, task: TaskEntry) -> str:
        return task["name"] if self.task_named(task["name"]) is task else task["id"]

    def lineage(self, task: TaskEntry) -> list[TaskEntry]:
        """Returns the task, its parent, and so on up."""
        tasks = [task]
        while (
            (name := tasks[-1]["parent"])
            and (parent := self.task_named(name))
            and all(parent is not each for each in tasks)
        ):
            tasks.append(parent)
        return tasks

    def _note_endings(self, task: TaskEntry) -> None:
        if not task["verified"] and not task["promises"]:
            return
        for ending in task["endings"]:
            has_successor = any(each["id"] == ending["by"] for each in task["requirements"])
            name = self.name_of(task) + (f":{ending['by']}" if has_successor else "")
            self._ends.setdefault(ending["id"], []).append(End(ending["how"], task, name))
        for earlier in filter(None, map(self.task_named, task["supersedes"])):
            if earlier is not task:
                self._ends.setdefault(earlier["id"], []).append(End(REPLACED, task, self.name_of(task)))

    def _ends_of_whole(self, task: TaskEntry) -> list[End]:
        return [end for each in self.lineage(task) for end in self._ends.get(each["id"], ()) if end.task is not task]

    def _promises_of(self, task: TaskEntry) -> Iterator[Promise]:
        name, of_the_whole = self.name_of(task), self._ends_of_whole(task) if self._ends else []
        for requirement in task["requirements"]:
            promise = Promise(name, task, requirement)
            promise.ends = self._ends.get(promise.key, of_the_whole)
            yield promise

    def promises_below(self, task_id: str, text: str) -> list[Promise]:
        """Returns the promises with which a task's parts keep one of its requirements."""
        return [each for each in self._by_ancestor.get(task_id, ()) if same_words(each.text, text)]

    @cached_property
    def _by_ancestor(self) -> dict[str, list[Promise]]:
        promises: dict[str, list[Promise]] = {}
        for promise in (each for each in self.all if each.task["parent"]):
            for parent in filter(None, (task["parent"] for task in self.lineage(promise.task))):
                promises.setdefault(parent, []).append(promise)
        return promises

    def decisions_of(self, task: TaskEntry) -> list[Decided]:
        decided = []
        for name, decision, reason, mentioned in task["decisions"]:
            ends = self.ends_of_decision(task["id"], name, mentioned)
            decided.append(Decided(f"{self.name_of(task)}:{name}", f"{task['id']}:{name}", decision, reason, ends))
        return decided

    def ends_of_decision(self, task_id: str, name: str, mentioned: list[str]) -> list[End]:
        """A decision ends when a task says so, or with the last of the requirements that it is about."""
        if ends := self._ends.get(f"{task_id}:{name}"):
            return ends
        task = self.task_named(task_id)
        if task is None or not self._ends:
            return []
        return self._ends_of_whole(task) or self._ends_of_all(task, mentioned)

    def ended_decisions(self) -> Iterator[tuple[str, str, End]]:
        """Yields the task's id, the decision's, and what ended it. The task need not have been verified."""
        ended = {key: ends for key, ends in self._ends.items() if ":" in key and is_decision(key)}
        for task in self.tasks if self._ends else ():
            ended |= {each.key: each.ends for each in self.decisions_of(task) if each.ends}
        for key, ends in ended.items():
            task_id, _, name = key.rpartition(":")
            yield task_id, name, ends[0]

    def _ends_of_all(self, task: TaskEntry, mentioned: list[str]) -> list[End]:
        about = [each for each in task["requirements"] if each["id"] in mentioned] or task["requirements"]
        ends: list[End] = []
        for requirement in about:
            if task["promises"]:
                ends = self._ends.get(f"{task['id']}:{requirement['id']}", [])
            else:
                below = self.promises_below(task["id"], requirement["text"])
                ends = below[-1].ends if below and all(each.ends for each in below) else []
            if not ends:
                break
        return [end._replace(how=RETIRED) for end in ends[:1]]

    def decisions_behind(self, promise: Promise) -> list[Decided]:
        """Returns those of its task and that task's parents, less those that are about other requirements."""
        behind = []
        for task in self.lineage(promise.task):
            for decided, (*_, mentioned) in zip(self.decisions_of(task), task["decisions"], strict=True):
                named = [each for each in task["requirements"] if each["id"] in mentioned] if mentioned else []
                is_about_it = not named or any(same_words(each["text"], promise.text) for each in named)
                if is_about_it and (promise.ends or not decided.ends):
                    behind.append(decided)
        return behind
