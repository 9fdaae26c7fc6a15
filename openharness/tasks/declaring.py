"""The part of `amend` that sets a task among others: what it ends, and whose part it is."""

from collections.abc import Sequence

from openharness.gates.parts import amendment_findings
from openharness.model.findings import Refusal, refuse_on_error
from openharness.model.history import Event
from openharness.model.layout import INFO, REQUIREMENTS
from openharness.model.package import Package
from openharness.model.promises import REPLACED, Wish
from openharness.tasks.asked import Amendment
from openharness.tasks.draft import Draft
from openharness.tasks.endings import Endings
from openharness.tasks.guards import require_not_abandoned, require_not_landed, stated_reason
from openharness.tasks.lookup import find_task
from openharness.tasks.parts import mark_as_parent, open_parent


def declare(draft: Draft, amendment: Amendment) -> None:
    workspace, package = draft.workspace, draft.package
    require_not_landed(workspace, package)
    require_not_abandoned(package)
    event: Event = {"event": "declared"}
    if amendment.reason is not None:
        event["reason"] = stated_reason(workspace, package, amendment.reason, "an amendment")
    if amendment.endings:
        wishes = [_with_successor(package, wish) for wish in amendment.endings]
        event["promises"] = Endings(workspace, package.path(INFO), package).resolve(wishes)
    if amendment.supersedes:
        _supersede(draft, amendment.supersedes)
        event.setdefault("promises", [])  # So that the checks run again, and `evidence.md` says so.
    parent = _new_parent(draft, amendment, event)
    draft.record(event)
    if parent:
        refuse_on_error(amendment_findings(draft.package, parent))
        mark_as_parent(workspace, parent.location)
    draft.update_evidence()


def _with_successor(package: Package, wish: Wish) -> Wish:
    ids = [item["id"] for item in package.requirements]
    if wish.by and wish.by not in ids:
        link = f"{wish.by}={wish.typed}"
        raise Refusal(
            [package.finding("link-invalid", REQUIREMENTS, link=link, cause="names no requirement of this task")]
        )
    return wish._replace(by=ids[0]) if wish.how == REPLACED and len(ids) == 1 else wish


def _supersede(draft: Draft, typed: Sequence[str]) -> None:
    workspace, package = draft.workspace, draft.package
    ids = [workspace.catalog.load(find_task(workspace, task)).info.id for task in typed]
    if package.info.id in ids:
        raise Refusal([package.finding("promise-unknown", INFO, typed=package.location.name, cause="is this task")])
    draft.set_field("supersedes", list(dict.fromkeys([*package.info.supersedes, *ids])))


def _new_parent(draft: Draft, amendment: Amendment, event: Event) -> Package | None:
    """Adds the parent and the requirements taken to the event, if either was given."""
    if amendment.parent is None and amendment.covers is None:
        return None
    progress = draft.package.progress
    typed = progress.parent if amendment.parent is None else amendment.parent
    if not typed:
        if amendment.covers:
            raise Refusal([draft.package.finding("parent-needed", INFO)])
        event["parent"] = ""
        return None
    covers = list(amendment.covers or ())
    parent = open_parent(draft.workspace, typed, covers, draft.package)
    if amendment.covers is None and parent.info.id == progress.parent:
        covers = progress.covers
    event.update({"parent": parent.info.id, "covers": covers})
    return parent
