"""Question 3, for the archive: which promises do the failing tests stand for, and are the others kept?"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from openharness.evidence.runner import Outcome
from openharness.model.checks import Check, is_repeatable
from openharness.model.promises import PromisedTest
from openharness.model.receipt import Entry
from openharness.promises.overlap import Edits, Versions
from openharness.promises.running import BROKEN, Job, Result, command_key, run_promises
from openharness.promises.specification import Promise
from openharness.promises.states import Tracked, Tracker
from openharness.proof.work import Version, Work
from openharness.runners.cases import FAILED, PASSED, SKIPPED, Case, TestId
from openharness.runners.names import CaseIndex, test_named

# Runs checks on a version of the files. The first argument says which, for the status line.
RunChecks = Callable[[str, Version, Sequence[Check], Collection[TestId] | None], list[Outcome]]


class Broken(NamedTuple):
    promise: Promise
    test: TestId | None  # None where a command failed, and named no test.
    cause: str


class Claimed(NamedTuple):
    broken: list[Broken]
    declared: dict[TestId, str]  # The failures of promises that the change ends.
    others: dict[TestId, str]


class Guard:
    """The earlier promises, with their tests as they were before one change."""

    def __init__(
        self, tracker: Tracker, work: Work, blob: Callable[[Entry], bytes | None], *,
        own: str | None, recent: Collection[str], suite_cases: Sequence[Case] = (),
    ) -> None:  # fmt: skip
        """`recent` has the ids of the tasks whose packages have changed since the base, and `own` is among them."""
        self.tracker, self.work, self._blob, self._own, self._recent = tracker, work, blob, own, recent
        self.old_cases: list[Case] = []
        self.suite_cases = CaseIndex(suite_cases)

    @cached_property
    def _before(self) -> Tracker:
        now = self.tracker
        read = [file for file in self.work.files.values() if file.old is not None or not file.before]
        definitions = now.definitions.with_contents({file.path: file.old for file in read})
        return Tracker(now.specification, definitions, now.past, now.top)

    @cached_property
    def _all(self) -> list[Tracked]:
        tracked = []
        for promise in self.tracker.specification.all:
            ended_before = promise.ends and not any(end.task["id"] in self._recent for end in promise.ends)
            if promise.task["id"] != self._own and not ended_before:
                # Linking a promise to another test must not let the same change break the first.
                tracked.append(self._before.track(promise, with_unlinked=promise.task["id"] in self._recent))
        return tracked

    @property
    def in_force(self) -> list[Tracked]:
        return [each for each in self._all if not each.promise.ends]

    @property
    def key(self) -> object:
        """All that the answers depend on."""
        return [(each.promise.key, bool(each.promise.ends), each.found, each.missing) for each in self._all]

    @cached_property
    def edits(self) -> Edits:
        return Edits(self.work.files, self._versions, self._blob, self.tracker.past.memo)

    def _versions(self, path: str) -> Versions | None:
        file = self.work.files[path]
        old = file.old or (self._blob(file.before.entry) if file.before else b"")
        new = self.tracker.definitions.content(path) if file.exists else b""
        return None if old is None or new is None else (old, new)

    def note_old_tests(self, cases: Iterable[Case]) -> None:
        """Takes the outcomes of tests that ran in their old form on the new code."""
        self.old_cases += cases

    def has_run_in_its_old_form(self, test: TestId) -> bool:
        return any(case.test == test for case in self.old_cases)

    def claim(self, failures: Mapping[TestId, str], *, may_end: bool) -> Claimed:
        """Sorts failures by the promises that their tests stand for."""
        failing = CaseIndex([Case(test, FAILED) for test in failures])
        owners: dict[TestId, list[Promise]] = {}
        for tracked in self._all if failures else ():
            for case in (case for test in tracked.tests for case in failing.of(test_named(test.id))):
                owners.setdefault(case.test, []).append(tracked.promise)
        claimed = Claimed([], {}, {})
        for test, cause in sorted(failures.items()):
            promises = owners.get(test, [])
            standing = [each for each in promises if not _is_ended(each, promises)]
            claimed.broken.extend(Broken(promise, test, cause) for promise in standing)
            if not standing:
                (claimed.declared if promises and may_end else claimed.others)[test] = cause
        return claimed

    def near(self) -> list[Tracked]:
        """Returns the promises whose tests or code the change edits."""
        return [each for each in self.in_force if self.edits.edits_a_test(each) or self.edits.edits_the_code(each)]

    def not_yet_asked(self, runs: Sequence[Outcome]) -> list[Tracked]:
        """Returns those of them that neither these runs nor the old tests have answered for."""
        root = self.tracker.past.root
        commands = {command_key(run.check, root) for run in runs}
        cases, old_cases = CaseIndex([case for run in runs for case in run.cases]), CaseIndex(self.old_cases)

        def is_answered(test: PromisedTest, has_run: bool) -> bool:
            if old_cases.of(test_named(test.id)) or old_cases.load_failures(test_named(test.id)):
                return True
            if test.digest and self.edits.edits(test):
                return False
            return has_run or any(case.outcome != SKIPPED for case in cases.of(test_named(test.id)))

        waiting = []
        for tracked in self.near():
            has_run = all(command_key(check, root) in commands and not check["expect"] for check in tracked.checks)
            answers = [is_answered(test, has_run) for test in tracked.tests] or [has_run]
            if not all(answers):
                waiting.append(tracked)
        return waiting

    def broken_among(self, promises: list[Tracked], suite: Check | None, run_checks: RunChecks) -> list[Broken]:
        """Runs their tests as they were. A promise is broken if those fail twice, and passed at the base."""

        def run(doing: str, version: Version, jobs: list[Job]) -> list[tuple[Job, Result]]:
            results = run_promises(jobs, suite, self.tracker.past.root, partial(run_checks, doing, version))
            return list(zip(jobs, results, strict=True))

        old_tests, jobs = self.work.with_old_tests(), list(map(self._job, promises))
        for _attempt in range(2):
            ran = run("with the old tests,", old_tests, jobs)
            outcomes = {result.outcome.log: result.outcome for _job, result in ran if result.outcome}
            self.note_old_tests(case for outcome in outcomes.values() for case in outcome.cases)
            results = {job.tracked.promise.key: result for job, result in ran}
            jobs = [job for job, result in ran if result.verdict == BROKEN]
        before = run("at the base,", self.work.at_the_base(), jobs)
        kept_before = [job.tracked.promise for job, result in before if result.verdict == PASSED]
        return [broken for promise in kept_before for broken in self._breaks(promise, results[promise.key])]

    def _job(self, tracked: Tracked) -> Job:
        restored = self.work.with_old_tests()
        return Job(tracked, lambda: list(filter(is_repeatable, self.tracker.runnable_checks(tracked, restored))))

    def _breaks(self, promise: Promise, result: Result) -> list[Broken]:
        if not result.failures:
            return [Broken(promise, None, result.outcome.check["command"] if result.outcome else "")]
        claimed = self.claim(result.failures, may_end=True)
        return [Broken(promise, test, cause) for test, cause in result.failures.items() if test not in claimed.declared]


def _is_ended(promise: Promise, sharing: list[Promise]) -> bool:
    """Where nothing says which requirement of a task a test is for, ending one of them accounts for it."""
    if promise.requirement["is_shared"]:
        return any(other.ends and other.task is promise.task for other in sharing)
    return bool(promise.ends)
