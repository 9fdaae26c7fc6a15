"""Question 5: would the tests notice a wrong version?

A line is a concern only if none of its faults is noticed, since one fault alone may happen to change nothing.
"""

from collections.abc import Iterator, Sequence

from openharness.evidence.runner import Outcome
from openharness.proof.control import Control
from openharness.proof.dependence import Dependence
from openharness.proof.inquiry import Answers, Inquiry, Untried, quoted
from openharness.proof.lab import WHOLE_COMMAND, Lab, Trial, passed_in
from openharness.proof.selection import widening
from openharness.proof.work import Version
from openharness.runners.cases import FAILED, PASSED, TestId
from openharness.syntax.faults import Fault, faults_in
from openharness.syntax.language import edited

MAX_LINES, MAX_REPORTED = 30, 3
NOTICED, UNNOTICED, INVALID, CRASHED = "noticed", "unnoticed", "invalid", "crashed"
_DOING = "with a fault,"

Line = list[Fault]  # The faults of one line that no test has noticed so far.


class Faults:
    def __init__(self, inquiry: Inquiry, lab: Lab, control: Control, answers: Answers) -> None:
        self._inquiry, self._lab, self._control, self._answers = inquiry, lab, control, answers
        self._noticed = 0

    def ask(self, found: Sequence[Dependence]) -> None:
        lines = self._lines_that_run()[:MAX_LINES]
        if not lines:
            return
        self._lab.allow(self._inquiry.fault_seconds)
        try:
            for run in self._inquiry.runs:
                lines = self._unnoticed_by(run, self._nearest_tests(run), lines)
            for run, tests, is_all in self._further_tests():
                lines = self._unnoticed_by_any_of(run, tests, lines, is_all=is_all)
        except Untried as untried:
            reason = self._answers.reason(untried)
            self._answers.notes.append(self._answers.say("faults-cut", count=self._noticed, reason=reason))
        else:
            self._report(lines, found)

    def _lines_that_run(self) -> list[Line]:
        work, entered = self._inquiry.work, self._control.entered
        not_run = [target for target in work.targets if target not in entered and self._control.can_see]
        lines: dict[tuple[str, int], Line] = {}
        for path in dict.fromkeys(target.path for target in work.targets):
            skipped = [target.function for target in not_run if target.path == path and target.function]
            for fault in faults_in(work.syntax[path]):
                if not any(function.holds(fault.edit.start) for function in skipped):
                    lines.setdefault((path, fault.line), []).append(fault)
        return list(lines.values())

    def _nearest_tests(self, run: Outcome) -> set[TestId]:
        tests, _is_all = next(widening(self._inquiry, run))
        return self._control.passing(run, tests)

    def _further_tests(self) -> Iterator[tuple[Outcome, set[TestId], bool]]:
        for run in self._inquiry.runs:
            _nearest, *others = widening(self._inquiry, run)
            yield from ((run, tests, is_all) for tests, is_all in others)
        for run in self._inquiry.separate_suite:
            yield run, passed_in(run), True

    def _unnoticed_by(self, run: Outcome, tests: set[TestId], lines: list[Line]) -> list[Line]:
        return list(filter(None, (self._survivors(run, tests, line) for line in lines)))

    def _survivors(self, run: Outcome, tests: set[TestId], line: Line) -> Line:
        only, survivors = None if WHOLE_COMMAND in tests else tests, []
        for fault in line:
            verdict = _verdict(self._lab.run(_DOING, self._version([fault]), run, only, may_hang=True), tests)
            self._noticed += verdict == NOTICED
            if verdict in (NOTICED, CRASHED):
                return []
            if verdict == UNNOTICED:
                survivors.append(fault)
        return survivors

    def _unnoticed_by_any_of(self, run: Outcome, tests: set[TestId], lines: list[Line], *, is_all: bool) -> list[Line]:
        """One run with a fault in every line tells which of these tests could notice any."""
        if not lines:
            return []
        version = self._version(_one_from_each(lines))
        able = tests - self._lab.run(_DOING, version, run, None if is_all else tests, may_hang=True).having(PASSED)
        return self._unnoticed_by(run, self._control.passing(run, able), lines) if able else lines

    def _version(self, faults: list[Fault]) -> Version:
        version = {}
        for path in {fault.path for fault in faults}:
            source = self._inquiry.work.syntax[path].new
            text = edited(source.text, [fault.edit for fault in faults if fault.path == path])
            version[path] = (text if text.startswith("#!") else source.language.header + text).encode()
        return version

    def _report(self, lines: list[Line], found: Sequence[Dependence]) -> None:
        answers, inquiry = self._answers, self._inquiry
        answers.notes.append(answers.say("faults-tried", noticed=self._noticed, total=self._noticed + len(lines)))
        tests = {test for each in found for test in each.tests}
        needed_only_names = tests and not any(each.fail_at_the_base for each in found)
        if needed_only_names and not self._noticed and sum(map(len, lines)) > 1:
            names = answers.named(sorted(test.name or inquiry.runs[0].check["id"] for test in tests))
            answers.remark("tests-notice-nothing", min(tests).file or inquiry.plan_path, tests=names)
        for fault, *_others in lines[:MAX_REPORTED]:
            before, after = quoted(fault.before, 60), quoted(fault.edit.text, 60)
            answers.remark("fault-unnoticed", fault.path, fault.line, before=before, after=after)


def _verdict(trial: Trial, tests: set[TestId]) -> str:
    if trial.has_hung or trial.having(FAILED) & tests:
        return NOTICED
    if WHOLE_COMMAND in tests:
        return NOTICED if trial.outcome.result["problem"] else UNNOTICED
    if tests <= trial.cases.keys():
        return UNNOTICED
    # A fault that does not compile shows nothing either way. A run that just ends may have been ended by a test.
    return INVALID if trial.load_failure else CRASHED


def _one_from_each(lines: list[Line]) -> list[Fault]:
    """Leaves out a fault that lies within an earlier one, such as a condition of several lines."""
    kept: list[Fault] = []
    for fault, *_others in lines:
        if not kept or kept[-1].path != fault.path or kept[-1].edit.end <= fault.edit.start:
            kept.append(fault)
    return kept
