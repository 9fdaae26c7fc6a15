"""Question 3, for the archive: which promises do the failing tests stand for, and are the others kept?"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from openharness.evidence.runner import Outcome
from openharness.model.checks import Check, is_repeatable
from openharness.model.promises import CHANGED, LOST, NO_TEST, STANDING, PromisedTest
from openharness.model.receipt import Entry
from openharness.promises.definitions import Found, moved_id
from openharness.promises.overlap import Edits, Versions
from openharness.promises.running import BROKEN, Job, Result, command_key, run_promises
from openharness.promises.specification import Promise
from openharness.promises.states import Tracked, Tracker, followed_key
from openharness.proof.work import Version, Work
from openharness.runners.cases import FAILED, PASSED, SKIPPED, Case, TestId
from openharness.runners.names import CaseIndex, test_named
from openharness.syntax.digests import only_gained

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
        self.tracker, self._work, self._blob, self._own, self._recent = tracker, work, blob, own, recent
        self._old_cases: list[Case] = []
        self._suite = CaseIndex(suite_cases)

    @cached_property
    def _before(self) -> Tracker:
        now = self.tracker
        read = [file for file in self._work.files.values() if file.old is not None or not file.before]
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
        return Edits(self._work.files, self._versions, self._blob, self.tracker.past.memo)

    def _versions(self, path: str) -> Versions | None:
        file = self._work.files[path]
        old = file.old or (self._blob(file.before.entry) if file.before else b"")
        new = self.tracker.definitions.content(path) if file.exists else b""
        return None if old is None or new is None else (old, new)

    def note_old_tests(self, cases: Iterable[Case]) -> None:
        """Takes the outcomes of tests that ran in their old form on the new code."""
        self._old_cases += cases

    def has_run_in_its_old_form(self, test: TestId) -> bool:
        return any(case.test == test for case in self._old_cases)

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
        cases, old_cases = CaseIndex([case for run in runs for case in run.cases]), CaseIndex(self._old_cases)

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

        old_tests, jobs = self._work.with_old_tests(), list(map(self._job, promises))
        for _attempt in range(2):
            ran = run("with the old tests,", old_tests, jobs)
            outcomes = {result.outcome.log: result.outcome for _job, result in ran if result.outcome}
            self.note_old_tests(case for outcome in outcomes.values() for case in outcome.cases)
            results = {job.tracked.promise.key: result for job, result in ran}
            jobs = [job for job, result in ran if result.verdict == BROKEN]
        before = run("at the base,", self._work.at_the_base(), jobs)
        kept_before = [job.tracked.promise for job, result in before if result.verdict == PASSED]
        return [broken for promise in kept_before for broken in self._breaks(promise, results[promise.key])]

    def _job(self, tracked: Tracked) -> Job:
        restored = self._work.with_old_tests()
        return Job(tracked, lambda: list(filter(is_repeatable, self.tracker.runnable_checks(tracked, restored))))

    def _breaks(self, promise: Promise, result: Result) -> list[Broken]:
        if not result.failures:
            return [Broken(promise, None, result.outcome.check["command"] if result.outcome else "")]
        claimed = self.claim(result.failures, may_end=True)
        return [Broken(promise, test, cause) for test, cause in result.failures.items() if test not in claimed.declared]

    def edited_tests(self) -> list[tuple[Promise, Found, Found]]:
        """Returns each test of a promise that the change edits, moves or removes, as it was and as it is."""
        edited = []
        for tracked in self.in_force:
            requirement = tracked.promise.requirement
            unlinked = {test[0] for test in requirement["unlinked"]} - {test[0] for test in requirement["tests"]}
            for was in tracked.found:
                if was.state == STANDING and was.test.path in self._work.files and was.recorded not in unlinked:
                    now = self._follow(was.test)
                    edited += [(tracked.promise, was, now)] if (now.state, now.test) != (STANDING, was.test) else []
        return edited

    def _follow(self, test: PromisedTest) -> Found:
        now = self.tracker.definitions.follow([test])
        ran = test_named(now.test.id)
        if "*" in test.name and self._suite.has_file(ran.file) and not self._suite.of(ran):
            return now._replace(state=LOST)  # Its row was taken out of a table.
        successor = self._extended(test) if now.state == LOST else None
        return self.tracker.definitions.follow([successor])._replace(state=CHANGED) if successor else now

    def _extended(self, test: PromisedTest) -> PromisedTest | None:
        """Returns the new test that has every line of this one, under another name."""
        source = self._work.syntax[test.path].old if test.path in self._work.syntax else None
        if not source or test.name not in source.tests:
            return None
        lines = {line.strip() for line in source.tests[test.name].node.text().split("\n")[1:]}
        for change in self._work.test_syntax if any(any(map(str.isalnum, line)) for line in lines) else ():
            for new in change.new_tests:
                digest = self.tracker.definitions.digests(change.path).get(new.written_name)
                if digest and lines <= {line.strip() for line in new.node.text().split("\n")}:
                    name = new.written_name
                    return PromisedTest(moved_id(test, change.path, name), change.path, name, digest)
        return None

    def may_be_weaker(self, was: PromisedTest, now: PromisedTest) -> bool:
        old, new = self._work.syntax.get(was.path), self._work.syntax.get(now.path)
        return not (old and new and only_gained(old.old, was.name, new.new, now.name))

    def is_released(self, was: Found) -> bool:
        """Whether a shared test has turned out to be for another requirement of its task, which ends here."""
        return bool(self.claim({test_named(was.test.id): ""}, may_end=True).declared)

    def followed(self) -> dict[str, list[str]]:
        """Returns the new form of each test that only moved, or whose old form passes on the new code."""
        old_cases = CaseIndex(self._old_cases)
        vouched = {}
        for promise, was, now in self.edited_tests():
            outcomes = {case.outcome for case in old_cases.of(test_named(was.test.id))}
            if now.state == STANDING or (now.state != LOST and outcomes - {SKIPPED} == {PASSED}):
                vouched[followed_key(promise, was.recorded)] = list(now.test)
            elif self.is_released(was):
                vouched[followed_key(promise, was.recorded)] = list(NO_TEST)
        return vouched


def _is_ended(promise: Promise, sharing: list[Promise]) -> bool:
    """Where nothing says which requirement of a task a test is for, ending one of them accounts for it."""
    if promise.requirement["is_shared"]:
        return any(other.ends and other.task is promise.task for other in sharing)
    return bool(promise.ends)
