"""`view`: one task, and what blocks its next gate."""

from typing import NamedTuple

from openharness.model.findings import Refusal, as_warning
from openharness.model.layout import Location
from openharness.model.package import Package
from openharness.tasks.passage import blockers, proof_findings
from openharness.tasks.standing import Standing, standing
from openharness.tasks.workspace import Workspace


class Covered(NamedTuple):
    id: str
    text: str
    checks: list[str]


def view(workspace: Workspace, location: Location) -> tuple[Standing, list[Covered]]:
    package = workspace.catalog.load(location)
    result = standing(workspace, package)
    findings = blockers(workspace, package)
    if not findings and result.evidence == "stale" and not package.progress.outcome:
        findings = proof_findings(workspace, package)
    return result._replace(findings=tuple(map(as_warning, findings))), _requirements(package)


def _requirements(package: Package) -> list[Covered]:
    try:
        requirements = package.requirements
        checks = package.checks if requirements else []
    except Refusal:
        return []
    return [
        Covered(item["id"], item["text"], [check["id"] for check in checks if item["id"] in check["covers"]])
        for item in requirements
    ]
