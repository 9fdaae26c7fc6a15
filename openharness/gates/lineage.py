"""Rules 1 and 2: a package grows out of its earlier versions, and a landed archive stays as it is."""

from openharness.gates.change import Change, Parent, landed_archive
from openharness.gates.frozen import frozen_findings
from openharness.gates.package import package_findings
from openharness.gates.reverts import is_reverted
from openharness.model.findings import Finding
from openharness.model.history import added_events, keeps
from openharness.model.layout import INFO
from openharness.model.notes import note_id
from openharness.model.package import Package
from openharness.model.seals import seal
from openharness.model.states import is_before


def adoption_state(package: Package) -> str:
    """Where a package of the original tool stands here: it is verified only after a real run."""
    if package.location.archived:
        return "archived"
    return package.info.status if is_before(package.info.status, "verifying") else "verifying"


def legacy_findings(package: Package, earlier: list[Package]) -> list[Finding]:
    """A package without history may stand only where it was committed, or at the very start."""
    if any(not was.info.is_legacy for was in earlier):
        return [package.finding("history-lost", INFO)]
    standing = (package.info.status, package.location.archived)
    if not earlier:
        return (
            [] if standing == ("proposing", False) else [package.finding("history-missing", INFO, status=standing[0])]
        )
    if all(standing != (was.info.status, was.location.archived) for was in earlier):
        return [
            package.finding("status-edited", INFO, key="status", found=standing[0], expected=earlier[0].info.status)
        ]
    return []


def lineage_findings(package: Package, change: Change) -> list[Finding]:
    if change.was_unreadable(package.location):
        return []
    earlier = change.earlier(package)
    versions = [was for _parent, was in earlier]
    findings = (
        legacy_findings(package, versions) if package.info.is_legacy else _unearned_findings(package, versions, change)
    )
    for parent, was in earlier:
        lost = not keeps(was.info.history, package.info.history)
        found = [package.finding("history-lost", INFO)] if lost else []
        if landed_archive(was, change.trunk):
            found += frozen_findings(was, package, _edited_files(parent, was, package, change))
        if found and keeps(package.info.history, was.info.history) and lost and is_reverted(was, change):
            found = [was.finding("task-reverted", INFO)]
        # What got in past the hook and is itself invalid must be open to repair.
        findings += found if found and not package_findings(was) else []
    return findings


def _unearned_findings(package: Package, earlier: list[Package], change: Change) -> list[Finding]:
    """Adoption skips gates and a correction keeps the evidence, so each is open only to whom it is for."""
    adoptable = {"proposing", *(adoption_state(was) for was in earlier if was.info.is_legacy)}
    known = [event for was in earlier for event in was.info.history]
    findings = []
    for event in added_events(known, package.info.history):
        if event["event"] == "adopted" and event["state"] not in adoptable:
            findings.append(package.finding("history-missing", INFO, status=event["state"]))
        elif event["event"] == "imported" and (event is not package.info.history[0] or earlier):
            findings.append(package.finding("history-missing", INFO, status="an imported record"))
        elif event["event"] == "corrected" and not any(landed_archive(was, change.trunk) for was in earlier):
            findings.append(package.finding("correction-misplaced", INFO))
    return findings


def _edited_files(parent: Parent, was: Package, package: Package, change: Change) -> list[str]:
    """Files other than `task-info.yaml` that changed by more than their formatting."""
    before = {name: entries[0] for name, entries in parent.touched.get(was.location, {}).items()}
    after = {name: entries[1] for name, entries in parent.touched.get(package.location, {}).items()}
    edited = []
    for name in sorted(before.keys() | after.keys()):
        is_a_new_note = note_id(name) and not before.get(name)
        if name != INFO and before.get(name) != after.get(name) and not is_a_new_note:
            old, new = parent.snapshot.read(was.path(name)), change.snapshot.read(package.path(name))
            is_text = name.endswith(".md") and isinstance(old, bytes) and isinstance(new, bytes)
            if not is_text or _words(old) != _words(new):
                edited.append(name)
    return edited


def _words(content: object) -> str:
    return seal(content.decode("utf-8", "replace")) if isinstance(content, bytes) else ""


def deleted_packages(change: Change) -> list[Package]:
    """Packages that every parent has and the snapshot does not."""
    gone = [change.departed(parent) for parent in change.parents]
    candidates = [was for key, packages in gone[0].items() if all(key in others for others in gone) for was in packages]
    if not candidates:
        return []
    arrived = (change.now.at(location) for location in change.parents[0].touched)
    continued = {was.location for package in filter(None, arrived) for _parent, was in change.earlier(package)}
    unreadable = {location.name for location in change.now.unreadable}
    return [
        was
        for was in candidates
        if was.location not in continued and was.location.name not in unreadable and not change.still_held(was)
    ]


def deletion_findings(was: Package, change: Change) -> list[Finding]:
    has_passed_a_gate = any(event["event"] == "gate" for event in was.info.history) or was.info.status != "proposing"
    if not has_passed_a_gate or package_findings(was):
        return []
    if is_reverted(was, change):
        return [was.finding("task-reverted", INFO)]
    return [was.finding("archive-deleted" if landed_archive(was, change.trunk) else "package-deleted", INFO)]
