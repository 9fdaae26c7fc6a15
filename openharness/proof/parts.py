"""For a task that its parts have carried out: do their tests pass together?"""

from functools import partial

from openharness.model.checks import execution_digest, is_repeatable
from openharness.model.receipt import REVIEWED
from openharness.promises.running import BROKEN, Job, Result, run_promises
from openharness.promises.specification import Promise
from openharness.promises.states import Tracked
from openharness.proof.inquiry import Answers, Inquiry, Untried, quoted
from openharness.proof.lab import Lab
from openharness.proof.requirements import MAX_TESTS_KEPT
from openharness.runners.cases import PASSED
from openharness.runners.names import CaseIndex, test_named


def require_no_change(inquiry: Inquiry, answers: Answers) -> None:
    work = inquiry.work
    if changed := [file.path for file in (*work.behaviour, *work.tests)]:
        answers.remark("parent-has-changes", changed[0], files=answers.named(changed))


def ask(inquiry: Inquiry, lab: Lab, answers: Answers) -> None:
    tracker, package = inquiry.guard.tracker, inquiry.package
    by_requirement: dict[str, list[Tracked]] = {}
    for item in package.requirements:
        promises = tracker.specification.promises_below(package.info.id, item["text"])
        by_requirement[item["id"]] = [tracker.track(each) for each in promises if not each.ends]
        with answers.noting_untried("parts"):
            _require_one_in_force(promises)
    results = _run(inquiry, lab, [each for group in by_requirement.values() for each in group])
    for name, group in by_requirement.items():
        failed = [each.promise for each in group if results[each.promise.key].verdict != PASSED]
        for promise in failed:
            _refuse(inquiry, answers, name, promise, results[promise.key])
        if group and not failed:
            tests = sorted({test.id for each in group for test in each.tests})[:MAX_TESTS_KEPT]
            answers.requirements[name] = {"proof": group[-1].promise.requirement["proof"], "tests": tests}


def _require_one_in_force(promises: list[Promise]) -> None:
    if promises and all(each.ends for each in promises):
        raise Untried("part-ended", promise=promises[-1].id, successor=promises[-1].ends[0].name)


def _run(inquiry: Inquiry, lab: Lab, promises: list[Tracked]) -> dict[str, Result]:
    """Runs only what the task's own checks have not just shown to pass."""
    tracker = inquiry.guard.tracker
    cases = CaseIndex([case for outcome in inquiry.outcomes for case in outcome.cases])
    ran = {outcome.result["digest"] for outcome in inquiry.outcomes}

    def has_passed(tracked: Tracked) -> bool:
        if tracked.found:
            outcomes = [{case.outcome for case in cases.of(test_named(test.id))} for test in tracked.tests]
            return bool(outcomes) and all(each == {PASSED} for each in outcomes)
        is_reviewed = tracked.promise.requirement["proof"] == REVIEWED
        return is_reviewed or all(
            execution_digest(check) in ran or not is_repeatable(check) for check in tracked.checks
        )

    def runnable(tracked: Tracked) -> Job:
        return Job(tracked, lambda: list(filter(is_repeatable, tracker.runnable_checks(tracked))))

    jobs = [runnable(each) for each in promises if not has_passed(each)]
    ran_here = run_promises(jobs, inquiry.policy_suite, tracker.past.root, partial(lab.run_checks, "the parts,", {}))
    results = {each.promise.key: Result(PASSED) for each in promises}
    return results | {job.tracked.promise.key: result for job, result in zip(jobs, ran_here, strict=True)}


def _refuse(inquiry: Inquiry, answers: Answers, own: str, promise: Promise, result: Result) -> None:
    """`own` is the parent's requirement."""
    values = promise.words | {"own": own}
    if result.verdict == BROKEN and result.outcome:
        test = answers.named(sorted(test.name for test in result.failures) or [result.outcome.check["command"]])
        cause = next(iter(result.failures.values()), result.outcome.output.rpartition("\n")[2])
        answers.remark("part-failing", inquiry.plan_path, None, test=test, cause=quoted(cause), **values)
    else:
        answers.remark("part-untested", inquiry.plan_path, None, **values)
