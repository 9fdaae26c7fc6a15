"""What a released claim leaves behind: what the tool can see, and what the worker adds."""

from collections.abc import Mapping

from openharness.model.package import Package
from openharness.tasks.standing import standing
from openharness.tasks.workspace import Workspace
from openharness.team.claim_record import Claim
from openharness.team.claims import this_worktree


def receipt_for(workspace: Workspace, package: Package, held: Claim, said: Mapping[str, str]) -> dict[str, str]:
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
