"""From `--replaces`, `--retires` and `--keeps` to what a task's history records."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from openharness.gates.parts import coverage
from openharness.model.findings import Refusal, refusal
from openharness.model.names import comparable
from openharness.model.package import Package
from openharness.model.promises import KEPT, REPLACED, Ending, Wish, is_decision, split_reference
from openharness.promises.specification import Decided, Promise, Specification
from openharness.tasks.lookup import find_task
from openharness.tasks.parts import parts_of
from openharness.tasks.specification import read_specification
from openharness.tasks.workspace import Workspace


class Endings:
    def __init__(self, workspace: Workspace, path: str, own: Package | None = None) -> None:
        """`path` is where the task's record is or will be."""
        self._workspace, self._path, self._own = workspace, path, own

    @cached_property
    def _specification(self) -> Specification:
        return read_specification(self._workspace)[0]

    def resolve(self, wishes: Sequence[Wish]) -> list[Ending]:
        endings: dict[str, Ending] = {}
        for wish in wishes:
            for key, name, text in self._targets(wish):
                if endings.get(key, {"how": wish.how})["how"] != wish.how:
                    raise self._unknown(wish, f"cannot be both {endings[key]['how']} and {wish.how}")
                endings[key] = {"id": key, "how": wish.how, "name": name, "text": text, "by": wish.by}
        return list(endings.values())

    def _unknown(self, wish: Wish, cause: str) -> Refusal:
        return refusal("promise-unknown", self._path, typed=wish.typed, cause=cause)

    def _targets(self, wish: Wish) -> Iterator[tuple[str, str, str]]:
        """Yields the key, the name and the text of each."""
        if (reference := split_reference(wish.typed)) is None:
            raise self._unknown(wish, "is not like TASK:R2, or TASK:D1 for a decision")
        if wish.how == KEPT:
            yield from self._declared(wish, *reference)
            return
        earlier, item = self._task(reference[0]), reference[1]
        if self._own and earlier.info.id == self._own.info.id:
            raise self._unknown(wish, "is this task's own; edit its documents instead")
        if not is_decision(item):
            yield from ((each.key, each.id, each.text) for each in self._promises(wish, earlier, item))
            return
        decisions = {each.id: each for each in earlier.decisions}
        if item not in decisions:
            raise self._unknown(wish, f"names no decision; that task has {_ids(list(decisions))}")
        yield f"{earlier.info.id}:{item}", f"{earlier.location.name}:{item}", decisions[item].decision

    def _task(self, typed: str) -> Package:
        """A finished task wins over an open one that has taken its name."""
        entry = self._specification.task_named(typed)
        return self._workspace.catalog.load(find_task(self._workspace, entry["id"] if entry else typed))

    def _declared(self, wish: Wish, task: str, item: str) -> Iterator[tuple[str, str, str]]:
        own = self._own.progress.endings.values() if self._own else ()
        named = [each for each in own if comparable(f"{task}:{item}") in map(comparable, (each["id"], each["name"]))]
        if not named:
            raise self._unknown(wish, f"is not among what this task ends: {_ids([each['name'] for each in own])}")
        yield from ((each["id"], each["name"], each["text"]) for each in named)

    def _promises(self, wish: Wish, earlier: Package, item: str) -> list[Promise]:
        texts = {each["id"]: each["text"] for each in earlier.requirements}
        if item not in texts:
            raise self._unknown(wish, f"names no requirement; that task has {_ids(list(texts))}")
        key, specification = f"{earlier.info.id}:{item}", self._specification
        promises = [each for each in specification.all if each.key == key]
        promises = promises or specification.promises_below(earlier.info.id, texts[item])
        if not promises:
            raise self._unknown(wish, "is no promise, since no verified task has met it")
        in_force = [each for each in promises if not self._ends_by_others(each)]
        if not in_force:
            end = promises[-1].ends[0]
            raise refusal("promise-ended", self._path, promise=promises[-1].id, how=end.how, other=end.name)
        return in_force

    def _ends_by_others(self, promise: Promise) -> bool:
        return any(not self._own or end.task["id"] != self._own.info.id for end in promise.ends)

    def outdated_by(self, parent: Package, covers: Sequence[str]) -> list[Wish]:
        """Returns the promises of earlier parts that took these requirements when they had other words."""
        wishes = []
        for row in coverage(parent, parts_of(self._workspace, parent)):
            for part in row.outdated if row.id in covers else ():
                key = f"{part.info.id}:{row.id}"
                if any(each.key == key for each in self._specification.in_force):
                    wishes.append(Wish(REPLACED, key, row.id))
        return wishes


def decisions_left(workspace: Workspace, package: Package) -> list[Decided]:
    """Returns the decisions behind the promises that a task ends, less those that end with them."""
    specification = read_specification(workspace, [package])[0]
    ended = (each for each in specification.all if each.key in package.progress.endings)
    behind = {each.key: each for promise in ended for each in specification.decisions_behind(promise)}
    return [each for each in behind.values() if not each.ends]


def _ids(names: list[str]) -> str:
    return ", ".join(names) or "none"
