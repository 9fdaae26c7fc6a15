"""Does one package hold together: its status, its seals and every gate that it claims to have passed?"""

from collections.abc import Callable

from openharness.gates.content import content_findings, overlooked_findings
from openharness.gates.proof import evidence_findings, run_findings, unreviewed_findings
from openharness.model.findings import Finding, Refusal
from openharness.model.layout import INFO, REQUIREMENTS, VERIFICATION
from openharness.model.package import Package
from openharness.model.states import ARCHIVED, STAGE_OF_DOCUMENT
from openharness.model.text import decode_resolved


def package_findings(package: Package) -> list[Finding]:
    findings = reading_findings(package)
    if not package.info.is_legacy:
        findings += status_findings(package)
        if not package.progress.outcome:
            findings += _guarded(plan_findings, package) + _guarded(evidence_findings, package)
            findings = findings or (_guarded(_proof_findings, package) if package.progress.is_verified else [])
    return list(dict.fromkeys(findings))


def _guarded(rule: Callable[[Package], list[Finding]], package: Package) -> list[Finding]:
    try:
        return rule(package)
    except Refusal as refused:
        return refused.findings


def reading_findings(package: Package) -> list[Finding]:
    findings = []
    for name in package.files:
        try:
            decode_resolved(package.content(name) or b"", package.path(name))
        except Refusal as refused:
            findings += refused.findings
    return findings


def status_findings(package: Package) -> list[Finding]:
    info, progress = package.info, package.progress
    if info.status != progress.state:
        return [package.finding("status-edited", INFO, key="status", found=info.status, expected=progress.state)]
    if (outcome := info.text("outcome")) != (progress.outcome or ""):
        expected = progress.outcome or "null"
        return [package.finding("status-edited", INFO, key="outcome", found=outcome or "null", expected=expected)]
    if package.location.archived != (progress.state == ARCHIVED):
        home = package.location._replace(archived=not package.location.archived).folder
        return [package.finding("package-misplaced", INFO, status=info.status, home=home)]
    return []


def broken_seals(package: Package) -> list[str]:
    """The documents of passed gates that no longer say what was sealed."""
    names = [stage.document for stage in package.progress.passed if stage.document]
    present = {name: document["seal"] for name in names if (document := package.document(name))}
    return [name for name in names if present.get(name) != package.progress.seals.get(name)]


def plan_findings(package: Package) -> list[Finding]:
    progress = package.progress
    findings = [
        package.finding("seal-broken" if name in package.files else "document-deleted", name)
        for name in broken_seals(package)
    ]
    if package.info.declared_type != progress.task_type:
        findings.append(
            package.finding("type-changed", INFO, found=package.info.declared_type, sealed=progress.task_type)
        )
    ours = (stage for stage in progress.passed if stage.gate not in progress.inherited)
    return findings or [item for stage in ours for item in content_findings(package, stage)]


def runnable_findings(package: Package) -> list[Finding]:
    """A package adopted past its design gates still needs real checks before it can be verified."""
    findings = content_findings(package, STAGE_OF_DOCUMENT[VERIFICATION])
    return findings or [item for name in (REQUIREMENTS, VERIFICATION) for item in overlooked_findings(package, name)]


def _proof_findings(package: Package) -> list[Finding]:
    findings = content_findings(package, STAGE_OF_DOCUMENT[VERIFICATION]) or run_findings(package)
    return findings or (unreviewed_findings(package, package.receipt) if package.receipt else [])
