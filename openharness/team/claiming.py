"""`claim`: one writer for a task and its paths."""

import os
import time
from collections.abc import Sequence
from typing import NamedTuple

from openharness.model.findings import Finding, Refusal, finding, refusal
from openharness.model.layout import INFO, Location
from openharness.model.package import Package
from openharness.model.text import one_line
from openharness.tasks.guards import require_not_landed, stated_reason
from openharness.tasks.workspace import Workspace
from openharness.team.claim_record import MAX_WORKER_LENGTH, Claim
from openharness.team.claim_store import Store, known_claims
from openharness.team.claims import clone_locked, holder, this_worktree
from openharness.team.surface import from_the_top


class Request(NamedTuple):
    worker: str
    allow: Sequence[str]
    forbid: Sequence[str]
    ttl: float
    remote: str | None
    takeover_reason: str | None


def claim(workspace: Workspace, location: Location, request: Request) -> tuple[Claim, list[Claim]]:
    """The claim, and those that it displaced."""
    workspace.require_usable()
    package = workspace.catalog.load(location)
    require_not_landed(workspace, package)
    reason = request.takeover_reason
    reason = reason if reason is None else stated_reason(workspace, package, reason, "taking over a claim")
    store = Store(workspace.git, request.remote or workspace.policy.data.get("claim_remote", ""), workspace.policy)
    displaced: list[Claim] = []
    notes: list[str] = []
    with clone_locked(workspace):
        store.follow()
        wanted = _wanted(workspace, package, request, store.remote)
        elsewhere = [other for other in known_claims(workspace.git) if other.remote != store.remote]
        # A claim in another table is released by its own swap; this one cannot take it over.
        _displaced(
            wanted, [other for other in elsewhere if other.is_live], package, may_take_over=False, is_own_table=False
        )

        def edit(claims: list[Claim]) -> list[Claim]:
            displaced[:] = _displaced(wanted, claims, package, may_take_over=reason is not None)
            _withdraw(workspace, notes)
            if displaced:  # The note goes first: a second run, after a crash, could not tell whom this one displaced.
                notes.append(_note_takeover(workspace, location, wanted, displaced, reason))
            own = next((other for other in claims if _is_renewal(wanted, other)), wanted)
            kept = [other for other in claims if other not in displaced and other is not own]
            return [*kept, wanted._replace(start=own.start, claimed_at=own.claimed_at, renewed_at=time.time())]

        message = f"Claim {wanted.task} for {wanted.worker}" + (f"\n\nTaken over: {reason}" if reason else "")
        try:
            store.change(edit, message)
        except Refusal:
            _withdraw(workspace, notes)
            raise
    return wanted, displaced


def _note_takeover(workspace: Workspace, location: Location, new: Claim, old: list[Claim], reason: str | None) -> str:
    from openharness.team.notes import add_note

    text = f"{new.worker} took over from {', '.join(map(holder, old))}: {reason or 'it had expired'}"
    return add_note(workspace, location, "done", text, occasion=f"takeover {old[0].claimed_at}")[1]


def _withdraw(workspace: Workspace, notes: list[str]) -> None:
    while notes:
        os.remove(workspace.absolute(notes.pop()))


def _wanted(workspace: Workspace, package: Package, request: Request, remote: str) -> Claim:
    if not (worker := one_line(request.worker)[:MAX_WORKER_LENGTH]):
        raise refusal("usage", cause="--worker needs a name", command="openharness task-package claim")
    allow, forbid = (
        [from_the_top(workspace.place, each) for each in typed] for typed in (request.allow, request.forbid)
    )
    try:
        owed = [f"{check['id']}: {check['title']}"[:200] for check in package.checks]
    except Refusal:
        owed = []
    stage, now = package.progress.stage, time.time()
    here = this_worktree(workspace, create=True)
    return Claim(
        package.info.id, package.location.name, package.location.root, worker, here,
        workspace.trunk.present_branch or "", workspace.git.head or "", allow, forbid, owed,
        stage.gate if stage else "", request.ttl, now, now, remote,
    )  # fmt: skip


def _is_renewal(wanted: Claim, other: Claim) -> bool:
    return other.is_on(wanted.task, wanted.root) and other.worktree == wanted.worktree and other.is_by(wanted.worker)


def _displaced(
    wanted: Claim, claims: list[Claim], package: Package, *, may_take_over: bool, is_own_table: bool = True
) -> list[Claim]:
    """The claims in the way. Refuses if one is live and may not be taken over."""
    found: list[tuple[Claim, Finding]] = []
    for other in (other for other in claims if not (is_own_table and _is_renewal(wanted, other))):
        values = {"holder": holder(other), "worker": wanted.worker, "task": package.handle, "other": other.task}
        if other.is_on(wanted.task, wanted.root):
            found.append((other, finding("task-claimed", package.path(INFO), None, **values)))
        elif pair := wanted.surface.overlap(other.surface):
            found.append((other, finding("paths-claimed", pair[0], None, theirs=pair[1], **values)))
    if not may_take_over and (refused := [item for other, item in found if other.is_live]):
        raise Refusal(refused)
    return [other for other, _item in found]
