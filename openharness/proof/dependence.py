"""Question 2, for one command: which of its tests fail without the change?

A test that cannot even start without the change's names shows nothing yet. It runs again on code that has those
names and behaves as before, and must fail there.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from openharness.evidence.runner import Outcome
from openharness.proof.causes import (
    Failures,
    about_a_new_name,
    failures_in,
    is_about_any_name,
    is_not_for_an_empty_function,
)
from openharness.proof.control import Control, note_flaky
from openharness.proof.inquiry import Answers, Inquiry
from openharness.proof.lab import WHOLE_COMMAND, Lab, Trial
from openharness.proof.selection import changed_tests, widening
from openharness.proof.work import Version
from openharness.runners.cases import FAILED, TestId

_DOING = "without the change,"
QUICK_SECONDS = 0.25  # A failure that takes no longer is repeated twice, and any other once.


@dataclass
class Dependence:
    """A command that names no tests is one test here, `WHOLE_COMMAND`."""

    failing: set[TestId] = field(default_factory=set)  # By a failure of their own.
    fail_at_the_base: set[TestId] = field(default_factory=set)  # Those of them that needed no new name.
    weak: dict[TestId, str] = field(default_factory=dict)  # They fail only for something missing, which is given.
    blind: set[TestId] = field(default_factory=set)  # They need a new name, and pass when it does nothing.
    unusable: set[TestId] = field(default_factory=set)  # They do not pass in the copy.
    counted: int = 0  # How many tests failed, by a runner that gives only numbers.

    @property
    def tests(self) -> set[TestId]:
        return {*self.failing, *self.weak, *self.blind}


class Experiments:
    def __init__(self, inquiry: Inquiry, lab: Lab, control: Control, answers: Answers, run: Outcome) -> None:
        self._inquiry, self._lab, self._control, self._answers, self._run = inquiry, lab, control, answers, run
        self._work, self._found = inquiry.work, Dependence()

    def search(self, linked: set[TestId], unlinked_requirements: int) -> Dependence:
        """Runs the linked tests, and others until there is a failing one for each requirement that has no link."""
        if not unlinked_requirements:
            if linked:
                self._try(linked, is_all=False)
            return self._found
        for tests, is_all in widening(self._inquiry, self._run, linked):
            self._try(tests or {WHOLE_COMMAND}, is_all=is_all)
            if len({test.function for test in self._found.tests - linked}) >= unlinked_requirements:
                break
        return self._found

    def _try(self, tests: set[TestId], *, is_all: bool) -> None:
        # Of a whole suite, only the tests that fail need be run with the change.
        if not is_all or WHOLE_COMMAND in tests:
            tests = self._usable(tests)
        version = self._work.without_the_change()
        trial = self._trial(version, tests, is_all=is_all)
        own, missing = self._failures_at_the_base(trial, tests, is_all=is_all)
        if not own and not missing:
            return
        own = self._confirmed(version, own, trial)
        usable = self._usable(own | missing) if own or missing else set()
        self._found.failing |= own & usable
        self._found.fail_at_the_base |= own & usable
        if missing & usable:
            still_missing = self._try_with_names(missing & usable)
            self._found.weak |= {test: trial.cause(test) for test in still_missing}

    def _usable(self, tests: set[TestId]) -> set[TestId]:
        passing = self._control.passing(self._run, tests)
        self._found.unusable |= tests - passing
        return passing

    def _failures_at_the_base(self, trial: Trial, tests: set[TestId], *, is_all: bool) -> Failures:
        work = self._work
        own, missing = failures_in(trial, tests, about_a_new_name(work))
        if WHOLE_COMMAND in own and work.adds_a_script:
            return Failures(set(), own)
        if own:
            return Failures(own, missing)
        # Examples in documentation went out with the change, and come back with its names.
        documented = {change.path for change in work.sources if change.examples}
        missing |= {test for test in changed_tests(self._inquiry, tests) if test.file in documented}
        if is_all and not missing and not trial.having(FAILED) and not trial.load_failure:
            # The command may do more than run its tests.
            own = failures_in(trial, {WHOLE_COMMAND}, is_about_any_name).own
        return Failures(own, missing)

    def _try_with_names(self, tests: set[TestId]) -> set[TestId]:
        """Returns the tests that still show nothing but that a name is new."""
        as_before, emptied = self._work.with_names_only(), self._work.with_nothing_done()
        missing, passing = tests, set[TestId]()
        if as_before or (WHOLE_COMMAND in tests and not emptied):
            own, missing = self._try_version(as_before, tests, is_about_any_name, tests)
            passing = tests - own - missing
        # Beside a test that fails on its own, those that pass may well be guards.
        if self._found.failing or (WHOLE_COMMAND in passing and not emptied):
            return missing
        if not emptied:
            return missing | passing
        own, still_missing = self._try_version(emptied, missing | passing, is_not_for_an_empty_function, missing)
        is_entered = WHOLE_COMMAND in tests or any(target.function for target in self._control.entered)
        self._found.blind |= (missing | passing) - own - still_missing if is_entered else set()
        return tests - self._found.failing - self._found.blind

    def _try_version(
        self, version: Version, tests: set[TestId], is_missing: Callable[[str], bool], may_prove: set[TestId]
    ) -> Failures:
        trial = self._trial(version, tests)
        failures = failures_in(trial, tests, is_missing)
        self._found.failing |= self._confirmed(version, failures.own & may_prove, trial)
        return failures

    def _trial(self, version: Version, tests: set[TestId], *, is_all: bool = False) -> Trial:
        if WHOLE_COMMAND in tests:
            return self._lab.run(_DOING, version, self._run, may_hang=True)
        return self._lab.run_each(_DOING, version, self._run, tests, is_all=is_all, may_hang=True)

    def _confirmed(self, version: Version, failed: set[TestId], first: Trial) -> set[TestId]:
        """Returns the failures that happen again. The others are flakes."""
        counts = first.outcome.result["tests"]
        if WHOLE_COMMAND in failed and counts:
            self._found.counted = counts["failed"]
        if not failed or first.has_hung:
            return failed
        for _ in range(2 if first.outcome.seconds < QUICK_SECONDS else 1):
            if flaky := failed & self._trial(version, failed).passed:
                note_flaky(self._inquiry, self._answers, self._run, flaky)
                return failed - flaky
        return failed
