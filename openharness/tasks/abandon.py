"""`abandon`: archive a task that did not succeed, or mark a landed one as reverted."""

from openharness.model.layout import Location
from openharness.tasks.draft import editing
from openharness.tasks.guards import landed_copy, require_not_abandoned, require_readable, stated_reason
from openharness.tasks.passage import result_of
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace


def abandon(workspace: Workspace, location: Location, reason: str) -> Standing:
    with editing(workspace, location) as draft:
        package = draft.package
        require_readable(workspace, package)
        require_not_abandoned(package)
        reason = stated_reason(workspace, package, reason, "abandoning a task")
        if landed_copy(workspace, package):
            draft.record({"event": "abandoned", "outcome": "reverted", "reason": reason})
        else:
            draft.record({"event": "abandoned", "outcome": "abandoned", "reason": reason})
            draft.update_evidence()
    return result_of(draft)
