"""`transition`: to a named state, through every gate on the way or not at all. It never runs checks."""

from openharness.gates.package import package_findings
from openharness.model.findings import refuse_on_error
from openharness.model.layout import Location
from openharness.model.states import is_before
from openharness.tasks.draft import editing
from openharness.tasks.guards import require_not_landed, require_readable, stated_reason
from openharness.tasks.passage import add_missing_document, pass_gates, result_of, target_state
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace


def transition(workspace: Workspace, location: Location, state: str, reason: str | None = None) -> Standing:
    with editing(workspace, location) as draft:
        package = draft.package
        target = target_state(package, state)
        if is_before(target, package.progress.state):
            require_readable(workspace, package)
            require_not_landed(workspace, package)
            reason = stated_reason(workspace, package, reason, f"moving back to {target}")
            draft.record({"event": "reopened", "state": target, "reason": reason})
            draft.update_evidence()
            add_missing_document(draft)
        else:
            refuse_on_error(package_findings(package))
            refuse_on_error(pass_gates(draft, target))
    return result_of(draft)
