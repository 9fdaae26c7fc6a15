"""What the hook asks of claims: a commit stays inside its worktree's, and outside everyone else's."""

from collections.abc import Iterator

from openharness.gates.change import Change
from openharness.model.findings import Finding, errors, finding
from openharness.model.layout import is_bookkeeping
from openharness.model.notes import note_id
from openharness.tasks.workspace import Workspace
from openharness.team.claim_record import Claim
from openharness.team.claim_store import known_claims
from openharness.team.claims import holder, renew_among, this_worktree

MAX_PATHS_NAMED = 10


def claim_findings(workspace: Workspace, change: Change) -> list[Finding]:
    if not (live := [claim for claim in known_claims(workspace.git) if claim.is_live]):
        return []
    here = this_worktree(workspace)
    mine, theirs = ([claim for claim in live if (claim.worktree == here) == is_mine] for is_mine in (True, False))
    found = [item for path in sorted(change.paths) for item in _trespasses(path, change, mine, theirs)]
    return found[:MAX_PATHS_NAMED] if errors(found) else renew_among(workspace, mine)


def _trespasses(path: str, change: Change, mine: list[Claim], theirs: list[Claim]) -> Iterator[Finding]:
    if location := change.locate(path):
        # Anyone may leave a note, since notes never collide.
        package = not note_id(path.rpartition("/")[2]) and (change.now.at(location) or change.parents[0].at(location))
        other = next((each for each in theirs if package and each.is_on(package.info.id, location.root)), None)
    else:
        other = next((each for each in theirs if each.surface.holds(path)), None)
    if other:
        yield finding("inside-claim", path, holder=holder(other))
    elif not is_bookkeeping(path) and mine and not any(_permits(claim, path) for claim in mine):
        yield finding("outside-claim", path, holder=holder(mine[0]), task=mine[0].task)


def _permits(claim: Claim, path: str) -> bool:
    """A claim with no `--allow` takes only the task, and leaves its worker free but for `--forbid`."""
    return claim.surface.holds(path) if claim.allow else not claim.surface.forbids(path)
