"""`advance`: as far as the gates hold, running the checks on the way."""

from openharness.gates.package import package_findings, runnable_findings
from openharness.model.findings import Finding, as_error, as_warning, errors, refuse_on_error
from openharness.model.layout import INFO, VERIFICATION, Location
from openharness.model.package import Package
from openharness.model.states import STATES, is_before
from openharness.model.text import decode
from openharness.tasks.asked import NOTHING_MORE, Asked
from openharness.tasks.blockers import owed_reviews, proof_findings, relation_findings
from openharness.tasks.draft import Draft, editing
from openharness.tasks.footprint import has_work
from openharness.tasks.guards import landed_copy, require_not_abandoned
from openharness.tasks.parts import checks_of_parts, is_carried_by_parts
from openharness.tasks.passage import pass_gates, result_of, target_state
from openharness.tasks.standing import Standing
from openharness.tasks.starting_text import template
from openharness.tasks.workspace import Workspace

DEFAULT_TARGET = "verified"
_WAITING = ("nothing-changed", "parts-open", "parts-missing")


def advance(workspace: Workspace, location: Location, to: str | None = None, asked: Asked = NOTHING_MORE) -> Standing:
    designed, package, target = _pass_design_gates(workspace, location, to or DEFAULT_TARGET)
    if _is_waiting_for_work(designed):
        return _resting(designed, to)
    if errors(designed.findings) or _ends_before_the_checks(workspace, package, target):
        return designed
    ran = _run_if_needed(workspace, designed, package, target, asked)
    if _is_waiting_for_work(ran):
        return _resting(ran, to)
    if errors(ran.findings):
        return _after(designed, ran)
    return _after(designed, _pass_remaining_gates(workspace, ran, target))


def _pass_design_gates(workspace: Workspace, location: Location, to: str) -> tuple[Standing, Package, str]:
    """Returns where the task then stands, its package, and the state that `to` names."""
    with editing(workspace, location) as draft:
        target = target_state(draft.package, to)
        refuse_on_error(package_findings(draft.package))
        require_not_abandoned(draft.package)
        stopped = pass_gates(draft, min(target, "implementing", key=STATES.index))
        if stopped and draft.package.info.has_parts and _takes_checks_from_parts(draft):
            stopped = pass_gates(draft, min(target, "implementing", key=STATES.index))
        is_done = _ends_before_the_checks(workspace, draft.package, target)
        if not stopped and not is_done:
            stopped = runnable_findings(draft.package) or relation_findings(workspace, draft.package, "implemented")
        if (stopped or is_done) and all(event["event"] == "adopted" for event in draft.events):
            draft.discard()
    is_waiting = any(item.code in _WAITING for item in stopped)
    if stopped and draft.events and not is_waiting and (name := _untouched_template(workspace, draft.package)):
        stopped = [draft.package.finding("document-next", name)]
    return result_of(draft, *stopped), draft.package, target


def _takes_checks_from_parts(draft: Draft) -> bool:
    """Writes the checks of a parent that was given none, once its parts have met every requirement."""
    from openharness.tasks.prefill import with_checks

    if _untouched_template(draft.workspace, draft.package) != VERIFICATION:
        return False
    if checks := checks_of_parts(draft.workspace, draft.package):
        draft.write(VERIFICATION, with_checks(template(draft.workspace, VERIFICATION), checks))
    return bool(checks)


def _ends_before_the_checks(workspace: Workspace, package: Package, target: str) -> bool:
    return not is_before("implementing", target) or landed_copy(workspace, package) is not None


def _run_if_needed(workspace: Workspace, designed: Standing, package: Package, target: str, asked: Asked) -> Standing:
    """Its findings are what stops the task here, and the warnings of a run."""
    needs_a_run = asked != NOTHING_MORE or bool(proof_findings(workspace, package))
    findings: list[Finding] = []
    if not needs_a_run:
        if package.progress.result == "failed":
            findings = owed_reviews(workspace, package)
    elif package.progress.state == "implementing" and not _has_something_to_verify(workspace, package, asked):
        findings = [package.finding("nothing-changed", INFO)]
    elif is_before("verifying", target):
        from openharness.tasks.verify import verify

        ran = verify(workspace, package.location, asked)
        if ran.evidence == "failed":
            return ran
        # A review that is owed stops the task at its own gate, further on.
        return ran._replace(findings=tuple(item for item in ran.findings if item.severity != "error"))
    return designed._replace(findings=tuple(findings))


def _is_waiting_for_work(result: Standing) -> bool:
    return any(item.code in _WAITING for item in result.findings)


def _resting(result: Standing, to: str | None) -> Standing:
    """Resting is no fault, unless a state was asked for."""
    return result._replace(findings=tuple(map(as_error if to else as_warning, result.findings)))


def _has_something_to_verify(workspace: Workspace, package: Package, asked: Asked) -> bool:
    if package.progress.is_existing or is_carried_by_parts(workspace, package):
        return True
    return has_work(workspace, package, asked.since)


def _pass_remaining_gates(workspace: Workspace, ran: Standing, target: str) -> Standing:
    with editing(workspace, ran.location) as draft:
        refuse_on_error(package_findings(draft.package))
        stopped = pass_gates(draft, target)
    return result_of(draft, *stopped, *ran.findings)._replace(outcomes=ran.outcomes)


def _after(first: Standing, last: Standing) -> Standing:
    """Returns the last standing, with the gates of both."""
    gates = tuple(dict.fromkeys(first.gates_passed + last.gates_passed))
    return last._replace(gates_passed=gates, began_as=first.began_as)


def _untouched_template(workspace: Workspace, package: Package) -> str | None:
    """After a gate that was passed, that is the next step, and no mistake."""
    name = package.progress.stage and package.progress.stage.document
    return name if name and decode(package.content(name) or b"", name) == template(workspace, name) else None
