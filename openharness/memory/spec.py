"""`spec`: the promises in force, by area."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from openharness.memory.paths import is_within
from openharness.memory.renames import renamed
from openharness.model.findings import Finding, refusal
from openharness.model.receipt import Entry
from openharness.model.source_files import has_syntax
from openharness.promises.areas import area_of
from openharness.promises.sources import Stored
from openharness.promises.specification import Decided, Specification
from openharness.promises.states import Tracked
from openharness.repo.git import status_question
from openharness.tasks.specification import definitions_on_disk, edits_on_disk, read_specification, tracker_for
from openharness.tasks.workspace import Workspace


class Selection(NamedTuple):
    query: str = ""
    paths: Sequence[str] = ()
    changed: bool = False
    with_ended: bool = False


class Listed(NamedTuple):
    tracked: Tracked
    area: str
    decisions: list[Decided]

    @property
    def state(self) -> str:
        ends = self.tracked.promise.ends
        return ends[0].how if ends else self.tracked.state

    @property
    def tests(self) -> list[str]:
        return [each.test.id for each in self.tracked.found]

    @property
    def definitions(self) -> list[str]:
        """Its tests, with those that one loop makes as one."""
        tests = [each.test for each in self.tracked.found]
        counts = Counter((test.path, test.name) for test in tests if "*" in test.name)
        names = (f"{test.path}::{test.name}" if counts[test.path, test.name] > 1 else test.id for test in tests)
        return list(dict.fromkeys(names))


def list_promises(workspace: Workspace, selection: Selection) -> tuple[list[Listed], list[Finding]]:
    workspace.require_every_package()
    specification, problems = read_specification(workspace)
    return listed_promises(workspace, specification, selection), problems


def listed_promises(workspace: Workspace, specification: Specification, selection: Selection) -> list[Listed]:
    tracker = tracker_for(workspace, specification)
    promises = specification.all if selection.with_ended else specification.in_force
    tracked = list(map(tracker.track, promises))
    if selection.paths:
        tracked = in_places(workspace, tracked, selection.paths)
    if selection.changed:
        tracked = _touched(workspace, tracked)
    listed = [
        Listed(each, area_of(specification, each), specification.decisions_behind(each.promise)) for each in tracked
    ]
    if selection.query.strip():
        listed = _matching(listed, selection.query)
    return sorted(listed, key=lambda each: each.area.casefold())


def _days(tracked: Sequence[Tracked]) -> dict[str, str]:
    """Returns each file of these promises, which come oldest first, with the first day on which it was there."""
    return {path: each.promise.task["at"][:10] for each in reversed(tracked) for path in each.paths}


def _paths_meant(workspace: Workspace, days: dict[str, str], places: Sequence[str]) -> set[str]:
    """Returns those of the paths that are, or have been renamed to be, in one of these files, folders or globs."""
    names, exact = renamed(workspace, days), set(places)
    wider = [place for place in exact if place not in days and not os.path.isfile(workspace.absolute(place))]

    def is_meant(path: str) -> bool:
        return path in exact or any(is_within(path, place) or fnmatchcase(path, place) for place in wider)

    return {path for path in days if is_meant(path) or (path in names and is_meant(names[path]))}


def in_places(workspace: Workspace, tracked: list[Tracked], places: Sequence[str]) -> list[Tracked]:
    """Returns the promises whose code or tests are in these places."""
    meant = _paths_meant(workspace, _days(tracked), places)
    return [each for each in tracked if not meant.isdisjoint(each.paths)]


def likely_in(workspace: Workspace, places: Sequence[str], stored: list[Stored]) -> list[Stored]:
    """Returns the tasks that may have such a promise. A test may have moved into one of the files."""
    days = {path: each.day for each in sorted(stored, key=lambda each: each.day, reverse=True) for path in each.paths}
    meant, definitions = _paths_meant(workspace, days, places), definitions_on_disk(workspace)
    digests = {digest for place in places if has_syntax(place) for digest in definitions.digests(place).values()}
    return [
        each
        for each in stored
        if each.is_always_needed or not meant.isdisjoint(each.paths) or not digests.isdisjoint(each.digests)
    ]


def present_change(workspace: Workspace, since: str | None) -> tuple[list[str], Callable[[str], Entry]]:
    """Returns the paths of uncommitted work and of what the branch has committed, and their entries before that."""
    git = workspace.git
    start = git.commit_id(since) if since else None
    if since and not start:
        raise refusal("revision-unknown", name=since)
    base_id = git.ancestor_shared_with(start) if start and git.head else workspace.fork_point
    base = workspace.commit(base_id or git.head)
    uncommitted = git.paths_in_status(status_question(workspace.layout.shelf(True)))
    return sorted({*workspace.head.since(base), *uncommitted}), base.entry


def _touched(workspace: Workspace, tracked: list[Tracked]) -> list[Tracked]:
    paths, entry_before = present_change(workspace, None)
    edits = edits_on_disk(workspace, set(filter(workspace.rules.binds, paths)), entry_before)
    names = renamed(workspace, _days(tracked))
    return [each for each in tracked if edits.edits_a_test(each) or edits.edits_the_code(each, names)]


def _matching(listed: list[Listed], query: str) -> list[Listed]:
    from openharness.memory.text.matching import shares_held
    from openharness.memory.text.query import parse_query

    exact = [each for each in listed if query.strip() in (each.tracked.promise.id, each.tracked.promise.task["name"])]
    if exact:
        return exact
    texts = [
        " ".join([each.tracked.promise.text, each.tracked.promise.task["title"], each.area, *each.tests])
        for each in listed
    ]
    shares = shares_held(texts, [parse_query(query)])
    enough = max(0.5, max(shares, default=0))
    return [each for each, share in zip(listed, shares, strict=True) if share >= enough]
