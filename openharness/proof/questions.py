"""Asks the five questions in order. `verify`, `audit --replay` and the loop all come here."""

from collections.abc import Callable

from openharness.model.receipt import CODE, EXISTING, PARTS, PROSE, REFACTOR, TESTS_ONLY, Proof, Remark
from openharness.proof import existing, parts, reach, regression, unfinished
from openharness.proof.control import Control, note_flaky
from openharness.proof.faults import Faults
from openharness.proof.inquiry import Answers, Inquiry, Untried
from openharness.proof.kept import add_for_later
from openharness.proof.lab import Lab
from openharness.proof.requirements import Requirements
from openharness.proof.selection import widening
from openharness.runners.cases import PASSED

Steps = list[tuple[str, Callable[[], object]]]  # Each with the question that is left untried if it cannot be taken.


def prove(inquiry: Inquiry, lab: Lab) -> Proof:
    answers, kind = Answers(inquiry.language), _kind_of_change(inquiry)
    lab.withheld = {path: file.committed for path, file in inquiry.unrecorded.items()}
    control, requirements = Control(inquiry, lab, answers), Requirements(inquiry, answers)
    if kind == PARTS:
        steps = _steps_for_a_parent(inquiry, lab, answers)
    elif kind == EXISTING:
        steps = _steps_for_existing_code(inquiry, lab, answers, requirements)
    else:
        steps = _steps_for_a_change(inquiry, lab, answers, requirements, control)
    # A refusal ends the experiments: what follows would only be its echo, and the author is waiting.
    for question, step in steps:
        with answers.noting_untried(question):
            if not answers.refusals:
                step()
    _read_the_diff(inquiry, answers, requirements, kind)
    if inquiry.fault_seconds and inquiry.runs and not answers.refusals and kind not in (PARTS, EXISTING):
        Faults(inquiry, lab, control, answers).ask(requirements.found)
    proof: Proof = {
        "kind": kind, "requirements": answers.requirements, "refusals": answers.refusals, "concerns": answers.concerns,
        "untried": answers.untried, "notes": answers.notes,
    }  # fmt: skip
    if kind != PARTS:
        add_for_later(inquiry, proof)
    return proof


def _steps_for_a_change(
    inquiry: Inquiry, lab: Lab, answers: Answers, requirements: Requirements, control: Control
) -> Steps:
    kind = _kind_of_change(inquiry)
    return [
        ("dependence", lambda: _require_a_change(inquiry, answers, kind)),
        ("dependence", requirements.require_links_to_resolve),
        ("regression", lambda: regression.ask_of_the_suite(inquiry, lab, answers)),
        ("reach", lambda: _require_recorded_files(inquiry, control)),
        ("reach", lambda: reach.ask_whether_any_runs(inquiry, lab, control, answers)),
        ("dependence", lambda: _ask_about_dependence(inquiry, lab, control, requirements, kind)),
        ("regression", lambda: regression.ask_of_the_old_tests(inquiry, lab, answers)),
        ("dependence", requirements.require_a_failure),
        ("reach", lambda: reach.ask_whether_all_runs(inquiry, control, answers)),
        ("promises", lambda: regression.ask_of_the_promises(inquiry, lab, answers)),
    ]


def _steps_for_existing_code(inquiry: Inquiry, lab: Lab, answers: Answers, requirements: Requirements) -> Steps:
    return [
        ("reach", lambda: existing.require_no_change(inquiry, answers)),
        ("reach", requirements.require_links_to_resolve),
        ("regression", lambda: regression.ask_of_the_suite(inquiry, lab, answers)),
        ("reach", lambda: existing.ask(inquiry, lab, answers, requirements)),
        ("regression", lambda: regression.ask_of_the_old_tests(inquiry, lab, answers)),
        ("promises", lambda: regression.ask_of_the_promises(inquiry, lab, answers)),
    ]


def _steps_for_a_parent(inquiry: Inquiry, lab: Lab, answers: Answers) -> Steps:
    return [
        ("parts", lambda: parts.require_no_change(inquiry, answers)),
        ("parts", lambda: parts.ask(inquiry, lab, answers)),
    ]


def masked(remark: Remark, mask: Callable[[str], str]) -> Remark:
    return remark | {"message": mask(remark["message"])}


def finished(proof: Proof, level: str, mask: Callable[[str], str]) -> Proof:
    """Returns the proof as it is recorded: masked, and under `prove: warn` with its refusals as concerns."""
    refusals = [masked(each, mask) for each in proof["refusals"]]
    concerns = [masked(each, mask) for each in proof["concerns"]]
    if level == "warn":
        refusals, concerns = [], refusals + concerns
    shown = {name: each | {"tests": list(map(mask, each["tests"]))} for name, each in proof["requirements"].items()}
    proof = proof.copy()
    for key in ("definitions", "followed"):
        if key in proof:
            proof[key] = {mask(test): list(map(mask, rest)) for test, rest in proof[key].items()}
    return proof | {
        "requirements": shown, "refusals": refusals, "concerns": concerns,
        "untried": list(map(mask, proof["untried"])), "notes": list(map(mask, proof["notes"])),
    }  # fmt: skip


def _kind_of_change(inquiry: Inquiry) -> str:
    work = inquiry.work
    if inquiry.has_parts:
        return PARTS
    if inquiry.package.progress.is_existing:
        return EXISTING
    if inquiry.package.progress.is_refactor:
        return REFACTOR
    if work.behaviour or not work.files:
        return CODE
    return TESTS_ONLY if work.changes_tests else PROSE


def _require_a_change(inquiry: Inquiry, answers: Answers, kind: str) -> None:
    is_reviewed = len(inquiry.outcomes) < len(inquiry.package.checks)
    if kind == CODE and not inquiry.work.files and not inquiry.unrecorded and not is_reviewed:
        answers.remark("proof-no-change", inquiry.plan_path)


def _require_recorded_files(inquiry: Inquiry, control: Control) -> None:
    """The sandbox lacks what a commit would lack, so tests that need such a file fail there."""
    for run in inquiry.runs if inquiry.unrecorded else ():
        control.passing(run, next(widening(inquiry, run))[0])


def _ask_about_dependence(inquiry: Inquiry, lab: Lab, control: Control, requirements: Requirements, kind: str) -> None:
    if any(file.before and file.before.is_submodule for file in inquiry.work.others):
        raise Untried("no-submodule")
    if kind == CODE:
        requirements.ask(lab, control, must_fail=True)
    elif kind == PROSE and not any(run.result["tests"] for run in inquiry.runs):
        # No proof is needed, but a command may show that the words are there.
        requirements.ask(lab, control, must_fail=False)
    else:
        requirements.take_all_to_hold()


def _read_the_diff(inquiry: Inquiry, answers: Answers, requirements: Requirements, kind: str) -> None:
    unfinished.ask(inquiry, answers, {test for found in requirements.found for test in found.fail_at_the_base})
    regression.ask_about_skipped_tests(inquiry, answers)
    for run in inquiry.outcomes:
        if retried := {case.test for case in run.cases if case.outcome == PASSED and case.cause}:
            note_flaky(inquiry, answers, run, retried)
    if kind == TESTS_ONLY:
        changed = [change.path for change in inquiry.work.test_syntax] or [file.path for file in inquiry.work.tests]
        answers.remark("only-tests-changed", changed[0])
