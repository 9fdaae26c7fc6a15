"""Reads a root's entries from the working tree or from a commit."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from openharness.model.findings import Finding, noting
from openharness.model.layout import PACKAGE_FILES, Location
from openharness.model.memo import Memo
from openharness.model.policy import Policy
from openharness.model.receipt import UNTRIED
from openharness.model.snapshot import Snapshot, package_in
from openharness.promises.entries import TaskEntry, entry_of
from openharness.repo.catalog import Catalog


class Stored(NamedTuple):
    """An entry as text, with enough beside it to tell whether a question needs it."""

    text: str
    day: str
    paths: list[str]  # Of its code and tests.
    digests: list[str]  # Of its tests.
    is_always_needed: bool


def _stored(entry: TaskEntry) -> Stored:
    requirements = entry["requirements"]
    tests = [test for each in requirements for test in each["tests"]]
    paths = {*entry["files"], *(path for each in requirements for path in each["code"])}
    paths |= {test[1] for test in tests if test[1:]}
    # An earlier release's tests are found only later, so its task may be about any file.
    is_vague = any(len(test) == 1 for test in tests) or any(each["proof"] == UNTRIED for each in requirements)
    is_related = any((entry["endings"], entry["supersedes"], entry["followed"], entry["parent"], not entry["promises"]))
    digests = [test[3] for test in tests if test[1:]]
    return Stored(
        json.dumps(entry, separators=(",", ":")), entry["at"][:10], sorted(paths), digests, is_related or is_vague
    )


def stored_on_disk(catalog: Catalog, policy: Policy) -> tuple[list[Stored], list[Finding]]:
    """Returns them, and why any package could not be read."""

    def work_out(location: Location) -> Stored | None:
        entry = entry_of(catalog.load(location), policy.is_test)
        return None if entry is None else _stored(entry)

    stored, problems = list[Stored](), list[Finding]()
    for archived in (True, False):
        rows, unreadable = catalog.derived(f"promises {policy.values('tests')}", archived, PACKAGE_FILES, work_out)
        stored += map(Stored._make, rows)
        problems += unreadable
    return stored, problems


def entries_of(stored: Iterable[Stored]) -> list[TaskEntry]:
    entries: list[TaskEntry] = json.loads(f"[{','.join(each.text for each in stored)}]")
    return entries


def entries_in(snapshot: Snapshot, locations: list[Location], policy: Policy) -> tuple[list[TaskEntry], list[Finding]]:
    entries, problems = [], list[Finding]()
    for location in locations:
        with noting(problems):
            package = package_in(snapshot, location, Memo())
            if package and (entry := entry_of(package, policy.is_test)):
                entries.append(entry)
    return entries, problems
