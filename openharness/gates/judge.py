"""The one judge that the CLI, the hook and CI ask: is this change allowed?"""

from openharness.gates.binding import binding_findings, verifies
from openharness.gates.change import Change
from openharness.gates.identity import new_clash_findings
from openharness.gates.lineage import deleted_packages, deletion_findings, lineage_findings
from openharness.gates.package import package_findings, runnable_findings
from openharness.gates.parts import family_findings
from openharness.gates.promises import new_ending_findings
from openharness.gates.reviews import check_review_findings, new_approval_findings
from openharness.gates.strays import stray_findings
from openharness.gates.teamwork import teamwork_findings
from openharness.model.findings import Finding, Refusal, errors
from openharness.model.layout import CONFIG, is_config
from openharness.model.policy import Policy


def judge(change: Change) -> list[Finding]:
    verified = [package for package in change.packages if verifies(package, change)]
    findings = [
        *config_findings(change),
        *stray_findings(change),
        *new_clash_findings(change),
        *record_findings(change),
        *binding_findings(verified, change),
        *new_ending_findings(change),
    ]
    # A package with a fault of its own may not be readable enough to tell what was reviewed.
    faulty = {change.locate(item.path or "") for item in errors(findings)}
    for package in (package for package in change.packages if package.location not in faulty):
        if package in verified and (receipt := package.receipt):
            findings += check_review_findings(package, receipt["footprint"], change.rules(package.location.root))
            findings += runnable_findings(package)
            findings += family_findings(package, change)
        findings += new_approval_findings(package, change) + teamwork_findings(package, change)
    return list(dict.fromkeys(findings))


def record_findings(change: Change) -> list[Finding]:
    """Rules 1 and 2, which need no code."""
    findings = [
        item for package in change.packages for item in (*package_findings(package), *lineage_findings(package, change))
    ]
    unreadable = (change.now.unreadable[place] for place in change.locations if place in change.now.unreadable)
    findings += [item for refused in unreadable for item in refused.findings]
    return findings + [item for was in deleted_packages(change) for item in deletion_findings(was, change)]


def config_findings(change: Change) -> list[Finding]:
    findings = []
    for path in sorted(path for path in change.paths if is_config(path)):
        try:
            if isinstance(content := change.snapshot.read(path), Finding):
                findings.append(content)
            elif content is not None:
                Policy.parse(path.removesuffix(CONFIG), content, change.memo)
        except Refusal as refused:
            findings += refused.findings
    return findings
