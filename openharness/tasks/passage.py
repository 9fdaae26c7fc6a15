"""Moves a draft forward through its gates."""

from openharness.gates.change import run_has_landed
from openharness.gates.content import content_findings
from openharness.gates.package import package_findings, runnable_findings
from openharness.gates.proof import run_findings
from openharness.gates.reviews import CODE_GATES, approval_findings, review_findings
from openharness.gates.teamwork import DEPENDENT_GATES, acceptance_findings, dependency_findings
from openharness.model.findings import Finding, Refusal, refusal
from openharness.model.layout import REQUIREMENTS
from openharness.model.package import Package
from openharness.model.receipt import Receipt, commands_passed
from openharness.model.reviews import gates_to_approve
from openharness.model.states import ARCHIVED, is_before, stage_of, state_named, states_of
from openharness.tasks.draft import Draft
from openharness.tasks.sealing import sealing
from openharness.tasks.standing import Standing, standing
from openharness.tasks.starting_text import template
from openharness.tasks.workspace import Workspace


def target_state(package: Package, typed: str) -> str:
    task_type = package.progress.task_type
    if state := state_named(typed, task_type):
        return state
    raise refusal("state-unknown", name=typed, type=task_type, states=", ".join(states_of(task_type)))


def gate_findings(workspace: Workspace, package: Package, *, with_approvals: bool = True) -> list[Finding]:
    """What holds a sound package back from its next gate."""
    if (stage := package.progress.stage) is None or package.progress.state == ARCHIVED:
        return []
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


def owed_approvals(workspace: Workspace, package: Package, gates: list[str]) -> list[Finding]:
    if (
        not gates
        or not workspace.place.in_git
        or not set(gates).intersection(gates_to_approve(package, workspace.rules))
    ):
        return []
    from openharness.tasks.footprint import measure

    footprint = {} if set(gates).isdisjoint(CODE_GATES) else measure(workspace, package).entries
    return approval_findings(package, gates, footprint, workspace.rules)


def owed_reviews(workspace: Workspace, package: Package) -> list[Finding]:
    receipt = package.receipt
    if receipt is None or run_has_landed(package, workspace.landed):
        return []
    return review_findings(package, receipt["footprint"], workspace.rules)


def run_result(workspace: Workspace, package: Package, receipt: Receipt) -> str:
    owed = {item.code for item in review_findings(package, receipt["footprint"], workspace.rules)}
    return "failed" if not commands_passed(receipt) or "review-failed" in owed else "pending" if owed else "passed"


def proof_findings(workspace: Workspace, package: Package) -> list[Finding]:
    from openharness.tasks.freshness import staleness_findings

    return staleness_findings(workspace, package) or run_findings(package)


def blockers(workspace: Workspace, package: Package) -> list[Finding]:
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


def pass_gates(draft: Draft, target: str) -> list[Finding]:
    """Passes each gate before the target that holds, and returns what stopped it."""
    while (stage := draft.package.progress.stage) and is_before(draft.package.progress.state, target):
        if findings := gate_findings(draft.workspace, draft.package):
            return findings
        package = draft.package
        event = sealing(draft.workspace, package, [stage.document] if stage.document else [])
        if stage.document == REQUIREMENTS:
            event = {"type": package.info.declared_type, **event}
        if package.info.is_stepwise and not package.progress.is_stepwise:
            event["review_mode"] = "stepwise"  # So that taking the key out later sheds nothing.
        draft.record({"event": "gate", "gate": stage.gate, **event})
        if stage.document:
            draft.update_evidence()
        add_missing_document(draft)
    return []


def add_missing_document(draft: Draft) -> None:
    stage = draft.package.progress.stage
    if stage and stage.document and stage.document not in draft.package.files:
        draft.write(stage.document, template(draft.workspace, stage.document))


def result_of(draft: Draft, *findings: Finding) -> Standing:
    gates = tuple(event["gate"] for event in draft.events if "gate" in event)
    result = standing(draft.workspace, draft.package)
    return result._replace(
        findings=(*findings, *draft.warnings), gates_passed=gates, began_as=draft.original.info.state
    )
