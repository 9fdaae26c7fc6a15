"""`release`: gives a claim up, and leaves a receipt in the package."""

import os
from collections.abc import Callable, Mapping

from openharness.model.findings import Refusal, refusal
from openharness.model.layout import INFO, Location
from openharness.model.notes import RELEASE
from openharness.model.sections import is_real_text
from openharness.tasks.guards import stated_reason
from openharness.tasks.workspace import Workspace
from openharness.team.claim_record import Claim
from openharness.team.claim_store import Store, fetch_configured, known_claims
from openharness.team.claims import clone_locked, holder, this_worktree
from openharness.team.notes import add_note
from openharness.team.receipt import receipt_for


def release(
    workspace: Workspace, location: Location, said: Mapping[str, str], reason: str | None, worker: str | None
) -> tuple[dict[str, str], str]:
    """The receipt, and the path of its file. `said` is what the worker adds to what the tool can see."""
    workspace.require_usable()
    package = workspace.catalog.load(location)
    if not (held := _claim_on(workspace, lambda each: each.is_on(package.info.id, location.root))):
        raise Refusal([package.finding("not-claimed", INFO)])
    if reason is None:
        _require_own(workspace, held, worker, location)
    why = f": {stated_reason(workspace, package, reason, 'a release')}" if reason is not None else "."
    receipt = receipt_for(workspace, package, held, said)
    items = [f"{key.replace('_', ' ').capitalize()}: {text}" for key, text in receipt.items()]
    text = f"The claim of {held.worker} was released{why}"
    _note, path = add_note(workspace, location, RELEASE, text, items=items, occasion=f"release {held.claimed_at}")
    try:
        _give_up(workspace, held, location)
    except Refusal:
        os.remove(workspace.absolute(path))
        raise
    return receipt, path


def release_without_package(workspace: Workspace, typed: str, reason: str | None, worker: str | None) -> Claim | None:
    """A claim outlives a package that was deleted, or that is on another branch."""
    workspace.require_usable()
    held = _claim_on(
        workspace, lambda each: each.is_on(typed, workspace.root) or (each.root, each.name) == (workspace.root, typed)
    )
    if held:
        location = workspace.layout.location(False, held.name)
        if not is_real_text(reason or ""):
            _require_own(workspace, held, worker, location)
        _give_up(workspace, held, location)
    return held


def _claim_on(workspace: Workspace, is_meant: Callable[[Claim], bool]) -> Claim | None:
    fetch_configured(workspace.git, workspace.policy)
    return max(filter(is_meant, known_claims(workspace.git)), key=lambda each: each.is_live, default=None)


def _require_own(workspace: Workspace, held: Claim, worker: str | None, location: Location) -> None:
    if (held.is_live and held.worktree != this_worktree(workspace)) or (worker is not None and not held.is_by(worker)):
        raise _not_yours(held, location)


def _not_yours(held: Claim, location: Location) -> Refusal:
    return refusal("claim-not-yours", location.path(INFO), holder=holder(held), task=held.task)


def _give_up(workspace: Workspace, held: Claim, location: Location) -> None:
    def edit(claims: list[Claim]) -> list[Claim]:
        # It may have been taken over since this clone last looked.
        now = next((each for each in claims if each.is_on(held.task, held.root)), None)
        if now and now.claimed_at != held.claimed_at:
            raise _not_yours(now, location)
        return [each for each in claims if each is not now]

    with clone_locked(workspace):
        Store(workspace.git, held.remote, workspace.policy).change(edit, f"Release {held.task}")
