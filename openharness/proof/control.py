"""Runs tests in the sandbox with the change, which shows that they work there, and which changed code they enter."""

import os
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp

from openharness.evidence.runner import Outcome
from openharness.model.source_files import is_code
from openharness.proof.inquiry import Answers, Inquiry, Untried, quoted
from openharness.proof.lab import WHOLE_COMMAND, Lab, Trial
from openharness.proof.work import Version
from openharness.runners.cases import TestId
from openharness.syntax.rewriting import Target

_DOING = "with the change,"
_NOT_RECORDED = {"untracked": "code-untracked", "ignored": "code-ignored", "submodule": "code-in-submodule"}


class Control:
    def __init__(self, inquiry: Inquiry, lab: Lab, answers: Answers) -> None:
        self._inquiry, self._lab, self._answers = inquiry, lab, answers
        self._marks: str | None = None  # The folder in which each probe makes a file.
        self._probed: Version = {}
        # Both by the command's digest.
        self._passed: dict[str, set[TestId]] = defaultdict(set)
        self._tried: dict[str, set[TestId]] = defaultdict(set)
        self._failed_in: dict[TestId, Trial] = {}
        self.can_see = True  # False once the probes have turned out to break the tests, or to leave no mark.

    @property
    def entered(self) -> set[Target]:
        targets = self._inquiry.work.targets
        return {targets[int(name)] for name in os.listdir(self._marks)} if self._marks else set()

    @property
    def _version(self) -> Version:
        if self._marks is None:
            self._marks = mkdtemp(dir=self._lab.sandbox.scratch)
            self._probed = self._inquiry.work.with_probes(Path(self._marks).as_posix())
        return self._probed if self.can_see else {}

    def passing(self, run: Outcome, tests: set[TestId]) -> set[TestId]:
        """Returns those of the tests that pass here. With no tests, it asks the same of the whole command."""
        tests, digest = tests or {WHOLE_COMMAND}, run.result["digest"]
        passed = self._passed[digest]
        if untried := tests - self._tried[digest]:
            trial = self._run(self._version, run, untried)
            # Tests that were chosen from a command say nothing of the whole of it.
            passed |= trial.passed if WHOLE_COMMAND in untried else trial.passed - {WHOLE_COMMAND}
            self._tried[digest] |= untried | passed
            if failed := untried - passed:
                self._failed_in |= dict.fromkeys(failed, trial)
                passed |= self._second_chances(run, failed, trial)
        if tests.isdisjoint(passed):
            raise self.why_not(run, min(tests))
        return tests & passed

    def why_not(self, run: Outcome, test: TestId) -> Untried:
        cause = self._failed_in[test].cause(test) if test in self._failed_in else ""
        return Untried("fails-in-copy", check=run.check["id"], cause=quoted(cause or test))

    def look(self, run: Outcome, tests: set[TestId], is_enough: Callable[[], bool]) -> None:
        """Runs all of a command's tests only to see what they enter, and no longer than that takes."""
        digest = run.result["digest"]
        if tests <= self._tried[digest]:
            return
        if trial := self._lab.run_until(is_enough, _DOING, self._version, run):
            self._passed[digest] |= trial.passed
            self._tried[digest] |= trial.passed
            self.passing(run, tests)

    def _run(self, version: Version, run: Outcome, tests: set[TestId]) -> Trial:
        return self._lab.run(_DOING, version, run, None if WHOLE_COMMAND in tests else tests)

    def _second_chances(self, run: Outcome, failed: set[TestId], first: Trial) -> set[TestId]:
        """Finds out why tests that passed in the checkout did not here, and returns those that can be used."""
        if flaky := failed & self._run(self._version, run, failed).passed:
            note_flaky(self._inquiry, self._answers, run, flaky)
            return set()
        for attempt in (self._without_probes, self._with_unrecorded_files, self._among_all_tests):
            if passed := attempt(run, failed, first):
                return passed
        return set()

    def _without_probes(self, run: Outcome, failed: set[TestId], _first: Trial) -> set[TestId]:
        passed = failed & self._run({}, run, failed).passed if self._version else set()
        if passed:
            self.can_see = False
        return passed

    def _with_unrecorded_files(self, run: Outcome, failed: set[TestId], first: Trial) -> set[TestId]:
        withheld, self._lab.withheld = self._lab.withheld, {}
        passed = failed & self._run(self._version, run, failed).passed if withheld else set()
        if not passed:
            self._lab.withheld = withheld
            return passed
        said = first.outcome.output + run.check["command"]
        named = [path for path in withheld if PurePosixPath(path).stem in said]
        paths = sorted(named or withheld, key=lambda path: not is_code(path))
        reason = self._inquiry.unrecorded[paths[0]].reason
        is_a_setting = reason == "ignored" and not is_code(paths[0])
        code = "needs-ignored-file" if is_a_setting else _NOT_RECORDED[reason]
        self._answers.remark(code, paths[0], files=self._answers.named(paths), check=run.check["id"])
        return passed

    def _among_all_tests(self, run: Outcome, failed: set[TestId], first: Trial) -> set[TestId]:
        """A test may need those before it, or a runner may not take our way of choosing."""
        if WHOLE_COMMAND in failed or first.passed - {WHOLE_COMMAND}:
            return set()
        passed = failed & self._run(self._version, run, {WHOLE_COMMAND}).passed
        if passed:
            self._lab.cannot_select.add(run.result["digest"])
        return passed


def note_flaky(inquiry: Inquiry, answers: Answers, run: Outcome, tests: set[TestId]) -> None:
    names = sorted(test.name or run.check["id"] for test in tests)
    answers.remark("test-flaky", min(tests).file or inquiry.plan_path, tests=answers.named(names))
