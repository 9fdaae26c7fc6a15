"""`advance`: as far as the gates hold, running the checks on the way."""

from openharness.gates.package import package_findings, runnable_findings
from openharness.model.findings import errors, refuse_on_error
from openharness.model.layout import INFO, Location
from openharness.model.package import Package
from openharness.model.states import STATES, is_before
from openharness.model.text import decode
from openharness.tasks.blockers import owed_reviews, proof_findings
from openharness.tasks.draft import editing
from openharness.tasks.guards import landed_copy, require_not_abandoned
from openharness.tasks.passage import pass_gates, result_of, target_state
from openharness.tasks.standing import Standing
from openharness.tasks.starting_text import template
from openharness.tasks.workspace import Workspace


def advance(workspace: Workspace, location: Location, to: str = "verified", since: str | None = None) -> Standing:
    with editing(workspace, location) as draft:
        target = target_state(draft.package, to)
        refuse_on_error(package_findings(draft.package))
        require_not_abandoned(draft.package)
        stopped = pass_gates(draft, min(target, "implementing", key=STATES.index))
        is_done = not is_before("implementing", target) or landed_copy(workspace, draft.package)
        stopped = stopped or ([] if is_done else runnable_findings(draft.package))
        if (stopped or is_done) and all(event["event"] == "adopted" for event in draft.events):
            draft.discard()
    if stopped and draft.events and (name := _untouched_template(workspace, draft.package)):
        stopped = [draft.package.finding("document-next", name)]
    if stopped or is_done:
        return result_of(draft, *stopped)
    designed, package = result_of(draft), draft.package
    needs_a_run = since is not None or bool(proof_findings(workspace, package))
    if needs_a_run and package.progress.state == "implementing" and not _has_work(workspace, package, since):
        return designed._replace(findings=(package.finding("nothing-changed", INFO),))
    ran = designed
    if needs_a_run and is_before("verifying", target):
        from openharness.tasks.verify import verify

        ran = verify(workspace, package.location, since)
        if ran.evidence == "failed":
            return ran._replace(gates_passed=designed.gates_passed, began_as=designed.began_as)
    if not needs_a_run and package.progress.result == "failed" and (objections := owed_reviews(workspace, package)):
        return designed._replace(findings=tuple(objections))
    with editing(workspace, ran.location) as draft:
        refuse_on_error(package_findings(draft.package))
        stopped = pass_gates(draft, target)
    result = result_of(draft, *stopped, *(item for item in ran.findings if not errors([item])))
    gates = designed.gates_passed + result.gates_passed
    return result._replace(gates_passed=gates, outcomes=ran.outcomes, began_as=designed.began_as)


def _untouched_template(workspace: Workspace, package: Package) -> str | None:
    """After a gate that was passed, that is the next step, and no mistake."""
    name = package.progress.stage and package.progress.stage.document
    return name if name and decode(package.content(name) or b"", name) == template(workspace, name) else None


def _has_work(workspace: Workspace, package: Package, since: str | None) -> bool:
    from openharness.tasks.footprint import is_setting, measure

    footprint = measure(workspace, package, since, to_record=True)
    # The files that `init` has just made are not work, though an edit of the policy is.
    return any(footprint.entries[path][0] or not is_setting(path) for path in footprint.changed)
