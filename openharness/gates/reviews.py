"""Does a task have the reviews and approvals that the policy asks for?"""

from collections.abc import Iterable

from openharness.gates.change import Change, landed_archive
from openharness.gates.teamwork import acceptance_findings
from openharness.model.findings import Finding
from openharness.model.layout import INFO, VERIFICATION
from openharness.model.package import Package
from openharness.model.policy import HUMAN, Rules
from openharness.model.reviews import (
    Assessment,
    Footprint,
    assess,
    earlier_footprints,
    gates_to_approve,
    qualitative_checks,
    subject,
)
from openharness.model.states import ARCHIVED, STAGE_OF_GATE

CODE_GATES = [gate for gate, stage in STAGE_OF_GATE.items() if not stage.document]


def review_findings(package: Package, footprint: Footprint, rules: Rules) -> list[Finding]:
    """What a run still lacks: reviews of its qualitative checks, and approvals of its code at gates already passed."""
    passed = package.progress.gates.intersection(CODE_GATES)
    findings = check_review_findings(package, footprint, rules) + approval_findings(package, passed, footprint, rules)
    return findings + (acceptance_findings(package, footprint, rules) if ARCHIVED in passed else [])


def check_review_findings(package: Package, footprint: Footprint, rules: Rules) -> list[Finding]:
    return [
        item
        for check in qualitative_checks(package)
        for item in _findings(package, assess(package, check["id"], footprint, rules), rules, check["line"])
    ]


def approval_findings(package: Package, gates: Iterable[str], footprint: Footprint, rules: Rules) -> list[Finding]:
    wanted = set(gates)
    return [
        item
        for gate in gates_to_approve(package, rules)
        if gate in wanted
        for item in _findings(package, assess(package, gate, footprint, rules), rules)
    ]


def new_approval_findings(package: Package, change: Change) -> list[Finding]:
    """Only what this change passes or seals anew: a policy does not reach back."""
    rules, earlier = change.rules(package.location.root), [was for _parent, was in change.earlier(package)]
    gates = package.progress.gates.intersection(gates_to_approve(package, rules))
    if not gates or package.progress.outcome or any(landed_archive(was, change.trunk) for was in earlier):
        return []
    if not package.progress.is_verified:
        gates = gates.difference(CODE_GATES)
    fresh = [gate for gate in gates if _passed_on(package, gate) not in (_passed_on(was, gate) for was in earlier)]
    return approval_findings(package, fresh, package.footprint, rules)


def carried_review_findings(package: Package, change: Change) -> list[Finding]:
    """For a range: a history may say that a review outlived a merge, and the target's own files must bear that out."""
    footprint, rules = package.footprint, change.rules(package.location.root)

    def is_borne_out(earlier: Footprint) -> bool:
        moved = (path for path in earlier if earlier[path][1] != footprint[path][1])
        return all(change.has_merged(path, earlier[path]) for path in moved)

    claimed = earlier_footprints(package, footprint)
    if (shown := list(filter(is_borne_out, claimed))) == claimed:
        return []
    lines: dict[str, int | None] = {check["id"]: check["line"] for check in qualitative_checks(package)}
    lines |= dict.fromkeys(gate for gate in gates_to_approve(package, rules) if gate in package.progress.gates)
    return [
        item
        for target, line in lines.items()
        for item in _findings(package, assess(package, target, footprint, rules, shown), rules, line)
    ]


def rests_on_reviews(package: Package, rules: Rules) -> bool:
    """Whether someone's word about the code is part of the proof. No replay can stand in for that."""
    is_accepted = any(event["event"] == "accepted" for event in package.info.history)
    return (
        is_accepted
        or bool(qualitative_checks(package))
        or not set(CODE_GATES).isdisjoint(gates_to_approve(package, rules))
    )


def _passed_on(package: Package, gate: str) -> str | None:
    if gate not in package.progress.gates or (gate in CODE_GATES and not package.progress.is_verified):
        return None
    document = STAGE_OF_GATE[gate].document
    return package.progress.seals.get(document) if document else subject(package, gate, package.footprint)


def _findings(package: Package, result: Assessment, rules: Rules, line: int | None = None) -> list[Finding]:
    stage = STAGE_OF_GATE.get(result.target)
    name = (stage.document or INFO) if stage else VERIFICATION
    if objection := result.objection:
        role, note = objection.event["role"], objection.event["note"]
        return [package.finding("review-failed", name, line, target=result.target, role=role, note=note)]
    signed, sign = (" with a valid signature", " --sign") if rules.has_signers else ("", "")
    return [
        package.finding("approval-needed" if stage else "human-review-needed", name, line, target=result.target,
                        signed=signed, sign=sign)
        if role == HUMAN
        else package.finding("review-needed", name, line, target=result.target)
        for role in result.missing
    ]  # fmt: skip
