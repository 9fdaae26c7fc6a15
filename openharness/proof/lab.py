"""Runs a command on one version of the files after another, in a sandbox and within a budget."""

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from math import ceil, inf
from pathlib import Path
from typing import NamedTuple

from openharness.evidence.runner import Outcome, Runner
from openharness.model.checks import POLICY_TIMEOUT, Check
from openharness.model.findings import Refusal
from openharness.model.watcher import Watcher
from openharness.proof.inquiry import Untried
from openharness.proof.work import Version
from openharness.repo.sandbox import Sandbox
from openharness.runners.base import Request
from openharness.runners.cases import FAILED, PASSED, Case, TestId

MIN_HANG_SECONDS, HANG_FACTOR, COLD_BUILD_SECONDS = 3, 3, 200
MAX_RESUMPTIONS = 10
WHOLE_COMMAND = TestId("", "")  # Stands for a command that names no tests.


class _Enough(Exception):
    pass


class Trial(NamedTuple):
    outcome: Outcome
    cases: dict[TestId, Case]

    @property
    def has_hung(self) -> bool:
        return self.outcome.result["problem"] == "timeout"

    def having(self, outcome: str) -> set[TestId]:
        return {test for test, case in self.cases.items() if case.outcome == outcome and test.name}

    @property
    def passed(self) -> set[TestId]:
        """The tests that passed, with `WHOLE_COMMAND` if that did."""
        return self.having(PASSED) | (set() if self.outcome.result["problem"] else {WHOLE_COMMAND})

    @property
    def load_failure(self) -> Case | None:
        return next((case for case in self.cases.values() if case.outcome == FAILED and not case.test.name), None)

    def cause(self, test: TestId | None = None) -> str:
        """Returns why a test failed or did not run, or else why the command did."""
        own = [self.cases.get(test), self.cases.get(TestId(test.file, ""))] if test else []
        for case in (*own, self.load_failure):
            if case and case.cause:
                return case.cause
        lines = [line for line in self.outcome.output.split("\n") if line.strip()]
        errors = [line for line in lines if "error" in line.lower()]
        if errors:
            return errors[0]
        if test and test.name and test not in self.cases and not self.outcome.result["exit_code"]:
            return f"{test.name} did not run"
        return lines[-1] if lines else ""


def by_test(cases: Sequence[Case]) -> dict[TestId, Case]:
    """Of two tests with one name, a failure is what counts, and then a pass."""
    rank = {FAILED: 2, PASSED: 1}
    return {case.test: case for case in sorted(cases, key=lambda case: rank.get(case.outcome, 0))}


def as_trial(outcome: Outcome) -> Trial:
    return Trial(outcome, by_test(outcome.cases))


def passed_in(outcome: Outcome) -> set[TestId]:
    return as_trial(outcome).having(PASSED)


class Lab(Watcher):
    def __init__(
        self, open_sandbox: Callable[[Callable[[], None]], Sandbox], root: str, watcher: Watcher, budget: float
    ) -> None:
        """`open_sandbox` is given a function to call as it works, and is not called until an experiment needs it."""
        self._open_sandbox, self._root, self._watcher = open_sandbox, root, watcher
        self._sandbox: Sandbox | None = None
        self._budget, self._started = budget, time.monotonic()
        self._deadline = self._started + budget
        self._doing = ""
        self._is_enough: Callable[[], bool] = bool
        self._longest: dict[str, float] = {}
        self.withheld: Version = {}  # Laid under every version.
        self.setup: Sequence[Check] = ()  # Run after each change of the files.
        self.cannot_select: set[str] = set()  # The digests of commands that work only when all their tests run.

    def allow(self, seconds: float) -> None:
        """Starts a new budget."""
        self._budget, self._deadline = seconds, time.monotonic() + seconds

    @property
    def sandbox(self) -> Sandbox:
        if self._sandbox is None:
            self._require_time()
            self._doing = "making a private copy"
            try:
                self._sandbox = self._open_sandbox(self._while_copying)
            except (OSError, Refusal) as error:
                raise Untried("no-copy", cause=getattr(error, "strerror", None) or error) from None
            finally:
                self._watcher.idle()
        return self._sandbox

    def _while_copying(self) -> None:
        self._require_time()
        self.running("", 0)

    def _require_time(self) -> None:
        if time.monotonic() >= self._deadline:
            raise Untried("no-time", seconds=f"{self._budget:g}")

    def running(self, label: str, seconds: float) -> None:
        self._watcher.running(
            " ".join(["the proof:", self._doing, *label.split()[:1]]), time.monotonic() - self._started
        )
        if self._is_enough():
            raise _Enough

    def idle(self) -> None:
        self._watcher.idle()

    def run(
        self, doing: str, version: Version, run: Outcome, only: Collection[TestId] | None = None, *,
        may_hang: bool = False, as_it_is: bool = False,
    ) -> Trial:  # fmt: skip
        """Runs the command of an earlier run. With `may_hang`, running far longer than that did is an outcome."""
        runner = self._prepare(doing, version)
        digest = run.result["digest"]
        request = Request(
            None if digest in self.cannot_select else only, keep_going=True, tests_only=bool(run.cases) and not as_it_is
        )
        limit = min(run.check["timeout"], self._hang_limit(run) if may_hang else inf)
        outcome = self._execute(runner, run.check, request, limit)
        if outcome.result["problem"] == "timeout" and not may_hang:
            raise Untried("too-slow", check=run.check["id"])
        if not may_hang:
            self._longest[digest] = max(self._longest.get(digest, 0), outcome.seconds)
        return as_trial(outcome)

    def _hang_limit(self, run: Outcome) -> float:
        # Until it has run here, a command may first have to build everything.
        usual = self._longest.get(run.result["digest"], COLD_BUILD_SECONDS)
        return MIN_HANG_SECONDS + HANG_FACTOR * max(usual, run.seconds)

    def run_each(
        self,
        doing: str,
        version: Version,
        run: Outcome,
        tests: set[TestId],
        *,
        is_all: bool = False,
        may_hang: bool = False,
    ) -> Trial:
        """Like `run`, and goes on with the tests that a crash in an earlier one kept from running."""
        trial = self.run(doing, version, run, None if is_all else tests, may_hang=may_hang)
        cases, waiting = trial.cases, tests
        for _ in range(MAX_RESUMPTIONS):
            ran = {test.function for test in cases}
            left = {test for test in waiting if test.function not in ran}
            if not left or left == waiting or not trial.having(FAILED) or trial.load_failure or trial.has_hung:
                break
            trial, waiting = self.run(doing, version, run, left, may_hang=may_hang), left
            cases = trial.cases | cases
        return Trial(trial.outcome, cases)

    def run_checks(
        self, doing: str, version: Version, checks: Sequence[Check], only: Collection[TestId] | None
    ) -> list[Outcome]:
        """Runs checks that share a command which has not run before."""
        runner = self._prepare(doing, version)
        left = ceil(min(self._deadline - time.monotonic(), POLICY_TIMEOUT))
        bounded = [check | {"timeout": min(check["timeout"], max(left, 1))} for check in checks]
        outcomes = runner.run_all(bounded, Request(only, keep_going=True, tests_only=only is not None))
        self._require_time()
        return outcomes

    def run_until(self, is_enough: Callable[[], bool], doing: str, version: Version, run: Outcome) -> Trial | None:
        """Returns None if the run was ended early."""
        self._is_enough = is_enough
        try:
            with suppress(_Enough):
                return self.run(doing, version, run)
            return None
        finally:
            self._is_enough = bool

    def _prepare(self, doing: str, version: Version) -> Runner:
        sandbox = self.sandbox
        self._require_time()
        self._doing = doing
        try:
            has_changed = sandbox.show({**self.withheld, **version})
        except (OSError, Refusal) as error:
            raise Untried("no-copy", cause=getattr(error, "strerror", None) or error) from None
        runner = runner_in(sandbox, self._root, sandbox.scratch, self)
        if has_changed and self.setup:
            for step in self.setup:
                if self._execute(runner, step, Request(), step["timeout"]).result["exit_code"] != 0:
                    raise Untried("no-setup", command=step["title"])
            sandbox.keep_what_runs_made()
        return runner

    def _execute(self, runner: Runner, check: Check, request: Request, limit: float) -> Outcome:
        left = self._deadline - time.monotonic()
        outcome = runner.run(check, request, max(0.01, min(limit, left)))
        if outcome.result["problem"] == "timeout" and left < limit:
            raise Untried("no-time", seconds=f"{self._budget:g}")
        return outcome


def runner_in(sandbox: Sandbox, root: str, logs: Path | str, watcher: Watcher) -> Runner:
    return Runner(str(sandbox.top), root, sandbox.environment, str(logs), watcher, sandbox.translate)
