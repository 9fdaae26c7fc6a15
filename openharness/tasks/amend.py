"""`amend`: seal a changed plan again, in the open."""

from collections.abc import Sequence

from openharness.gates.content import content_findings
from openharness.gates.package import broken_seals, plan_findings
from openharness.model.checks import split_link
from openharness.model.findings import Refusal, refuse_on_error
from openharness.model.history import BINDING_DOCUMENTS, Event
from openharness.model.layout import EVIDENCE, INFO, REQUIREMENTS, Location
from openharness.model.package import Package
from openharness.model.states import STAGE_OF_DOCUMENT, is_before
from openharness.tasks.asked import Amendment
from openharness.tasks.blockers import owed_approvals
from openharness.tasks.draft import Draft, editing
from openharness.tasks.guards import (
    landed_copy,
    require_not_abandoned,
    require_not_landed,
    require_readable,
    stated_reason,
)
from openharness.tasks.passage import add_missing_document, result_of
from openharness.tasks.sealing import sealing
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace


def amend(workspace: Workspace, location: Location, amendment: Amendment) -> Standing:
    with editing(workspace, location) as draft:
        require_readable(workspace, draft.package)
        has_another_job = bool(amendment.links) or amendment.declares
        changes_the_plan = amendment.changes_the_kind or _has_edits(draft.package) or not has_another_job
        if amendment.reason is not None and changes_the_plan:
            _amend(draft, amendment, amendment.reason)
        if amendment.links:
            _link_tests(draft, amendment.links)
        if amendment.declares:
            from openharness.tasks.declaring import declare

            declare(draft, amendment)
    return result_of(draft)


def _has_edits(package: Package) -> bool:
    return bool(broken_seals(package)) or package.info.declared_type != package.progress.task_type


def _amend(draft: Draft, amendment: Amendment, reason: str) -> None:
    workspace, package = draft.workspace, draft.package
    event: Event = {"event": "amended", "reason": stated_reason(workspace, package, reason, "an amendment")}
    if amendment.changes_the_kind:
        require_not_landed(workspace, package)
    if amendment.refactor is not None:
        event["refactor"] = str(amendment.refactor).lower()
    if amendment.existing is not None:
        event["existing"] = str(amendment.existing).lower()
    if landed := landed_copy(workspace, package):
        _correct(draft, landed, event)
    else:
        _change_plan(draft, event)
    if not draft.package.progress.outcome:
        refuse_on_error(plan_findings(draft.package))


def _link_tests(draft: Draft, links: Sequence[str]) -> None:
    """Each link is `R2=NAME`. The documents stay as they were sealed, so a reviewer need not hear of it."""
    workspace, package = draft.workspace, draft.package
    known = {item["id"] for item in package.requirements}
    tests: dict[str, list[str]] = {}
    for link in map(workspace.masker.line, links):
        requirement, name = split_link(link)
        if not requirement or not name or requirement not in known:
            cause = "names no requirement of this task" if requirement and name else "is not like R1=NAME"
            raise Refusal([package.finding("link-invalid", REQUIREMENTS, link=link, cause=cause)])
        tests.setdefault(requirement, []).append(name)
    if landed_copy(workspace, package):
        from openharness.tasks.relink import relink

        relink(draft, tests)
        return
    require_not_abandoned(package)
    draft.record({"event": "linked", "tests": tests})
    draft.update_evidence()


def _change_plan(draft: Draft, event: Event) -> None:
    package, progress = draft.package, draft.package.progress
    changed = broken_seals(package)
    event |= sealing(draft.workspace, package, changed)
    if package.info.declared_type != progress.task_type:
        event["type"] = package.info.declared_type
        event["diffs"] = event.get("diffs", {}) | {"type": f"- {progress.task_type}\n+ {event['type']}"}
    elif not changed and "refactor" not in event and "existing" not in event and not draft.original.info.is_legacy:
        draft.warnings.append(package.finding("nothing-amended", INFO))
    voids_evidence = (
        "type" in event
        or "existing" in event
        or event.get("refactor") == "false"
        or not set(changed).isdisjoint(BINDING_DOCUMENTS)
    )
    if voids_evidence and not progress.outcome and is_before("implementing", progress.state):
        event["state"] = "implementing"
    draft.record(event)
    # The plan's own check passes over gates that the original tool passed, but new text must meet ours.
    inherited = [STAGE_OF_DOCUMENT[name] for name in changed if STAGE_OF_DOCUMENT[name].gate in progress.inherited]
    refuse_on_error(
        item
        for stage in inherited
        if stage.document in BINDING_DOCUMENTS
        for item in content_findings(draft.package, stage)
    )
    refuse_on_error(owed_approvals(draft.workspace, draft.package, [STAGE_OF_DOCUMENT[name].gate for name in changed]))
    draft.update_evidence()
    add_missing_document(draft)


def _correct(draft: Draft, landed: Package, event: Event) -> None:
    """A landed archive takes a typo or the removal of a secret, and no diff is kept that would repeat one."""
    from openharness.gates.frozen import frozen_part_findings

    package = draft.package
    refuse_on_error(frozen_part_findings(landed, package))
    evidence, receipt = package.evidence, landed.receipt
    is_as_written = package.receipt or (evidence and landed.evidence and evidence["frame"] == landed.evidence["frame"])
    if receipt and not is_as_written:
        raise Refusal([package.finding("archive-frozen", EVIDENCE, part="results")])
    draft.record(
        event | {"event": "corrected"} | sealing(draft.workspace, package, broken_seals(package), with_diffs=False)
    )
    if receipt and evidence:
        draft.write_evidence(receipt, evidence["outputs"], evidence["notes"])
