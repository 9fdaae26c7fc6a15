"""`release`: gives a claim up, and leaves a receipt in the package."""

import os
from collections.abc import Mapping

from openharness.model.findings import Refusal
from openharness.model.layout import INFO, Location
from openharness.model.notes import RELEASE
from openharness.model.package import Package
from openharness.tasks.guards import stated_reason
from openharness.tasks.standing import standing
from openharness.tasks.workspace import Workspace
from openharness.team.claim_store import Claim, Store, fetch_configured, known_claims
from openharness.team.claims import clone_locked, holder, this_worktree
from openharness.team.notes import add_note


def release(
    workspace: Workspace, location: Location, said: Mapping[str, str], reason: str | None, worker: str | None
) -> tuple[dict[str, str], str]:
    """The receipt, and the path of its file. `said` is what the worker adds to what the tool can see."""
    workspace.require_usable()
    package = workspace.catalog.load(location)
    fetch_configured(workspace.git, workspace.policy)
    on_task = [each for each in known_claims(workspace.git) if each.is_on(package.info.id, location.root)]
    if not on_task:
        raise Refusal([package.finding("not-claimed", INFO)])
    held = max(on_task, key=lambda each: each.is_live)
    is_own = held.worktree == this_worktree(workspace) and worker in (None, held.worker)
    if held.is_live and not is_own and reason is None:
        raise Refusal([package.finding("claim-not-yours", INFO, holder=holder(held))])
    why = f": {stated_reason(workspace, package, reason, 'a release')}" if reason is not None else "."
    receipt = _receipt(workspace, package, held, said)

    def edit(claims: list[Claim]) -> list[Claim]:
        # It may have been taken over since this clone last looked.
        now = next((each for each in claims if each.is_on(held.task, held.root)), None)
        if now and now.claimed_at != held.claimed_at:
            raise Refusal([package.finding("claim-not-yours", INFO, holder=holder(now))])
        return [each for each in claims if each is not now]

    items = [f"{key.replace('_', ' ').capitalize()}: {text}" for key, text in receipt.items()]
    text = f"The claim of {held.worker} was released{why}"
    _note, path = add_note(workspace, location, RELEASE, text, items=items, occasion=f"release {held.claimed_at}")
    try:
        with clone_locked(workspace):
            Store(workspace.git, held.remote, workspace.policy).change(edit, f"Release {held.task}")
    except Refusal:
        os.remove(workspace.absolute(path))
        raise
    return receipt, path


def _receipt(workspace: Workspace, package: Package, held: Claim, said: Mapping[str, str]) -> dict[str, str]:
    git, result, stage = workspace.git, standing(workspace, package), package.progress.stage
    head, is_here = (git.head or "")[:10], held.worktree == this_worktree(workspace)
    tree = workspace.worktree
    uncommitted = [*tree.tracked_changes, *tree.untracked]
    in_package = [path for path in uncommitted if path.startswith(f"{package.location.folder}/")]
    where = f"{workspace.trunk.present_branch or 'a detached HEAD'} at {head or 'no commit'}"
    if others := len(uncommitted) - len(in_package):
        where += f", with uncommitted files: {others}"
    artifacts = package.info.fields.get("artifacts", ())
    seen = {
        "artifact": "; ".join([*artifacts, where if is_here else held.branch or "unknown"]),
        "validation": f"evidence {result.evidence}",
        "writeback": f"{package.location.folder}, {'not yet committed' if in_package else 'committed'}",
        "rollback": _rollback(workspace, held) if is_here else "unknown",
        "outcome": result.task.label,
        "next_gate": stage.gate if stage and not result.task.archived else "none",
    }  # fmt: skip
    return {key: f"{text}; the worker says: {said[key]}" if said.get(key) else text for key, text in seen.items()}


def _rollback(workspace: Workspace, held: Claim) -> str:
    """The claim's own commits: those in its paths, or else on its branch. Others' may have been merged in since."""
    git, trunk = workspace.git, workspace.trunk
    if not held.start or not git.ancestor_shared_with(held.start) or (trunk.is_checked_out and not held.allow):
        return "no commit was made" if held.start == git.head else "unknown"
    others = [held.start, *([] if trunk.is_checked_out else trunk.tips)]
    paths = [f":(top,icase){pattern}" for pattern in held.allow]
    commits = git.text("rev-list", "--no-merges", "--abbrev-commit", "HEAD", "--not", *others, "--", *paths).split()
    return (
        f"git revert {' '.join(commits)}" if commits else "no commit was made" if held.start == git.head else "unknown"
    )
