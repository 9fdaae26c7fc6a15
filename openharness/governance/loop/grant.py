"""The grant that a loop works under: it bounds the builder's paths, and each round spends one call."""

from openharness.governance.grants.store import LIVE, LOOP_TOOL, Grant, all_grants, denial, grants_for, save
from openharness.model.findings import Refusal
from openharness.repo import transaction
from openharness.tasks.workspace import Workspace


def loop_grant(workspace: Workspace, task_id: str) -> Grant | None:
    """Once a task's loop has had a grant it needs one, or revoking would set it free."""
    readable, void = all_grants(workspace)
    grants = grants_for(readable, task_id, LOOP_TOOL)
    if live := next((grant for grant in grants if grant.status == LIVE), None):
        return live
    if grants:
        raise _ended(workspace, grants[0], grants[0].status)
    if void:  # It may have been this task's.
        raise Refusal(item._replace(severity="error") for item in void)
    return None


def spend_round(workspace: Workspace, held: Grant) -> Grant:
    """The file can only take away from the copy that the loop holds."""
    with transaction.locked(workspace.top, workspace.root):
        if not (stored := next((grant for grant in all_grants(workspace)[0] if grant.id == held.id), None)):
            raise _ended(workspace, held, "gone")
        grant = held._replace(revoked=stored.revoked, used=max(held.used, stored.used))
        if grant.status != LIVE:
            raise _ended(workspace, grant, grant.status)
        save(workspace, grant := grant._replace(used=grant.used + 1), "used", tool=LOOP_TOOL)
    return grant


def _ended(workspace: Workspace, grant: Grant, status: str) -> Refusal:
    return denial(workspace, grant.name, LOOP_TOOL, f"{grant.id} is {status}", grant=grant.id)
