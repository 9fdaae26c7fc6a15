"""What a change does to the tests of earlier promises."""

from typing import NamedTuple

from openharness.model.promises import CHANGED, LOST, NO_TEST, STANDING, PromisedTest
from openharness.promises.definitions import Found, moved_id
from openharness.promises.specification import Promise
from openharness.promises.states import followed_key
from openharness.proof.promises import Guard
from openharness.runners.cases import PASSED, SKIPPED
from openharness.runners.names import CaseIndex, test_named
from openharness.syntax.digests import only_gained


class EditedTest(NamedTuple):
    promise: Promise
    was: Found
    now: Found


def edited_tests(guard: Guard) -> list[EditedTest]:
    """Returns each test of a promise that the change edits, moves or removes."""
    edited = []
    for tracked in guard.in_force:
        requirement = tracked.promise.requirement
        unlinked = {test[0] for test in requirement["unlinked"]} - {test[0] for test in requirement["tests"]}
        for was in tracked.found:
            if was.state != STANDING or was.test.path not in guard.work.files or was.recorded in unlinked:
                continue
            now = _follow(guard, was.test)
            if now.state != STANDING or now.test != was.test:
                edited.append(EditedTest(tracked.promise, was, now))
    return edited


def _follow(guard: Guard, test: PromisedTest) -> Found:
    now = guard.tracker.definitions.follow([test])
    ran, cases = test_named(now.test.id), guard.suite_cases
    if "*" in test.name and cases.has_file(ran.file) and not cases.of(ran):
        return now._replace(state=LOST)  # Its row was taken out of a table.
    successor = _extended(guard, test) if now.state == LOST else None
    return Found(CHANGED, successor, test.id) if successor else now


def _extended(guard: Guard, test: PromisedTest) -> PromisedTest | None:
    """Returns the new test that has every line of this one, under another name."""
    own = guard.work.syntax.get(test.path)
    old = own.old.tests.get(test.name) if own else None
    lines = {line.strip() for line in old.node.text().split("\n")[1:]} if old else set()
    if not any(char.isalnum() for line in lines for char in line):
        return None
    for change in guard.work.test_syntax:
        for new in change.new_tests:
            name = new.written_name
            digest = guard.tracker.definitions.digests(change.path).get(name)
            if digest and lines <= {line.strip() for line in new.node.text().split("\n")}:
                return PromisedTest(moved_id(test, change.path, name), change.path, name, digest)
    return None


def may_be_weaker(guard: Guard, edit: EditedTest) -> bool:
    was, now = edit.was.test, edit.now.test
    old, new = guard.work.syntax.get(was.path), guard.work.syntax.get(now.path)
    return not (old and new and only_gained(old.old, was.name, new.new, now.name))


def is_released(guard: Guard, edit: EditedTest) -> bool:
    """Whether a shared test has turned out to be for another requirement of its task, which ends here."""
    return bool(guard.claim({test_named(edit.was.test.id): ""}, may_end=True).declared)


def vouched_for(guard: Guard) -> dict[str, list[str]]:
    """Returns the new form of each test that only moved, or whose old form passes on the new code."""
    old_cases = CaseIndex(guard.old_cases)
    vouched = {}
    for edit in edited_tests(guard):
        key = followed_key(edit.promise, edit.was.recorded)
        outcomes = {case.outcome for case in old_cases.of(test_named(edit.was.test.id))} - {SKIPPED}
        if edit.now.state == STANDING or (edit.now.state == CHANGED and outcomes == {PASSED}):
            vouched[key] = list(edit.now.test)
        elif is_released(guard, edit):
            vouched[key] = list(NO_TEST)
    return vouched
