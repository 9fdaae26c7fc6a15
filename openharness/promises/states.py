"""Where each promise stands in a tree: are its tests still there, as they were?"""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from openharness.model.checks import Check
from openharness.model.promises import CHANGED, LOST, NO_TEST, STANDING, UNTESTED, PromisedTest
from openharness.promises.definitions import Definitions, Found
from openharness.promises.named_paths import missing_paths
from openharness.promises.past import Past
from openharness.promises.specification import Promise, Specification


class Tracked(NamedTuple):
    promise: Promise
    state: str
    found: list[Found]
    missing: list[str]  # Of a promise with no tests: the files that its commands name and the tree lacks.

    @property
    def tests(self) -> list[PromisedTest]:
        """Those that are still there."""
        return [each.test for each in self.found if each.state != LOST]

    @property
    def has_lost_its_tests(self) -> bool:
        """Its commands may still pass, and say nothing of it."""
        return bool(self.found) and not self.tests

    @property
    def checks(self) -> list[Check]:
        ran = self.promise.task["checks"]
        return [ran[name] for name in self.promise.requirement["checks"] if name in ran]

    @property
    def commands(self) -> list[str]:
        """The first line of each."""
        return list(dict.fromkeys(check["command"].partition("\n")[0] for check in self.checks))

    @property
    def paths(self) -> set[str]:
        """The files of its code and of its tests, under the names that they had."""
        code = self.promise.requirement["code"] or self.promise.task["files"]
        return {*code, *(each.test.path for each in self.found if each.test.path)}


def followed_key(promise: Promise, recorded: str) -> str:
    return f"{promise.task['id']} {recorded}"


class Tracker:
    def __init__(self, specification: Specification, definitions: Definitions, past: Past, top: str) -> None:
        self.specification, self.definitions, self.past, self.top = specification, definitions, past, top

    @cached_property
    def _later_versions(self) -> dict[str, list[PromisedTest]]:
        versions: dict[str, list[PromisedTest]] = {}
        for task in self.specification.tasks:
            for key, test in task["followed"].items():
                versions.setdefault(key, []).append(PromisedTest._make(test))
        return versions

    def track(self, promise: Promise, *, with_unlinked: bool = False) -> Tracked:
        """`with_unlinked` adds the tests that it had before it was linked again."""
        requirement = promise.requirement
        tests = self.past.tests_of(promise.task, requirement)
        if with_unlinked:
            tests += self.past.unlinked_tests_of(promise.task, requirement)
        histories = ([test, *self._later_versions.get(followed_key(promise, test.id), ())] for test in tests)
        found = [self.definitions.follow(versions) for versions in histories if NO_TEST not in versions]
        tracked = Tracked(promise, _state_of(found), found, [])
        if found:
            return tracked
        if not requirement["checks"]:
            return tracked._replace(state=UNTESTED)
        missing = [path for check in tracked.checks for path in self.missing_for(promise, check)]
        is_edited = len(tracked.checks) < len(requirement["checks"])
        return tracked._replace(state=LOST if missing else CHANGED if is_edited else STANDING, missing=missing)

    def runnable_checks(self, tracked: Tracked, restored: Collection[str] = ()) -> list[Check]:
        """Returns those whose files are still there, or will be put back for the run."""
        if tracked.has_lost_its_tests:
            return []
        return [
            check
            for check in tracked.checks
            if all(path in restored for path in self.missing_for(tracked.promise, check))
        ]

    def missing_for(self, promise: Promise, check: Check) -> list[str]:
        return missing_paths(self.top, self.past.of(promise.task)["paths"][check["id"]])


def _state_of(found: list[Found]) -> str:
    states = {each.state for each in found}
    return states.pop() if len(states) == 1 else CHANGED
