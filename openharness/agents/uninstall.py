"""`uninstall`: takes out what `init` added. Every task package stays."""

from collections.abc import Sequence
from typing import NamedTuple

from openharness.agents.clients import CLIENTS
from openharness.agents.installation import Installation
from openharness.agents.project import Project
from openharness.agents.wiring import GROUP
from openharness.model.findings import Finding, errors, refuse_on_error
from openharness.tasks.deinit import deinit
from openharness.tasks.workspace import Workspace


class Uninstalled(NamedTuple):
    removed: list[str]
    edited: list[str]
    findings: list[Finding]


def uninstall(workspace: Workspace, named: Sequence[str] = ()) -> Uninstalled:
    """Only the named clients' wiring, if any are named."""
    _ = workspace.git
    installation = Installation(workspace)
    ledger, leaving = installation.ledger, CLIENTS if "all" in named else named
    ledger.agents = [name for name in ledger.agents if named and name not in leaving]
    refuse_on_error(ledger.newer_release() if ledger.agents else [])
    staying = Project(installation.files, ledger.agents, workspace.policy.language).pieces() if ledger.agents else []
    for group in [GROUP] if named else list(ledger.pieces) or [GROUP]:
        installation.sync(group, staying, restore=())
    removed, edited, findings = installation.removed, installation.written, installation.findings
    # After a failure the root stays, so that the command can be run again.
    if not named and not errors(findings):
        undone = deinit(workspace)
        removed, edited, findings = removed + undone.removed, edited + undone.edited, findings + undone.findings
    return Uninstalled(removed, [path for path in dict.fromkeys(edited) if path not in removed], findings)
