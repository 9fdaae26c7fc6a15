"""What may still be corrected in an archive that has landed."""

from openharness.model.checks import meaning
from openharness.model.findings import Finding, Refusal
from openharness.model.history import added_events
from openharness.model.layout import EVIDENCE, INFO, REQUIREMENTS, VERIFICATION
from openharness.model.package import Package

_ALLOWED_EVENTS = ("adopted", "corrected", "abandoned", "relinked")
_WRITTEN_BY_COMMANDS = ("format", "status", "outcome", "updated_at", "history")


def frozen_findings(landed: Package, package: Package, edited_files: list[str]) -> list[Finding]:
    added = [event["event"] for event in added_events(landed.info.history, package.info.history)]
    if not package.location.archived or any(kind not in _ALLOWED_EVENTS for kind in added):
        return [package.finding("archive-frozen", INFO, part="state")]
    if "corrected" in added:
        return frozen_part_findings(landed, package)
    edited = edited_files + ([INFO] if _written_by_people(landed) != _written_by_people(package) else [])
    return [package.finding("archive-edited", name) for name in edited]


def frozen_part_findings(landed: Package, package: Package) -> list[Finding]:
    try:
        before, after = _frozen_parts(landed), _frozen_parts(package)
    except Refusal as refused:
        return refused.findings
    return [
        package.finding("archive-frozen", name, part=part)
        for name, part in before
        if before[name, part] != after[name, part]
    ]


def _frozen_parts(package: Package) -> dict[tuple[str, str], object]:
    return {
        (INFO, "type"): package.info.declared_type,
        (REQUIREMENTS, "requirements"): [(item["id"], "".join(item["text"].split())) for item in package.requirements],
        (VERIFICATION, "checks"): [meaning(check) for check in package.checks],
        (EVIDENCE, "results"): package.evidence["receipt"] if package.evidence else None,
    }


def _written_by_people(package: Package) -> dict[str, object]:
    return {key: value for key, value in package.info.data.items() if key not in _WRITTEN_BY_COMMANDS}
