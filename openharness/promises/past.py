"""What git still has of the tree on which a task was verified. It fills in what earlier releases did not record."""

import json
import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from typing import TypedDict

from openharness.model.checks import Check
from openharness.model.findings import Refusal
from openharness.model.memo import Memo
from openharness.model.promises import PromisedTest
from openharness.model.receipt import UNTRIED, Entry
from openharness.promises.definitions import defined_in, digests_in
from openharness.promises.entries import RequirementEntry, TaskEntry
from openharness.promises.named_paths import Places, is_a_pattern, named_paths
from openharness.repo.snapshots import Commit
from openharness.runners.cases import TestId
from openharness.runners.names import last_part, test_named

_FILTER = re.compile(r"""(?:^|\s)(?:-k|-t|-g|-run|--grep|--test-name-pattern)[ =](?:"([^"]*)"|'([^']*)'|(\S+))""")


class Recovered(TypedDict):
    paths: dict[str, list[Places]]  # By check.
    tests: dict[str, list[PromisedTest]]  # By requirement, where its record does not have them in full.
    unlinked: dict[str, PromisedTest]  # By id: those that were recorded by name alone, and then linked no more.


class Past:
    def __init__(
        self, root: str, commit: Callable[[str | None], Commit], is_test: Callable[[str], bool], memo: Memo
    ) -> None:
        self.root, self.commit, self.is_test, self.memo = root, commit, is_test, memo
        self._recovered: dict[str, Recovered] = {}
        self._existed: dict[str, bool] = {}

    def has_existed(self, path: str) -> bool:
        if path not in self._existed:
            git = self.commit(None).git
            self._existed[path] = self.commit(git.head).has(path) or ("." in path and git.has_existed(path))
        return self._existed[path]

    def of(self, task: TaskEntry) -> Recovered:
        if task["id"] not in self._recovered:
            self._recovered[task["id"]] = self._recover(task)
        return self._recovered[task["id"]]

    def _recover(self, task: TaskEntry) -> Recovered:
        from openharness.model.seals import digest

        key = "past " + digest(json.dumps([self.root, task]))
        recovered: Recovered | None = self.memo.get(key)
        if recovered is None:
            tree = _Tree(self, task)
            recovered = tree.recover()
            # A deeper fetch may bring the rest.
            if tree.is_whole:
                self.memo.put(key, recovered)
        return recovered

    def tests_of(self, task: TaskEntry, requirement: RequirementEntry) -> list[PromisedTest]:
        tests = self.of(task)["tests"][requirement["id"]] if _lacks_tests(requirement) else requirement["tests"]
        return list(map(PromisedTest._make, tests))

    def unlinked_tests_of(self, task: TaskEntry, requirement: RequirementEntry) -> list[PromisedTest]:
        tests = (self.of(task)["unlinked"][test[0]] if len(test) == 1 else test for test in requirement["unlinked"])
        return list(map(PromisedTest._make, tests))


def _lacks_tests(requirement: RequirementEntry) -> bool:
    tests = requirement["tests"]
    return any(len(test) == 1 for test in tests) if tests else requirement["proof"] == UNTRIED


class _Tree:
    """The files as one task's run saw them."""

    def __init__(self, past: Past, task: TaskEntry) -> None:
        self._past, self._task = past, task
        self._base = past.commit(task["base"])
        self._changed = task["inherited_tests"] | {path: after for path, (_before, after) in task["files"].items()}
        self.is_whole = True

    def recover(self) -> Recovered:
        task = self._task
        paths = {name: named_paths(check, self._past.root, self._has) for name, check in task["checks"].items()}
        tests = {}
        for requirement in filter(_lacks_tests, task["requirements"]):
            own = [self._described(test[0]) for test in requirement["tests"]]
            for name in () if own else requirement["checks"]:
                if name in task["checks"] and name in task["counting"]:
                    own += self._tests_of_check(task["checks"][name], paths[name])
            tests[requirement["id"]] = list(dict.fromkeys(own))
        names = (test[0] for each in task["requirements"] for test in each["unlinked"] if len(test) == 1)
        return {"paths": paths, "tests": tests, "unlinked": {name: self._described(name) for name in names}}

    def _has(self, place: str) -> bool:
        below = [entry for path, entry in self._changed.items() if _is_meant(path, place)]
        if below:
            return any(below)  # A task that deleted a file may well check that it is gone.
        try:
            return self._base.has(place)
        except Refusal:
            # The base was rewritten and is gone, so any commit will have to do.
            self.is_whole = False
            return self._past.has_existed(place)

    def _entry(self, path: str) -> Entry:
        try:
            return self._changed[path] if path in self._changed else self._base.entry(path)
        except Refusal:
            self.is_whole = False
            return None

    def _digests(self, path: str, entry: Entry) -> dict[str, str] | None:
        content = self._base.blob(entry)
        self.is_whole &= content is not None
        return None if content is None else digests_in(path, content, self._past.memo)

    def _described(self, test_id: str) -> PromisedTest:
        test = test_named(test_id)
        entry = self._entry(test.file) if test.file else None
        digests = self._digests(test.file, entry) if entry else None
        if digests is None:
            return PromisedTest(test_id, test.file, test.name if test.file else "", "")
        return defined_in(test.file, digests, test) or PromisedTest(test_id, test.file, "", "")

    def _tests_of_check(self, check: Check, named: list[Places]) -> list[PromisedTest]:
        """Returns those that the task wrote where the command looks, or else all in the files that it names."""
        is_test = self._past.is_test
        places = [each[0] for each in named if is_test(each[0]) or is_test(f"{each[0]}/test")]
        changed = [path for path in self._task["files"] if is_test(path) or path.endswith(".rs")]
        reached = [path for path in changed if not places or any(_is_meant(path, place) for place in places)]
        written = [test for path in reached for test in self._written(path)]
        everything = [test for path in places for test in self._tests_in(path, self._entry(path))]
        return _chosen(check["command"], [*written, *everything]) or written or everything

    def _tests_in(self, path: str, entry: Entry) -> list[PromisedTest]:
        digests = self._digests(path, entry) or {}
        return [PromisedTest(str(TestId(path, name)), path, name, digest) for name, digest in digests.items()]

    def _written(self, path: str) -> list[PromisedTest]:
        before, after = self._task["files"][path]
        earlier = self._digests(path, before)
        if earlier is None:
            return []
        return [test for test in self._tests_in(path, after) if earlier.get(test.name) != test.digest]


def _is_meant(path: str, place: str) -> bool:
    if is_a_pattern(place):
        return fnmatchcase(path, place) and path.count("/") == place.count("/")
    return path == place or path.startswith(f"{place}/")


def _chosen(command: str, tests: list[PromisedTest]) -> list[PromisedTest]:
    """Returns the tests that a command picks by name, if it does."""
    words = set(re.findall(r"\w+", command))
    named = [test for test in tests if last_part(test.name) in words and last_part(test.name) not in test.path]
    parts = [word for found in _FILTER.findall(command) for word in re.findall(r"\w+", "".join(found))]
    if named or "not" in parts:
        return named
    return [test for test in tests if any(part in test.name for part in parts if part not in ("or", "and"))]
