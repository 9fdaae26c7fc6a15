"""A part asks what its parent asks, and a parent is done when its parts have met all of that."""

from collections.abc import Sequence
from typing import NamedTuple

from openharness.gates.change import Change
from openharness.gates.content import content_findings
from openharness.model.findings import Finding, Refusal, as_warning
from openharness.model.layout import INFO, REQUIREMENTS, VERIFICATION
from openharness.model.names import comparable
from openharness.model.package import Package
from openharness.model.policy import Rules
from openharness.model.promises import same_words
from openharness.model.receipt import PARTS
from openharness.model.reviews import gates_to_approve
from openharness.model.states import FLOWS

MET, BEGUN, OPEN = "met", "begun", "open"


class Coverage(NamedTuple):
    """One requirement of a parent."""

    id: str
    text: str
    parts: list[Package]
    outdated: list[Package]  # Those that took it when it had other words.

    @property
    def state(self) -> str:
        if any(part.progress.is_verified for part in self.parts):
            return MET
        return BEGUN if self.parts else OPEN


def live_parts(parent: Package, candidates: Sequence[Package]) -> list[Package]:
    return [each for each in candidates if each.progress.parent == parent.info.id and not each.progress.outcome]


def asks(part: Package, text: str) -> bool:
    return any(same_words(item["text"], text) for item in part.requirements)


def coverage(parent: Package, parts: Sequence[Package]) -> list[Coverage]:
    rows = []
    for item in parent.requirements:
        taking = [part for part in parts if item["id"] in part.progress.covers]
        current = [part for part in taking if asks(part, item["text"])]
        rows.append(Coverage(item["id"], item["text"], current, [part for part in taking if part not in current]))
    return rows


def unmet_findings(parent: Package, parts: Sequence[Package]) -> list[Finding]:
    unmet = [row for row in coverage(parent, parts) if row.state != MET]
    unfinished = [part for part in parts if not part.progress.is_verified]
    if unfinished:
        names = ", ".join(part.location.name for part in unfinished)
        return [parent.finding("parts-open", INFO, parts=names, part=unfinished[0].handle)]
    if unmet:
        return [parent.finding("parts-missing", REQUIREMENTS, covers=",".join(row.id for row in unmet))]
    return []


def amendment_findings(part: Package, parent: Package) -> list[Finding]:
    """Returns each requirement in which the two no longer agree."""
    texts = {item["id"]: item["text"] for item in parent.requirements}
    values = {"parent": parent.location.name}
    findings = []
    for name in part.progress.covers:
        if name not in texts:
            kept = ",".join(each for each in part.progress.covers if each in texts)
            findings.append(part.finding("parent-dropped", REQUIREMENTS, None, requirement=name, kept=kept, **values))
        elif not asks(part, texts[name]):
            findings.append(
                part.finding("parent-amended", REQUIREMENTS, None, requirement=name, text=texts[name], **values)
            )
    return findings


def design_findings(part: Package, parent: Package, rules: Rules) -> list[Finding]:
    """A part needs no design of its own, so it must not be a way around its parent's."""
    progress, to_approve = parent.progress, gates_to_approve(parent, rules)
    for stage in FLOWS[progress.task_type] if not progress.outcome else ():
        is_ahead = stage.document not in (None, VERIFICATION) and stage.gate not in progress.gates
        if is_ahead and (stage.gate in to_approve or content_findings(parent, stage)):
            return [part.finding("parent-unplanned", INFO, parent=parent.handle, document=stage.document)]
    return []


def family_findings(package: Package, change: Change) -> list[Finding]:
    """For a package that the change verifies."""
    try:
        return _as_a_parent(package, change) + _as_a_part(package, change)
    except Refusal as refused:
        return refused.findings


def _as_a_parent(package: Package, change: Change) -> list[Finding]:
    proof = package.receipt.get("proof") if package.receipt else None
    rests_on_parts = bool(proof and proof["kind"] == PARTS)
    if not rests_on_parts and not package.info.has_parts:
        return []
    parts = live_parts(package, change.now.mentioning(package.location.root, [package.info.id]))
    return unmet_findings(package, parts) if parts or rests_on_parts else []


def _as_a_part(package: Package, change: Change) -> list[Finding]:
    if (parent_id := package.progress.parent) is None:
        return []
    root = package.location.root
    parent = next(iter(change.now.holders(root, {comparable(parent_id)})), None)
    if parent is None:
        return [package.finding("parent-unknown", INFO, parent=parent_id)]
    # The parent may have been amended after the part was done, and then it is the parent that waits.
    differences = map(as_warning, amendment_findings(package, parent))
    return [*design_findings(package, parent, change.rules(root)), *differences]
