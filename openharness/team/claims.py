"""Who holds a claim, and how work keeps it alive."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from openharness.model.findings import Finding, Refusal, as_warning, finding
from openharness.repo.files import write_file
from openharness.repo.lock import exclusive
from openharness.repo.root import CLAIMS_MARKER, shared_git_folder
from openharness.tasks.workspace import Workspace
from openharness.team.claim_record import Claim
from openharness.team.claim_store import Store, readable_claims


def this_worktree(workspace: Workspace, *, create: bool = False) -> str:
    """Stays the same when the folder is moved or the machine renamed. Create it only under the clone's lock."""
    path, name = os.path.join(workspace.git.text("rev-parse", "--absolute-git-dir"), "openharness-worktree"), ""
    with suppress(FileNotFoundError), open(path, encoding="ascii", errors="replace") as file:
        name = file.read()
    if create and not name:
        write_file(path, (name := os.urandom(8).hex()).encode())
    return name


def moment(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(seconds))


def holder(claim: Claim) -> str:
    until = f"{'until' if claim.is_live else 'expired'} {moment(claim.expires_at)}"
    return f"{claim.worker} ({claim.name}{f' on {claim.branch}' if claim.branch else ''}, {until})"


@contextmanager
def clone_locked(workspace: Workspace) -> Iterator[None]:
    """A claim is compared with this clone's table and with a remote's, and one swap cannot cover both."""
    with exclusive(os.path.join(shared_git_folder(workspace.top), CLAIMS_MARKER)):
        yield


def renew(workspace: Workspace) -> list[Finding]:
    """Work in a worktree keeps its claims alive. Most calls change nothing, and so use no network."""
    claims, problems = readable_claims(workspace.git)
    return [*map(as_warning, problems), *renew_among(workspace, claims)]


def outlived(workspace: Workspace, task_id: str) -> list[Finding]:
    """A claim goes on bounding this worktree's commits after its task is archived."""
    held = [each for each in readable_claims(workspace.git)[0] if each.is_live and each.is_on(task_id, workspace.root)]
    return [finding("claim-outlives", holder=holder(each), task=task_id) for each in held]


def renew_among(workspace: Workspace, claims: list[Claim]) -> list[Finding]:
    due = [each for each in claims if each.is_live and time.time() > each.renewed_at + each.ttl / 10]
    here = due and this_worktree(workspace)
    findings: list[Finding] = []
    for remote in {each.remote for each in due if each.worktree == here}:

        def edit(latest: list[Claim]) -> list[Claim]:
            now = time.time()
            return [
                each._replace(renewed_at=now) if each.worktree == here and each.is_live else each for each in latest
            ]

        try:
            with clone_locked(workspace):
                Store(workspace.git, remote, workspace.policy).change(edit, "Renew")
        except (Refusal, OSError) as error:
            findings.append(finding("claim-not-renewed", cause=error))
    return findings
