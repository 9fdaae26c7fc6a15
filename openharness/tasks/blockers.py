"""What holds a task back from its next gate."""

from openharness.gates.change import run_has_landed
from openharness.gates.content import content_findings
from openharness.gates.package import package_findings, runnable_findings
from openharness.gates.proof import run_findings
from openharness.gates.reviews import CODE_GATES, approval_findings, review_findings
from openharness.gates.teamwork import DEPENDENT_GATES, acceptance_findings, dependency_findings
from openharness.model.findings import Finding, Refusal, errors
from openharness.model.layout import EVIDENCE
from openharness.model.package import Package
from openharness.model.receipt import Receipt, commands_passed, proof_refusals
from openharness.model.reviews import gates_to_approve
from openharness.model.states import ARCHIVED, stage_of
from openharness.tasks.workspace import Workspace

_RELATED_GATES = (*DEPENDENT_GATES, "verified", ARCHIVED)


def gate_findings(workspace: Workspace, package: Package, *, with_approvals: bool = True) -> list[Finding]:
    """What holds a sound package back from its next gate."""
    if (stage := package.progress.stage) is None or package.progress.state == ARCHIVED:
        return []
    if findings := relation_findings(workspace, package, stage.gate):
        return findings
    if stage.document:
        findings = content_findings(package, stage)
    elif not (findings := runnable_findings(package)) and stage.gate != "implemented":
        findings = proof_findings(workspace, package) or owed_reviews(workspace, package)
    if not findings and stage.gate in DEPENDENT_GATES:
        findings = dependency_findings(
            package, lambda name: task.done if (task := workspace.catalog.named(name)) else None
        )
    if not findings and stage.gate == ARCHIVED:
        findings = acceptance_findings(package, package.footprint, workspace.rules)
    return findings or owed_approvals(workspace, package, [stage.gate] if with_approvals else [])


def relation_findings(workspace: Workspace, package: Package, gate: str) -> list[Finding]:
    """Returns what holds a gate for the sake of other tasks: a parent, parts, or one that ends the same promise."""
    if gate not in _RELATED_GATES or not workspace.place.in_git:
        return []
    findings = []
    if package.progress.parent or package.info.has_parts:
        from openharness.tasks.parts import family_findings

        # A parent that has no checks of its own takes its parts', so it waits for them before that gate.
        findings = family_findings(workspace, package, with_parts=gate != "verification_designed" or not package.checks)
    if package.progress.endings and not findings:
        from openharness.gates.promises import conflict_findings
        from openharness.tasks.changes import working_change

        findings = errors(
            conflict_findings(package, [working_change(workspace).now, *workspace.landed], workspace.landed)
        )
    return findings


def owed_approvals(workspace: Workspace, package: Package, gates: list[str]) -> list[Finding]:
    if (
        not gates
        or not workspace.place.in_git
        or not set(gates).intersection(gates_to_approve(package, workspace.rules))
    ):
        return []
    from openharness.tasks.footprint import as_reviewed, measure

    footprint = (
        {} if set(gates).isdisjoint(CODE_GATES) else as_reviewed(workspace, package, measure(workspace, package))
    )
    return approval_findings(package, gates, footprint, workspace.rules)


def owed_reviews(workspace: Workspace, package: Package) -> list[Finding]:
    receipt = package.receipt
    if receipt is None or run_has_landed(package, workspace.landed):
        return []
    return review_findings(package, receipt["footprint"], workspace.rules)


def run_result(workspace: Workspace, package: Package, receipt: Receipt) -> str:
    owed = {item.code for item in review_findings(package, receipt["footprint"], workspace.rules)}
    if not commands_passed(receipt) or proof_refusals(receipt) or "review-failed" in owed:
        return "failed"
    return "pending" if owed else "passed"


def proof_findings(workspace: Workspace, package: Package) -> list[Finding]:
    from openharness.tasks.freshness import staleness_findings

    findings = staleness_findings(workspace, package) or run_findings(package)
    # A run of an earlier release asked none of the proof's questions, and verifies nothing new.
    if not findings and package.receipt and "proof" not in package.receipt and not package.progress.is_verified:
        return [package.finding("evidence-missing", EVIDENCE)]
    return findings


def blockers(workspace: Workspace, package: Package, evidence: str) -> list[Finding]:
    """What holds the next gate; failing that, what has made the evidence stale."""
    if findings := _at_the_gate(workspace, package):
        return findings
    return proof_findings(workspace, package) if evidence == "stale" and not package.progress.outcome else []


def _at_the_gate(workspace: Workspace, package: Package) -> list[Finding]:
    try:
        if not package.info.is_legacy:
            # Only passing a gate asks git whether another branch's policy wants an approval.
            wants_approvals = (
                workspace.policy.values("approvals") or package.info.is_stepwise or package.progress.is_stepwise
            )
            return package_findings(package) or gate_findings(workspace, package, with_approvals=bool(wants_approvals))
        stage = stage_of(package.info.status)
        if (findings := package_findings(package)) or not stage:
            return findings
        return content_findings(package, stage) if stage.document else runnable_findings(package)
    except Refusal as refused:
        return refused.findings
