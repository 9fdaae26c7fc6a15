"""What the specification needs of one package, in a form that can be cached."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypedDict

from openharness.model.checks import Check, execution_digest
from openharness.model.promises import IMPORTED_SPECIFICATION, Ending
from openharness.model.receipt import PARTS, REVIEWED, SHARED, UNTRIED, Entry, Receipt, own_changes
from openharness.model.source_files import is_code, is_prose

if TYPE_CHECKING:
    from openharness.model.package import Package


class RequirementEntry(TypedDict):
    id: str
    text: str
    line: int
    proof: str  # As the receipt has it; empty if nothing was ever checked.
    checks: list[str]
    tests: list[list[str]]  # Each a `PromisedTest`, or only its id where the receipt has no more.
    unlinked: list[list[str]]  # Those that it had before it was linked again.
    is_shared: bool  # Nothing says that the tests are about this requirement rather than another of its task.
    code: dict[str, list[str]]


class TaskEntry(TypedDict):
    id: str
    name: str
    archived: bool
    title: str
    at: str
    line: str
    verified: bool
    promises: bool  # Whether its requirements are promises. A parent's are its parts'.
    parent: str | None
    supersedes: list[str]
    endings: list[Ending]
    requirements: list[RequirementEntry]
    decisions: list[tuple[str, str, str, list[str]]]  # The id, the decision, its reason, and the requirements named.
    checks: dict[str, Check]  # As they ran.
    counting: list[str]  # The checks in which tests were counted.
    base: str | None
    files: dict[str, list[Entry]]  # What the task itself changed, less prose.
    inherited_tests: dict[str, Entry]
    sources: list[str]  # The code among those files.
    code: dict[str, list[str]]
    followed: dict[str, list[str]]


def entry_of(package: Package, is_test: Callable[[str], bool]) -> TaskEntry | None:
    """Returns None for a package that has no bearing on the specification."""
    info, progress = package.info, package.progress
    is_specification = progress.is_imported and (info.source_id or "").startswith(IMPORTED_SPECIFICATION)
    if progress.outcome or not (progress.is_verified or is_specification or info.has_parts):
        return None
    receipt = _verified_receipt(package) if progress.is_verified else None
    proof = receipt.get("proof") if receipt else None
    files = {path: pair for path, pair in own_changes(receipt).items() if not is_prose(path)} if receipt else {}
    inherited = [path for path in receipt["inherited"] if is_test(path)] if receipt else []
    return {
        "id": info.id,
        "name": package.location.name,
        "archived": package.location.archived,
        "title": info.title,
        "at": receipt["run"]["at"] if receipt else info.text("updated_at"),
        "line": info.fields.get("line") or (info.title if is_specification else ""),
        "verified": progress.is_verified,
        "promises": is_specification or (progress.is_verified and not (proof and proof["kind"] == PARTS)),
        "parent": progress.parent,
        "supersedes": info.supersedes,
        "endings": list(progress.endings.values()),
        "requirements": _requirements(package, receipt),
        "decisions": [(each.id, each.decision, each.reason, each.requirements) for each in package.decisions],
        "checks": _checks_as_they_ran(package, receipt) if receipt else {},
        "counting": [result["id"] for result in receipt["checks"] if result["tests"]] if receipt else [],
        "base": receipt["run"]["base"] if receipt else None,
        "files": files,
        "inherited_tests": {path: package.footprint[path][1] for path in inherited if path in package.footprint},
        "sources": [path for path, (_before, after) in files.items() if after and is_code(path) and not is_test(path)],
        "code": proof.get("code", {}) if proof else {},
        "followed": proof.get("followed", {}) if proof else {},
    }


def declarations_of(package: Package) -> TaskEntry:
    """Returns an entry that ends what this task will end once it is verified, and promises nothing yet."""
    info = package.info
    return {
        "id": info.id, "name": package.location.name, "archived": False, "title": info.title, "at": "", "line": "",
        "verified": True, "promises": False, "parent": package.progress.parent, "supersedes": info.supersedes,
        "endings": list(package.progress.endings.values()), "requirements": [], "decisions": [], "checks": {},
        "counting": [], "base": None, "files": {}, "inherited_tests": {}, "sources": [], "code": {}, "followed": {},
    }  # fmt: skip


def _verified_receipt(package: Package) -> Receipt:
    """Words or results that were edited by hand must not be shown as promises."""
    from openharness.gates.package import broken_seals
    from openharness.gates.proof import evidence_findings
    from openharness.model.findings import Refusal
    from openharness.model.layout import EVIDENCE, REQUIREMENTS

    if package.receipt is None:
        raise Refusal(evidence_findings(package) or [package.finding("evidence-missing", EVIDENCE)])
    if REQUIREMENTS in broken_seals(package):
        raise Refusal([package.finding("seal-broken", REQUIREMENTS)])
    return package.receipt


def _checks_as_they_ran(package: Package, receipt: Receipt) -> dict[str, Check]:
    ran = {result["id"]: result["digest"] for result in receipt["checks"]}
    return {check["id"]: check for check in package.commands if ran.get(check["id"]) == execution_digest(check)}


def _requirements(package: Package, receipt: Receipt | None) -> list[RequirementEntry]:
    commands = {check["id"] for check in package.commands} if receipt else set()
    covering = package.covering
    entries = []
    for item in package.requirements:
        entry: RequirementEntry = {
            "id": item["id"], "text": item["text"], "line": item["line"], "proof": "", "tests": [], "unlinked": [],
            "checks": [name for name in covering.get(item["id"], []) if name in commands], "is_shared": True,
            "code": {},
        }  # fmt: skip
        if receipt:
            _add_proof(entry, receipt)
            _add_later_links(entry, package)
        entries.append(entry)
    return entries


def _add_proof(entry: RequirementEntry, receipt: Receipt) -> None:
    proof = receipt.get("proof")
    shown = proof["requirements"].get(entry["id"]) if proof else None
    if not proof or not shown:
        entry["proof"] = UNTRIED if entry["checks"] else REVIEWED
        return
    definitions = proof.get("definitions", {})
    entry["proof"], entry["code"] = shown["proof"], shown.get("code", {})
    entry["tests"] = [[test, *definitions.get(test, [])] for test in shown["tests"]]
    entry["is_shared"] = shown["proof"] == SHARED or not shown["tests"]


def _add_later_links(entry: RequirementEntry, package: Package) -> None:
    for event in package.info.history:
        if event["event"] == "relinked" and entry["id"] in event["definitions"]:
            if not entry["is_shared"]:
                entry["unlinked"] = [*entry["unlinked"], *entry["tests"]]
            entry["tests"], entry["is_shared"] = event["definitions"][entry["id"]], False
