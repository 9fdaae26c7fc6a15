"""Question 2, for the task: which tests stand for each requirement, and what do they show?"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches

from openharness.evidence.runner import Outcome
from openharness.model.checks import is_repeatable
from openharness.model.receipt import COMMAND, HOLDS, PROVEN, REVIEWED, SHARED, UNTRIED
from openharness.model.reviews import qualitative_checks
from openharness.model.source_files import is_code
from openharness.proof.control import Control
from openharness.proof.dependence import Dependence, Experiments
from openharness.proof.inquiry import Answers, Inquiry, Untried, quoted
from openharness.proof.lab import WHOLE_COMMAND, Lab, passed_in
from openharness.proof.selection import changed_tests
from openharness.runners.cases import TestId
from openharness.runners.names import last_part, tests_linked

MAX_TESTS_KEPT, MAX_TESTS_OFFERED = 20, 8
_UNNAMED = "(unnamed)"


@dataclass
class Requirement:
    id: str
    runs: dict[str, Outcome]  # Of the commands that cover it, by their digest.
    linked: set[TestId] | None  # None if nothing says which tests are its own.
    is_reviewed: bool
    found: dict[str, Dependence] = field(default_factory=dict)  # For each run whose experiments were finished.

    def owns(self, test: TestId) -> bool:
        return self.linked is None or test in self.linked


def _requirement(inquiry: Inquiry, name: str) -> Requirement:
    package = inquiry.package
    outcomes = [each for each in inquiry.outcomes if name in each.check["covers"]]
    linked: set[TestId] | None = None
    for outcome in outcomes:
        names = [*outcome.check["tests"], *package.progress.links.get(name, [])]
        # A runner that gives no names cannot resolve a link.
        if names and outcome.cases:
            linked = (linked or set()) | tests_linked(names, passed_in(outcome))
    is_reviewed = any(name in check["covers"] for check in qualitative_checks(package))
    return Requirement(name, {each.result["digest"]: each for each in outcomes}, linked, is_reviewed)


class Requirements:
    def __init__(self, inquiry: Inquiry, answers: Answers) -> None:
        self._inquiry, self._answers = inquiry, answers
        self._all = [_requirement(inquiry, item["id"]) for item in inquiry.package.requirements]
        self._checked = [each for each in self._all if each.runs]
        self.found: list[Dependence] = []
        self._nothing_fails = False
        for each in self._all:
            self.show(each, UNTRIED if each.runs else REVIEWED, each.linked or ())

    def show(self, requirement: Requirement, proof: str, tests: Iterable[TestId] = ()) -> None:
        names = sorted({str(test.function) for test in tests if test.name and test.file != _UNNAMED})
        self._answers.requirements[requirement.id] = {"proof": proof, "tests": names[:MAX_TESTS_KEPT]}

    def _proof_of(self, requirement: Requirement) -> str:
        return self._answers.requirements[requirement.id]["proof"]

    def require_links_to_resolve(self) -> None:
        for requirement in (each for each in self._checked if each.linked == set()):
            passed = set().union(*map(passed_in, requirement.runs.values()))
            alike = self._named_alike(requirement, passed)
            offered = self._offered(alike or changed_tests(self._inquiry, passed) or passed)
            self._refuse_as_untested([requirement], self._answers.say("link-unmatched", tests=offered))

    def _named_alike(self, requirement: Requirement, passed: set[TestId]) -> set[TestId]:
        """Returns the tests that a mistyped link may have meant."""
        typed = [
            name
            for run in self._inquiry.outcomes
            if requirement.id in run.check["covers"]
            for name in run.check["tests"]
        ]
        typed += self._inquiry.package.progress.links.get(requirement.id, [])
        names = {last_part(test.function.name) for test in passed}
        close = {match for name in typed for match in get_close_matches(last_part(name), names, cutoff=0.85)}
        return {test for test in passed if last_part(test.function.name) in close}

    def require_tests_of_their_own(self) -> list[Requirement]:
        """With no change to undo, only a link or a check of its own says which tests are a requirement's."""
        suite = self._inquiry.policy_suite
        unlinked = []
        for each in (each for each in self._checked if each.linked is None):
            passed = set().union(*map(passed_in, each.runs.values()))
            is_the_suite = suite and all(run.check["command"] == suite["command"] for run in each.runs.values())
            written = changed_tests(self._inquiry, passed) if len(self._checked) == 1 else set()
            if written or (self._has_a_check_of_its_own(each) and not is_the_suite and len(passed) <= MAX_TESTS_KEPT):
                each.linked = written or passed
            else:
                unlinked.append(each)
        if unlinked:
            passed = set().union(*map(passed_in, unlinked[0].runs.values()))
            offered = self._offered(changed_tests(self._inquiry, passed) or passed)
            self._refuse_as_untested(unlinked, self._answers.say("not-linked", tests=offered))
        return self._checked

    def take_all_to_hold(self) -> None:
        """For a change that is not meant to make any test fail."""
        for each in self._checked:
            self.show(each, REVIEWED if each.is_reviewed else HOLDS, each.linked or ())

    def ask(self, lab: Lab, control: Control, *, must_fail: bool) -> None:
        """Gives each requirement its proof. With `must_fail`, some test has to depend on the change."""
        for run in self._inquiry.runs:
            with self._answers.noting_untried("dependence"):
                self._experiment(run, Experiments(self._inquiry, lab, control, self._answers, run))
        for requirement in (each for each in self._checked if each.linked):
            self._show_linked(requirement)
        untested = self._share_out([each for each in self._checked if each.linked is None])
        self._note_single_runs()
        for requirement in self._checked:
            if self._proof_of(requirement) == HOLDS or requirement in untested:
                self._note_unusable_tests(requirement, control)
        untested = [each for each in untested if self._proof_of(each) != UNTRIED]
        if must_fail and not self._answers.refusals:
            self._refuse_what_is_not_shown(untested)

    def _experiment(self, run: Outcome, experiments: Experiments) -> None:
        digest = run.result["digest"]
        covered = [each for each in self._checked if digest in each.runs]
        linked = {test for each in covered for test in each.linked or ()} & passed_in(run)
        found = experiments.search(linked, sum(each.linked is None for each in covered))
        self.found.append(found)
        for requirement in covered:
            requirement.found[digest] = found

    def _show_linked(self, requirement: Requirement) -> None:
        failing = [test for found in requirement.found.values() for test in found.failing if requirement.owns(test)]
        if failing:
            self.show(requirement, PROVEN, failing)
        else:
            self._show_without_a_failing_test(requirement)

    def _share_out(self, unlinked: list[Requirement]) -> list[Requirement]:
        """Gives the failing tests that no link claims to the requirements that have no link. Returns those left out."""
        claimed = {test.function for each in self._checked for test in each.linked or ()}
        groups: dict[frozenset[TestId], list[Requirement]] = {}
        for requirement in unlinked:
            groups.setdefault(_narrowest_failures(requirement, claimed), []).append(requirement)
        untested = []
        # A check with few tests says more about whose they are than the whole suite does.
        for candidates in sorted(groups, key=len):
            tests = set(candidates - claimed)
            claimed |= tests
            if tests:
                untested += self._show_group(groups[candidates], tests)
                continue
            for requirement in groups[candidates]:
                self._show_without_a_failing_test(requirement)
                if self._proof_of(requirement) == HOLDS and not self._has_a_check_of_its_own(requirement):
                    untested.append(requirement)
        return untested

    def _show_group(self, group: list[Requirement], tests: set[TestId]) -> list[Requirement]:
        """Returns the requirements that share these tests, if the tests are too few for them."""
        sharing = [each for each in group if not each.is_reviewed] or group[:1]
        for each in group:
            if each in sharing:
                self.show(each, PROVEN if len(sharing) == 1 else SHARED, tests)
            else:
                self.show(each, REVIEWED)
        if len(tests) < len(sharing):
            return sharing
        if len(sharing) > 1:
            names = ", ".join(each.id for each in sharing)
            self._answers.remark("proof-shared", self._inquiry.plan_path, requirements=names, first=sharing[0].id)
        return []

    def _show_without_a_failing_test(self, requirement: Requirement) -> None:
        answers, path, found = self._answers, self._inquiry.plan_path, requirement.found
        commands = [digest for digest, each in found.items() if WHOLE_COMMAND in each.failing and not each.counted]
        weak = {test: cause for each in found.values() for test, cause in each.weak.items() if requirement.owns(test)}
        blind = sorted(test for each in found.values() for test in each.blind if test.name and requirement.owns(test))
        if commands:
            self.show(requirement, COMMAND)
            check = requirement.runs[commands[0]].check
            if any(is_code(file.path) for file in self._inquiry.work.others):
                answers.remark("proof-by-command", path, check["line"], check=check["id"])
        elif requirement.is_reviewed:
            self.show(requirement, REVIEWED)
        elif weak:
            self.show(requirement, UNTRIED, weak)
            answers.remark("proof-weak", path, cause=quoted(weak[min(weak)]))
        elif blind:
            self.show(requirement, HOLDS, blind)
            answers.remark("tests-notice-nothing", blind[0].file or path, tests=answers.named(t.name for t in blind))
        elif found.keys() == requirement.runs.keys():
            self.show(requirement, HOLDS, requirement.linked or ())

    def _has_a_check_of_its_own(self, requirement: Requirement) -> bool:
        """A command that counts no tests has none to tell apart."""
        shared = {digest for other in self._checked if other is not requirement for digest in other.runs}
        return any(digest not in shared or not run.result["tests"] for digest, run in requirement.runs.items())

    def _note_single_runs(self) -> None:
        for requirement in (each for each in self._checked if self._proof_of(each) == UNTRIED):
            for run in (run for run in requirement.runs.values() if not is_repeatable(run.check)):
                self._answers.leave_untried("dependence", Untried("runs-once", check=run.check["id"]))

    def _note_unusable_tests(self, requirement: Requirement, control: Control) -> None:
        """A test that cannot run in the copy may be the very one that needs the change."""
        runs = {test: requirement.runs[digest] for digest, each in requirement.found.items() for test in each.unusable}
        if own := [test for test in runs if requirement.owns(test)]:
            self.show(requirement, UNTRIED, requirement.linked or ())
            first = min(own)
            self._answers.leave_untried("dependence", control.why_not(runs[first], first))

    def _refuse_what_is_not_shown(self, untested: list[Requirement]) -> None:
        inquiry = self._inquiry
        if any(self._proof_of(each) != HOLDS for each in self._all):
            if untested:
                self._refuse_as_untested(untested, self._why_tests_are_too_few())
        elif inquiry.is_built_elsewhere and not inquiry.work.targets:
            self._leave_all_untried(Untried("needs-build"))
        else:
            self._nothing_fails = True

    def require_a_failure(self) -> None:
        """Comes after the old tests, since they are all that a removal or a revert has to show."""
        answers, inquiry = self._answers, self._inquiry
        if not self._nothing_fails:
            return
        if answers.has_declared_failures:
            self._leave_all_untried(Untried("only-removes"))
        else:
            files = answers.named(file.path for file in inquiry.work.behaviour)
            answers.remark("proof-missing", inquiry.plan_path, files=files)

    def _leave_all_untried(self, reason: Untried) -> None:
        self._answers.leave_untried("dependence", reason)
        for each in self._all:
            self.show(each, UNTRIED)

    def _why_tests_are_too_few(self) -> str:
        failing = {test.function for found in self.found for test in found.tests if test.name}
        passed = set().union(*map(passed_in, self._inquiry.runs))
        guards = {test.function for test in changed_tests(self._inquiry, passed)} - failing
        cause = self._answers.say("too-few-tests", tests=self._offered(failing))
        return cause + self._answers.say("guards", tests=self._offered(guards)) if guards else cause

    def _offered(self, tests: set[TestId]) -> str:
        names = sorted({test.function.name for test in tests})
        return self._answers.named(names, MAX_TESTS_OFFERED) or self._answers.say("no-names")

    def _refuse_as_untested(self, requirements: list[Requirement], cause: str) -> None:
        names, path = [each.id for each in requirements], self._inquiry.plan_path
        self._answers.remark("requirement-untested", path, requirements=", ".join(names), cause=cause, first=names[0])


def _narrowest_failures(requirement: Requirement, claimed: set[TestId]) -> frozenset[TestId]:
    """Returns the unclaimed failing tests of that one of its commands which has the fewest."""
    options = []
    for digest, found in requirement.found.items():
        if WHOLE_COMMAND in found.failing:
            tests = {TestId(_UNNAMED, f"{digest} {number}") for number in range(found.counted)}
        else:
            tests = {test.function for test in found.failing}
        options.append(frozenset(tests - claimed))
    return min((each for each in options if each), key=len, default=frozenset())
