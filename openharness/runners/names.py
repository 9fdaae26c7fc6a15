"""Matches the names that runners give tests with those in a file, or typed by a person."""

import re
from collections.abc import Iterable, Sequence

from openharness.model.source_files import is_code, is_prose
from openharness.runners.cases import FAILED, Case, TestId

_SEPARATOR = r"::| > "


def test_named(text: str) -> TestId:
    """Reads a test's id back from a record."""
    file, separator, name = text.partition("::")
    has_file = separator and ("/" in file or is_code(file) or is_prose(file))
    return TestId(file, name) if has_file else TestId("", text)


def last_part(name: str) -> str:
    """Returns a test's own name, without its class, module or suite."""
    return re.split(_SEPARATOR, name)[-1]


def name_pattern(name: str) -> re.Pattern[str]:
    """Matches the tests of a definition. `*` stands for the part of a title that is worked out as it runs."""
    return re.compile(".*".join(map(re.escape, name.split("*"))) + "(?: > .*)?")


def made_by(path: str, name: str, tests: set[TestId]) -> set[TestId]:
    """Returns the tests that a definition in a file gives rise to."""
    nearby = {test for test in tests if test.file == path}
    if not nearby:
        nearby = {test for test in tests if not test.file or path.endswith(".rs")}
    pattern = name_pattern(name)
    exact = {test for test in nearby if pattern.fullmatch(test.function.name)}
    # A runner may put a module or a subclass before the name.
    return exact or {test for test in nearby if last_part(test.function.name) == last_part(name)}


class CaseIndex:
    """The cases of a run, for looking up many tests."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.all = cases
        self._by_id: dict[str, list[Case]] = {}
        self._by_file: dict[str, list[Case]] = {}
        for case in cases:
            self._by_id.setdefault(str(case.test.function), []).append(case)
            self._by_file.setdefault(case.test.file, []).append(case)

    def has_file(self, file: str) -> bool:
        return file in self._by_file

    def of(self, test: TestId) -> list[Case]:
        """Returns the cases of a test function, named as its runner or as its file names it."""
        if exact := self._by_id.get(str(test)):
            return exact
        pattern = name_pattern(test.name)
        nearby = self._by_file.get(test.file, []) if test.file else self.all
        cases = [case for case in nearby if pattern.fullmatch(case.test.function.name)]
        if cases or (test.file and not test.file.endswith(".rs")):
            return cases
        # The runner puts a module or a class before the name.
        return [case for case in nearby if case.test.name.removesuffix("()").endswith(f"::{test.name}")]

    def load_failures(self, test: TestId) -> list[Case]:
        """Returns what kept a test's file from loading."""
        folder = test.file.rpartition("/")[0]
        files = {"", test.file} | {
            file for file in self._by_file if file.endswith(".go") and file.rpartition("/")[0] == folder
        }
        cases = (case for file in sorted(files) for case in self._by_file.get(file, ()))
        return [case for case in cases if case.outcome == FAILED and not case.test.name]


def tests_linked(names: Iterable[str], tests: set[TestId]) -> set[TestId]:
    """Returns the tests that have one of these names, or where none has a name, those that have it as a part."""
    chosen = set()
    for name in map(_plain, names):
        holding = {test for test in tests if name in _plain(str(test))}
        whole = {test for test in holding if f" {_plain(str(test.function))}".endswith(f" {name}")}
        chosen |= whole or holding
    return chosen


def _plain(name: str) -> str:
    """`Class.test`, `Class::test` and `suite > title` all name a test."""
    return " ".join(re.split(r"::| > |[.\s]+", name.strip()))
