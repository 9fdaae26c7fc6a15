"""Runs the tests of some promises, each command once, and answers promise by promise."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from openharness.evidence.runner import Outcome
from openharness.model.checks import Check
from openharness.promises.states import Tracked
from openharness.runners.cases import FAILED, PASSED, TestId
from openharness.runners.names import CaseIndex, test_named

BROKEN, NOT_RUN = "broken", "outdated"

# Runs checks that have one command, on only these tests if any are given.
Execute = Callable[[Sequence[Check], Collection[TestId] | None], list[Outcome]]


class Result(NamedTuple):
    verdict: str  # passed, broken or outdated
    outcome: Outcome | None = None
    failures: Mapping[TestId, str] = {}  # Empty where a whole command failed.


class Job(NamedTuple):
    tracked: Tracked
    checks: Callable[[], list[Check]]  # Those that can still be run. Finding out may take git.

    def counts_tests(self, check: Check) -> bool:
        return bool(self.tracked.tests) and check["id"] in self.tracked.promise.task["counting"]


def command_key(check: Check, root: str) -> tuple[object, ...]:
    """Is the same for checks that can share a run."""
    folder = check["cwd"].lstrip("/") if check["cwd"].startswith("/") else root + check["cwd"]
    return check["shell"], check["command"].strip(), folder.strip("/"), *sorted(check["env"].items()), check["junit"]


def run_promises(jobs: Sequence[Job], suite: Check | None, root: str, execute: Execute) -> list[Result]:
    """The suite runs first. A promise's own commands run for what that did not show to pass."""
    results: list[list[Result]] = [[] for _job in jobs]

    def run(wanted: list[tuple[int, Check]]) -> None:
        for (at, _check), result in zip(wanted, _run(jobs, wanted, suite, execute), strict=True):
            results[at].append(result)

    suite_key = suite and command_key(suite, root)
    if suite and any(job.tracked.tests for job in jobs):
        # It may well be a promise's own command, and must not run again for that.
        wanted = [(at, suite) for at, job in enumerate(jobs) if job.tracked.tests]
        for at, job in enumerate(jobs):
            checks = [] if job.tracked.has_lost_its_tests else job.tracked.checks
            wanted += [(at, check) for check in checks if command_key(check, root) == suite_key]
        run(wanted)
    else:
        suite_key = None
    by_command: dict[tuple[object, ...], list[tuple[int, Check]]] = {}
    for at, job in enumerate(jobs):
        has_passed = _has_passed(results[at])
        if not has_passed or not all(map(job.counts_tests, job.tracked.checks)):
            for check in (check for check in job.checks() if not (has_passed and job.counts_tests(check))):
                by_command.setdefault(command_key(check, root), []).append((at, check))
    for key, wanted in by_command.items():
        if key != suite_key:
            run(wanted)
    return [_settled(each, suite) for each in results]


def _has_passed(results: list[Result]) -> bool:
    return any(each.verdict == PASSED and each.outcome and each.outcome.cases for each in results)


def _run(jobs: Sequence[Job], wanted: list[tuple[int, Check]], suite: Check | None, execute: Execute) -> list[Result]:
    by_tests = [check is suite or jobs[at].counts_tests(check) for at, check in wanted]
    tests = {test_named(test.id) for at, _check in wanted for test in jobs[at].tracked.tests}
    distinct = {_demands(check): check for _at, check in wanted}
    outcomes = dict(zip(distinct, execute(list(distinct.values()), tests if all(by_tests) else None), strict=True))
    cases = CaseIndex(next(iter(outcomes.values())).cases)
    results = []
    for (at, check), is_by_tests in zip(wanted, by_tests, strict=True):
        outcome = outcomes[_demands(check)]._replace(check=check)
        if is_by_tests and (cases.all or check is suite):
            results.append(_by_its_tests(jobs[at].tracked, outcome, cases))
        else:
            results.append(_by_the_command(outcome, cases, is_by_tests))
    return results


def _demands(check: Check) -> tuple[object, ...]:
    return *check["expect"], check["timeout"]


def _by_its_tests(tracked: Tracked, outcome: Outcome, cases: CaseIndex) -> Result:
    failures: dict[TestId, str] = {}
    passed = 0
    for test in tracked.tests:
        own = cases.of(test_named(test.id)) or cases.load_failures(test_named(test.id))
        failures |= {
            case.test if case.test.name else test_named(test.id): case.cause for case in own if case.outcome == FAILED
        }
        passed += any(case.outcome == PASSED for case in own)
    if failures:
        return Result(BROKEN, outcome, failures)
    return Result(PASSED if passed else NOT_RUN, outcome)


def _by_the_command(outcome: Outcome, cases: CaseIndex, has_tests: bool) -> Result:
    problem = outcome.result["problem"]
    if has_tests and problem in ("no-tests", "all-skipped"):
        return Result(NOT_RUN, outcome)
    failures = {case.test: case.cause for case in cases.all if case.outcome == FAILED and case.test.name}
    return Result(BROKEN, outcome, failures) if problem else Result(PASSED, outcome)


def _settled(results: list[Result], suite: Check | None) -> Result:
    """A promise's own command knows better than the suite, which may lack its settings."""
    ran = [each for each in results if each.verdict != NOT_RUN]
    own = [each for each in ran if each.outcome and each.outcome.check is not suite]
    of_tests = [each for each in own if each.outcome and each.outcome.cases]
    counted = own if of_tests else ran
    broken = [each for each in counted if each.verdict == BROKEN]
    return (broken or counted or results or [Result(NOT_RUN)])[0]
