"""A task's parent and parts, as the working tree has them."""

from collections.abc import Sequence
from typing import NamedTuple

from openharness.gates.parts import (
    MET,
    Coverage,
    amendment_findings,
    coverage,
    design_findings,
    live_parts,
    unmet_findings,
)
from openharness.model.checks import Check
from openharness.model.findings import Finding, Refusal, as_warning, refusal
from openharness.model.history import second_sealings
from openharness.model.layout import DETAILED, INFO, OVERVIEW, REQUIREMENTS, Location
from openharness.model.names import comparable
from openharness.model.package import Package
from openharness.model.promises import same_words
from openharness.model.text import decode, encode_like
from openharness.model.yaml_edit import YamlEditor
from openharness.repo import transaction
from openharness.tasks.lookup import find_task
from openharness.tasks.workspace import Workspace


class Family(NamedTuple):
    """What the doors show of a task's place among others."""

    parent: Package | None = None
    rows: Sequence[Coverage] = ()  # Of its own requirements, if it has parts.
    parts: Sequence[Package] = ()
    differences: Sequence[Finding] = ()  # The requirements in which it no longer agrees with its parent.
    amendments: Sequence[str] = ()  # The reasons for which its parent's design has changed since it began.

    @property
    def met(self) -> int:
        return sum(row.state == MET for row in self.rows)


def parts_of(workspace: Workspace, parent: Package) -> list[Package]:
    """Abandoned ones are left out."""
    if not parent.info.has_parts:
        return []
    catalog = workspace.catalog
    tasks = [task for task in catalog.every_task() if task.parent == parent.info.id]
    loaded = (catalog.load_readable(workspace.layout.location(task.archived, task.name)) for task in tasks)
    parts = live_parts(parent, [each for each in loaded if each])
    return sorted(parts, key=lambda part: (part.info.history[0]["at"], part.location.name))


def is_carried_by_parts(workspace: Workspace, package: Package) -> bool:
    return bool(parts_of(workspace, package))


def checks_of_parts(workspace: Workspace, parent: Package) -> list[Check]:
    """Returns the checks with which its parts met its requirements, or none while one is not met."""
    from openharness.tasks.prefill import checks_taken

    parts = parts_of(workspace, parent)
    if not parts or unmet_findings(parent, parts):
        return []
    checks = []
    for row in coverage(parent, parts):
        part = row.parts[-1]
        covers = {item["id"]: row.id for item in part.requirements if same_words(item["text"], row.text)}
        checks += checks_taken(part.checks, covers, {})
    return checks


def parent_of(workspace: Workspace, part: Package) -> Package | None:
    task = workspace.catalog.named(part.progress.parent) if part.progress.parent else None
    return task and workspace.catalog.load_readable(workspace.layout.location(task.archived, task.name))


def family_of(workspace: Workspace, package: Package) -> Family:
    parent, parts = parent_of(workspace, package), parts_of(workspace, package)
    amendments = _design_changes(package, parent) if parent else []
    try:
        rows = coverage(package, parts) if parts else []
        differences = _differences(workspace, package, parent) if parent else []
    except Refusal:
        rows, differences = [], []  # The task's own findings say why.
    return Family(parent, rows, parts, differences, amendments)


def _design_changes(part: Package, parent: Package) -> list[str]:
    began = part.info.history[0]["at"]
    changes = second_sealings(parent.info.history) if not part.location.archived else []
    return [
        reason for event, changed, reason in changes if event["at"] >= began and {OVERVIEW, DETAILED} & set(changed)
    ]


def family_findings(workspace: Workspace, package: Package, *, with_parts: bool) -> list[Finding]:
    """Returns what holds a task back for the sake of its parent and, `with_parts`, of its parts."""
    if package.progress.parent:
        if (parent := parent_of(workspace, package)) is None:
            return [package.finding("parent-unknown", INFO, parent=package.progress.parent)]
        differences = [] if parent.progress.outcome else amendment_findings(package, parent)
        if findings := design_findings(package, parent, workspace.rules) or differences:
            return findings
    parts = parts_of(workspace, package) if with_parts else []
    return unmet_findings(package, parts) if parts else []


def _differences(workspace: Workspace, part: Package, parent: Package) -> list[Finding]:
    if parent.progress.outcome or part.progress.outcome:
        return []
    if not part.progress.is_verified:
        return list(map(as_warning, amendment_findings(part, parent)))
    # A finished part is not changed again, so what is missing is another.
    rows = [row for row in coverage(parent, parts_of(workspace, parent)) if not row.parts]
    values = {"parent": parent.location.name, "handle": parent.handle}
    return [
        part.finding("part-outdated", REQUIREMENTS, None, requirement=row.id, text=row.text, **values)
        for row in rows
        if any(each.info.id == part.info.id for each in row.outdated)
    ]


def open_parent(workspace: Workspace, typed: str, covers: Sequence[str], part: Package | None = None) -> Package:
    """Returns the task that `--parent` names, if it can take a part for these requirements."""
    parent = workspace.catalog.load(find_task(workspace, typed))
    known = [item["id"] for item in parent.requirements]
    unknown = [name for name in covers if name not in known]
    causes = {
        "belongs to another root": parent.location.root != workspace.root,
        "is finished, and takes no more parts": parent.location.archived or parent.progress.is_verified,
        "has no requirements yet": not known,
        f"has no {', '.join(unknown)}; it has {', '.join(known)}": bool(unknown),
    }
    if part:
        _require_no_cycle(workspace, part, parent)
    if cause := next((cause for cause, applies in causes.items() if applies), None):
        raise refusal("parent-invalid", parent.path(REQUIREMENTS), parent=parent.handle, cause=cause)
    return parent


def _require_no_cycle(workspace: Workspace, part: Package, parent: Package) -> None:
    """A parent waits for its parts, so a part cannot be above it or wait for it."""
    above = [parent]
    while (next_up := parent_of(workspace, above[-1])) and all(each.info.id != next_up.info.id for each in above):
        above.append(next_up)
    waits_for = {comparable(name) for name in (part.info.id, *part.info.fields.get("depends_on", ()))}
    for at, each in enumerate(above, 1):
        if comparable(each.info.id) in waits_for:
            cycle = " → ".join(task.location.name for task in (part, *above[:at]))
            raise Refusal([part.finding("parent-cycle", INFO, cycle=cycle)])


def mark_as_parent(workspace: Workspace, location: Location) -> None:
    """Call it under the lock. It adds one line and no date, so that the branches of two parts merge cleanly."""
    parent = workspace.catalog.load(location)
    if not parent.info.has_parts:
        content = parent.content(INFO)
        editor = YamlEditor(decode(content or b"", parent.path(INFO)), parent.yaml, parent.path(INFO))
        editor.set("has_parts", "true", plain=True, before="owner" if "owner" in parent.info.data else "history")
        transaction.apply(workspace.top, location, location, {INFO: encode_like(editor.text, content)})
