"""The commit from which a task's work is counted."""

from openharness.model.findings import refusal
from openharness.model.layout import INFO
from openharness.model.package import Package
from openharness.tasks.stack import branch_below
from openharness.tasks.workspace import Workspace


def base_of(workspace: Workspace, package: Package, since: str | None, *, to_record: bool = False) -> str | None:
    """A run is not recorded against a stand-in for a commit that a deeper fetch would bring."""
    git, trunk = workspace.git, workspace.trunk

    def reached(commit: str) -> str | None:
        if not (shared := git.ancestor_shared_with(commit)) and to_record and git.is_shallow:
            raise refusal("clone-shallow", name=f"the history since {commit[:10]}, where the task's work began")
        return shared

    if git.head is None:
        return None
    if since and (base := reached(since)):
        return base
    if below := branch_below(workspace, package):
        return below.fork
    if not trunk.is_checked_out and trunk.fork_point:
        return trunk.fork_point
    if (start := package.info.history[0].get("base")) is None:
        return None
    if base := reached(start):
        return base
    # That commit was rewritten and is gone; the one before the package first appeared is the nearest thing.
    places = [f":(top,literal){package.location._replace(archived=shelf).path(INFO)}" for shelf in (False, True)]
    parents = git.text("log", "--format=%P", "--no-show-signature", "--", *places).split("\n")[-1].split()
    return parents[0] if parents else git.head
