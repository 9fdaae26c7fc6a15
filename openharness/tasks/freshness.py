"""Does a task's latest run still speak for the working tree?"""

from openharness.gates.binding import stale_findings
from openharness.gates.change import landed_archive, run_has_landed
from openharness.gates.proof import always_findings, stale_paths
from openharness.model.findings import Finding
from openharness.model.package import Package
from openharness.tasks.footprint import measure
from openharness.tasks.merged_files import merged_files
from openharness.tasks.workspace import Workspace


def has_landed(workspace: Workspace, package: Package) -> bool:
    is_frozen = package.progress.is_verified and landed_archive(package, workspace.landed) is not None
    return is_frozen or run_has_landed(package, workspace.landed) or run_has_landed(package, workspace.targets)


def staleness_findings(workspace: Workspace, package: Package) -> list[Finding]:
    if (receipt := package.receipt) is None or has_landed(workspace, package):
        return []
    footprint = measure(workspace, package)
    paths = stale_paths(receipt, footprint.entries, footprint.snapshot.entry, workspace.rules)
    merged = merged_files(workspace, package, footprint.entries)
    return stale_findings({path: package for path in paths if path not in merged}) or always_findings(
        package, receipt, workspace.rules
    )


def evidence_state(workspace: Workspace, package: Package) -> str:
    """One of none, failed, fresh, stale and landed."""
    if package.progress.run is None:
        return "none"
    if package.progress.result == "failed":
        return "failed"
    if package.progress.outcome or not package.receipt or package.receipt["documents"] != package.plan:
        return "stale"
    if has_landed(workspace, package):
        return "landed"
    return "stale" if staleness_findings(workspace, package) else "fresh"
