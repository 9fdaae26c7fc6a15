"""Moves a draft forward through its gates."""

from openharness.model.findings import Finding, refusal
from openharness.model.layout import REQUIREMENTS
from openharness.model.package import Package
from openharness.model.states import is_before, state_named, states_of
from openharness.tasks.blockers import gate_findings
from openharness.tasks.draft import Draft
from openharness.tasks.sealing import sealing
from openharness.tasks.standing import Standing, standing
from openharness.tasks.starting_text import template


def target_state(package: Package, typed: str) -> str:
    task_type = package.progress.task_type
    if state := state_named(typed, task_type):
        return state
    raise refusal("state-unknown", name=typed, type=task_type, states=", ".join(states_of(task_type)))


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
