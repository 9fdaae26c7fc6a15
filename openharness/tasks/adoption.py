"""Takes over a package of the original tool, at the state in which it was committed."""

from openharness.gates.lineage import adoption_state, legacy_findings
from openharness.model.findings import refuse_on_error
from openharness.model.history import Event
from openharness.model.package import Package
from openharness.model.states import FLOWS, is_before
from openharness.tasks.changes import working_change
from openharness.tasks.sealing import sealing
from openharness.tasks.workspace import Workspace


def adoption(workspace: Workspace, package: Package) -> Event:
    refuse_on_error(legacy_findings(package, [was for _parent, was in working_change(workspace).earlier(package)]))
    state, task_type = adoption_state(package), package.info.declared_type
    event: Event = {"event": "adopted", "state": state, "type": task_type}
    if workspace.git.head:
        event["base"] = workspace.git.head
    behind = [stage.document for stage in FLOWS[task_type] if stage.document and is_before(stage.state, state)]
    return event | sealing(workspace, package, behind)
