"""Names the promises that are broken, or that have less to keep them than they had."""

from collections.abc import Sequence

from openharness.evidence.runner import Outcome
from openharness.model.promises import LOST, STANDING, PromisedTest
from openharness.model.receipt import Remark
from openharness.promises.specification import Promise
from openharness.promises.states import Tracker
from openharness.proof.inquiry import Answers, quoted
from openharness.proof.promised_tests import edited_tests, is_released, may_be_weaker
from openharness.proof.promises import Broken, Guard
from openharness.runners.cases import FAILED
from openharness.runners.names import CaseIndex, test_named

MAX_PROMISES_NAMED = 5


def report_broken(answers: Answers, broken: list[Broken], fallback: str, *, in_old_form: bool = False) -> None:
    """Names each promise once, with the first of its tests."""
    first: dict[Promise, Broken] = {}
    for each in broken:
        first.setdefault(each.promise, each)
    for number, (promise, test, cause) in enumerate(list(first.values())[:MAX_PROMISES_NAMED], 1):
        is_cut = number == MAX_PROMISES_NAMED < len(first)
        values = promise.words | {"more": answers.say("more-promises", count=len(first) - number) if is_cut else ""}
        if test is None:
            answers.remark("promise-check-fails", fallback, None, command=quoted(cause), **values)
        else:
            values |= {"form": answers.say("old-form") if in_old_form else "", "cause": quoted(cause)}
            answers.remark("promise-broken", test.file or fallback, None, test=quoted(test.name), **values)


def note_weakened(guard: Guard, answers: Answers) -> None:
    """Nothing fails, and yet a later change could now break these promises unnoticed."""
    concerns: dict[Promise, tuple[str, PromisedTest]] = {}
    for edit in edited_tests(guard):
        if edit.now.state == STANDING or is_released(guard, edit):
            continue
        if edit.now.state == LOST:
            concerns[edit.promise] = ("promise-lost", edit.was.test)
        elif may_be_weaker(guard, edit):
            concerns.setdefault(edit.promise, ("promise-test-edited", edit.now.test))
    for tracked in (each for each in guard.near() if each.has_lost_its_tests):
        concerns.setdefault(tracked.promise, ("promise-lost", tracked.found[0].test))
    for promise, (code, test) in list(concerns.items())[:MAX_PROMISES_NAMED]:
        answers.remark(code, test.path, None, test=quoted(test.name or test.id), **promise.words)


def broken_in_checks(
    tracker: Tracker, own: str, outcomes: Sequence[Outcome], fallback: str, language: str
) -> list[Remark]:
    """A check that fails ends the proof before it begins, but may be the whole suite, and fail on a promise's test."""
    failed = [case for outcome in outcomes if outcome.result["problem"] for case in outcome.cases]
    cases = CaseIndex([case for case in failed if case.outcome == FAILED and case.test.name])
    promises = (each for each in tracker.specification.in_force if each.task["id"] != own) if cases.all else ()
    broken = []
    for tracked in map(tracker.track, promises):
        # Of an edited test, it is the old form that speaks for the promise.
        tests = (test_named(found.test.id) for found in tracked.found if found.state == STANDING)
        broken += [Broken(tracked.promise, case.test, case.cause) for test in tests for case in cases.of(test)]
    answers = Answers(language)
    report_broken(answers, broken, fallback)
    return answers.refusals
