"""Question 3: did anything stop working?"""

from collections.abc import Mapping

from openharness.evidence.runner import Outcome
from openharness.model.receipt import TASK_PLACEHOLDER
from openharness.proof.broken import note_weakened, report_broken
from openharness.proof.control import note_flaky
from openharness.proof.inquiry import Answers, Inquiry, Untried, quoted
from openharness.proof.lab import WHOLE_COMMAND, Lab, Trial, as_trial, passed_in
from openharness.proof.selection import data_names, tests_naming
from openharness.proof.work import ChangedFile, Version
from openharness.runners import registry
from openharness.runners.cases import FAILED, PASSED, SKIPPED, TestId
from openharness.runners.names import made_by
from openharness.syntax.changes import SourceChange

MAX_TESTS_NAMED = 5
_AT_THE_BASE, _OLD_TESTS = "at the base,", "with the old tests,"
_NO_REFACTOR = f'openharness task-package amend {TASK_PLACEHOLDER} --no-refactor --reason "<why>" && '


def ask_of_the_suite(inquiry: Inquiry, lab: Lab, answers: Answers) -> None:
    """Refuses a change that makes a test fail which passed at the base."""
    suite = inquiry.suite
    if suite is None:
        if inquiry.work.behaviour:
            answers.notes.append(answers.say("no-suite"))
        return
    now = as_trial(suite)
    problem = suite.result["problem"]
    if problem == "timeout":
        raise Untried("too-slow", check=suite.check["id"])
    if not problem:
        answers.notes.append(answers.say("suite-passed", command=quoted(suite.check["command"])))
    elif now.having(FAILED) or now.load_failure:
        _compare_tests(inquiry, lab, answers, now)
    else:
        _compare_whole_suite(inquiry, lab, answers, now)


def _compare_tests(inquiry: Inquiry, lab: Lab, answers: Answers, now: Trial) -> None:
    suite, failing = now.outcome, now.having(FAILED)
    version = inquiry.work.at_the_base()
    before = lab.run_each(_AT_THE_BASE, version, suite, failing, is_all=now.load_failure is not None, may_hang=True)
    broken = _stopped_passing(before, now)
    if broken:
        again = lab.run_each("with the change,", {}, suite, broken, may_hang=True)
        if flaky := broken & again.having(PASSED):
            note_flaky(inquiry, answers, suite, flaky)
        claimed = inquiry.guard.claim({test: now.cause(test) for test in broken - flaky}, may_end=False)
        report_broken(answers, claimed.broken, inquiry.plan_path)
        _report(answers, "test-broken", claimed.others, inquiry.plan_path)
    new = {test for test in failing if test not in before.cases and not before.load_failure}
    if new:
        answers.remark(
            "test-failing", min(new).file or inquiry.plan_path, tests=answers.named(sorted(test.name for test in new))
        )
    old = failing - broken - new
    if now.load_failure and not broken:
        old.add(now.load_failure.test)
    if old:
        names = answers.named(sorted(str(test) or suite.check["command"] for test in old))
        answers.notes.append(answers.say("failed-before", tests=names))


def _stopped_passing(before: Trial, now: Trial) -> set[TestId]:
    """A test that is missing counts only if something did not load."""
    passed = before.having(PASSED)
    failed_to_load = {case.test.file for case in now.cases.values() if case.outcome == FAILED and not case.test.name}

    def is_lost(test: TestId) -> bool:
        folders = {path.rpartition("/")[0] for path in failed_to_load if path.endswith(".go")}
        return test.file in failed_to_load or "" in failed_to_load or test.file.rpartition("/")[0] in folders

    return (passed & now.having(FAILED)) | {test for test in passed - now.cases.keys() if is_lost(test)}


def _compare_whole_suite(inquiry: Inquiry, lab: Lab, answers: Answers, now: Trial) -> None:
    suite = now.outcome
    before = lab.run(_AT_THE_BASE, inquiry.work.at_the_base(), suite, may_hang=True, as_it_is=True).outcome
    if not _is_worse(suite, before):
        has_no_tests = suite.result["problem"] in ("no-tests", "all-skipped")
        if has_no_tests or (suite.result["tests"] and suite.result["tests"]["passed"]):
            answers.notes.append(answers.say("failed-before", tests=quoted(suite.check["command"])))
            return
        raise Untried("suite-unusable", command=quoted(suite.check["command"]), cause=quoted(now.cause()))
    if _is_worse(lab.run("with the change,", {}, suite, may_hang=True, as_it_is=True).outcome, before):
        answers.remark(
            "test-broken", inquiry.plan_path, test=quoted(suite.check["command"]), cause=quoted(now.cause()), more=""
        )
    else:
        note_flaky(inquiry, answers, suite, {WHOLE_COMMAND})


def _is_worse(now: Outcome, before: Outcome) -> bool:
    counts, earlier = now.result["tests"], before.result["tests"]
    has_more_failures = bool(counts and earlier and counts["failed"] > earlier["failed"])
    return bool(now.result["problem"]) and (not before.result["problem"] or has_more_failures)


def ask_of_the_old_tests(inquiry: Inquiry, lab: Lab, answers: Answers) -> None:
    """Runs the base's version of every test that was changed, removed or perhaps switched off."""
    runs = [inquiry.suite] if inquiry.suite else inquiry.runs
    if inquiry.suite and inquiry.old_suite:
        runs = [inquiry.suite._replace(check=inquiry.old_suite)]
    failures: dict[TestId, str] = {}
    for run in runs:
        only = None if inquiry.old_suite else _old_tests_to_run(inquiry, run)
        if only is None or only:
            failures |= _old_failures(inquiry, lab, answers, run, only)
    failures = _without_those_of_promises(inquiry, answers, failures)
    if inquiry.package.progress.is_refactor:
        _report(answers, "behaviour-changed", failures, inquiry.plan_path, way=_NO_REFACTOR)
    elif inquiry.declared_change:
        answers.has_declared_failures |= bool(failures)
        _report(answers, "behaviour-declared", failures, inquiry.plan_path, reason=inquiry.declared_change)
    else:
        _report(answers, "behaviour-changed", failures, inquiry.plan_path, way="")


def _without_those_of_promises(inquiry: Inquiry, answers: Answers, failures: dict[TestId, str]) -> dict[TestId, str]:
    """Reports the failures that break or end a promise, and returns the rest."""
    bystanders = {test: cause for test, cause in failures.items() if _is_a_bystander(inquiry, test)}
    own = {test: cause for test, cause in failures.items() if test not in bystanders}
    claimed = inquiry.guard.claim(own, may_end=not inquiry.package.progress.is_refactor)
    report_broken(answers, claimed.broken, inquiry.plan_path, in_old_form=True)
    if claimed.declared:
        answers.has_declared_failures = True
        names = sorted({test.function.name for test in claimed.declared})
        answers.notes.append(answers.say("ended-tests", tests=answers.named(names)))
    explained = {*claimed.declared.values(), *(each.cause for each in claimed.broken)}
    return claimed.others | {test: cause for test, cause in bystanders.items() if cause not in explained}


def _is_a_bystander(inquiry: Inquiry, test: TestId) -> bool:
    """Whether a test is as it was and still passes, and failed only since its old file did not load."""
    if inquiry.guard.has_run_in_its_old_form(test):
        return False
    change = inquiry.work.syntax.get(test.file)
    is_edited = change and any(made_by(test.file, each.written_name, {test}) for each in change.old_tests)
    return not is_edited and any(test in passed_in(run) for run in (*inquiry.runs, *inquiry.separate_suite))


def ask_of_the_promises(inquiry: Inquiry, lab: Lab, answers: Answers) -> None:
    """Runs the checks of the promises near the change that nothing has run yet, and names those that are less sure."""
    guard = inquiry.guard
    waiting = guard.not_yet_asked([*inquiry.outcomes, *filter(None, [inquiry.suite])])
    report_broken(answers, guard.broken_among(waiting, None, lab.run_checks), inquiry.plan_path, in_old_form=True)
    if not answers.refusals:
        note_weakened(guard, answers)


def _old_failures(
    inquiry: Inquiry, lab: Lab, answers: Answers, run: Outcome, only: set[TestId] | None
) -> dict[TestId, str]:
    """Returns each old test that passed at the base and fails on the new code, with its failure."""

    def trial(doing: str, version: Version, tests: set[TestId] | None) -> Trial:
        return lab.run_each(doing, version, run, tests or set(), is_all=tests is None, may_hang=True)

    old_tests, base = inquiry.work.with_old_tests(), inquiry.work.at_the_base()
    now = trial(_OLD_TESTS, old_tests, only)
    inquiry.guard.note_old_tests(now.cases.values())
    if not now.cases:
        has_changed = now.outcome.result["problem"] in ("exit", "tests-failed", "expect", "timeout")
        is_worse = has_changed and _is_worse(now.outcome, trial(_AT_THE_BASE, base, only).outcome)
        return {TestId("", run.check["command"]): now.cause()} if is_worse else {}
    # What fails in its new form too has been dealt with already.
    known = as_trial(run).having(FAILED)
    failing = now.having(FAILED) - known
    if not failing and not now.load_failure:
        return {}
    flaky = failing & trial(_OLD_TESTS, old_tests, failing).passed if failing else set()
    if flaky:
        note_flaky(inquiry, answers, run, flaky)
    before = trial(_AT_THE_BASE, base, only if now.load_failure else failing)
    return {test: now.cause(test) for test in _stopped_passing(before, now) - flaky - known}


def _old_tests_to_run(inquiry: Inquiry, run: Outcome) -> set[TestId] | None:
    """Returns None if any test may be affected."""
    work = inquiry.work
    if work.changed_settings:
        return None
    only: set[TestId] = set()
    changes = {change.path: change for change in work.test_syntax}
    for path in dict.fromkeys([*(file.path for file in work.tests), *changes]):
        tests = _affected_by(inquiry, work.files[path], changes.get(path), run)
        if tests is None or (tests and not run.cases):
            return None
        only |= tests
    return only


def _affected_by(inquiry: Inquiry, file: ChangedFile, change: SourceChange | None, run: Outcome) -> set[TestId] | None:
    is_found_by_itself = registry.is_settings_file(file.path) or file.path.endswith("conftest.py")
    if not file.before and not is_found_by_itself:
        return set()
    if registry.is_settings_file(file.path) or file.path in inquiry.work.check_scripts:
        return None
    if change is None:
        return tests_naming(inquiry, passed_in(run), data_names([file.path])) or None
    if not change.old.tests:
        return None if change.may_affect_old_tests else set()
    tests = change.old.tests.values() if change.may_affect_old_tests else change.old_tests
    chosen = {TestId(file.path, test.written_name) for test in tests}
    # Tests that a class inherits, or that a loop makes, have no definition of their own in the file.
    return (
        chosen | {test for test in passed_in(run) if test.file == file.path} if change.may_affect_old_tests else chosen
    )


def ask_about_skipped_tests(inquiry: Inquiry, answers: Answers) -> None:
    cases = [case for outcome in (*inquiry.outcomes, *inquiry.separate_suite) for case in outcome.cases]
    ran = {case.test.function for case in cases if case.outcome != SKIPPED}
    skipped = {case.test.function for case in cases} - ran
    for change in inquiry.work.test_syntax if skipped else ():
        made = ((each, made_by(change.path, each.written_name, skipped | ran)) for each in change.new_tests)
        tests = [each for each, own in made if own and own <= skipped]
        if tests:
            answers.remark("test-skipped", change.path, tests[0].line, tests=answers.named(t.name for t in tests))


def _report(answers: Answers, code: str, failures: Mapping[TestId, str], fallback: str, **values: str) -> None:
    """Names one test for each distinct failure, so that a file which does not load is named once."""
    alike: dict[tuple[str, str], list[TestId]] = {}
    functions: dict[TestId, TestId] = {}
    for test in sorted(failures):
        if functions.setdefault(test.function, test) == test:
            alike.setdefault((test.file, failures[test]), []).append(test)
    groups = list(alike.values())
    for number, (test, *others) in enumerate(groups[:MAX_TESTS_NAMED], 1):
        count = len(others) + (sum(map(len, groups[number:])) if number == MAX_TESTS_NAMED else 0)
        more = answers.say("more-tests", count=count) if count else ""
        answers.remark(
            code, test.file or fallback, None, test=quoted(test.name), cause=quoted(failures[test]), more=more, **values
        )
