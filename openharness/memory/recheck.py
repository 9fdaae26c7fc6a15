"""`memory recheck`: the tests of earlier promises, run on the present code. It writes nothing to the archive."""

import os
import sys
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from functools import cache, partial
from pathlib import PurePosixPath
from typing import NamedTuple

from openharness.evidence.runner import Outcome, Runner
from openharness.gates.proof import problem_text
from openharness.memory.spec import in_places, likely_in
from openharness.model.checks import Check
from openharness.model.findings import Finding, finding
from openharness.model.layout import REQUIREMENTS, VERIFICATION
from openharness.model.package import Package
from openharness.model.promises import CHANGED, UNTESTED
from openharness.model.text import listed
from openharness.promises.running import BROKEN, NOT_RUN, Job, Result, run_promises
from openharness.promises.states import Tracked, Tracker
from openharness.proof.lab import runner_in
from openharness.proof.reach import loaded_elsewhere
from openharness.repo.sandbox import private_copy
from openharness.runners.base import Request
from openharness.runners.cases import PASSED, TestId
from openharness.tasks.run import new_logs_folder
from openharness.tasks.specification import read_specification, tracker_for
from openharness.tasks.workspace import Workspace


class Rechecked(NamedTuple):
    tracked: Tracked
    result: Result
    missing: list[str]  # The files that its commands name, and that are gone.

    @property
    def verdict(self) -> str:
        """A pass of edited tests says nothing of the promise."""
        is_other_tests = self.result.verdict == PASSED and self.tracked.found and self.tracked.state == CHANGED
        return CHANGED if is_other_tests else self.result.verdict


class Rechecking(NamedTuple):
    promises: list[Rechecked]
    commands: int
    findings: list[Finding]


def recheck(workspace: Workspace, places: Sequence[str] | None, changed: Sequence[str]) -> Rechecking:
    """With no `places`, every promise in force. `changed` has the paths of the present change."""
    choose = list if places is None else partial(likely_in, workspace, places)
    specification, findings = read_specification(workspace, _open_tasks_among(workspace, changed), choose)
    tracker = tracker_for(workspace, specification)
    tracked = [each for each in map(tracker.track, specification.in_force) if each.state != UNTESTED]
    if places is not None:
        tracked = in_places(workspace, tracked, places)
    findings += [item for each in tracked for item in _edited_checks(workspace, each)]
    jobs = [_job(tracker, each) for each in tracked if each.checks or each.tests]
    results, outcomes = _run(workspace, jobs, places or changed)
    done = [_rechecked(tracker, job, result) for job, result in zip(jobs, results, strict=True)]
    findings += _other_code_findings(outcomes, places or changed)
    findings += [_finding(workspace, each) for each in done if each.verdict != PASSED]
    return Rechecking(done, len({outcome.log for outcome in outcomes}), list(dict.fromkeys(findings)))


def _open_tasks_among(workspace: Workspace, changed: Sequence[str]) -> list[Package]:
    """Whoever is replacing a promise need not hear that it is broken."""
    places = {place for place in map(workspace.layout.locate, changed) if place and not place.archived}
    packages = filter(None, map(workspace.catalog.load_readable, sorted(places)))
    return [package for package in packages if not package.progress.is_verified]


def _edited_checks(workspace: Workspace, tracked: Tracked) -> list[Finding]:
    promise = tracked.promise
    path = promise.location(workspace.layout).path(VERIFICATION)
    edited = [name for name in promise.requirement["checks"] if name not in promise.task["checks"]]
    return [finding("recheck-edited", path, check=name) for name in edited]


def _job(tracker: Tracker, tracked: Tracked) -> Job:
    return Job(tracked, lambda: tracker.runnable_checks(tracked))


def _rechecked(tracker: Tracker, job: Job, result: Result) -> Rechecked:
    tracked = job.tracked
    checks = tracked.checks if result.verdict == NOT_RUN else []
    return Rechecked(
        tracked, result, [path for check in checks for path in tracker.missing_for(tracked.promise, check)]
    )


def _run(workspace: Workspace, jobs: list[Job], paths: Sequence[str]) -> tuple[list[Result], list[Outcome]]:
    """In a private copy, since an old check may rewrite files that someone is editing."""
    outcomes: list[Outcome] = []
    watched = {path.rpartition("/")[2] for path in paths if path.endswith(".py")}
    with ExitStack() as stack:

        @cache
        def runner() -> Runner:
            watcher = workspace.watcher
            copy = private_copy(workspace.git, workspace.root, lambda: watcher.running("making a private copy", 0))
            return runner_in(stack.enter_context(copy), workspace.root, new_logs_folder(workspace, "recheck"), watcher)

        def execute(checks: Sequence[Check], only: Collection[TestId] | None) -> list[Outcome]:
            ran = runner().run_all(checks, Request(only, keep_going=True, tests_only=only is not None, watched=watched))
            outcomes.extend(ran)
            return ran

        return run_promises(jobs, workspace.policy.suite, workspace.root, execute), outcomes


def _other_code_findings(outcomes: list[Outcome], paths: Sequence[str]) -> list[Finding]:
    """A pass says nothing of this tree if the checks loaded its modules from another."""
    modules = [
        path for path in paths if path.endswith(".py") and PurePosixPath(path).stem not in sys.stdlib_module_names
    ]
    found = loaded_elsewhere(outcomes, modules)
    if found is None or not os.path.isabs(found[1]):
        return []
    return [finding("recheck-elsewhere", found[0], location=found[1])]


def _finding(workspace: Workspace, each: Rechecked) -> Finding:
    promise, outcome = each.tracked.promise, each.result.outcome
    location, checks = promise.location(workspace.layout), each.tracked.checks
    values = promise.words
    path, line = location.path(VERIFICATION), checks[0]["line"] if checks else None
    if each.verdict == BROKEN and outcome:
        failing = listed(sorted({str(test.function) for test in each.result.failures}), 3)
        cause = f"{failing} fails" if failing else f"its check {problem_text(outcome.result)}"
        return finding("recheck-broken", path, line, cause=cause, **values)
    if each.verdict == CHANGED:
        return finding("recheck-changed", location.path(REQUIREMENTS), promise.requirement["line"], **values)
    gone = each.missing or [found.test.id for found in each.tracked.found]
    return finding("recheck-outdated", path, line, files=listed(gone), **values)
