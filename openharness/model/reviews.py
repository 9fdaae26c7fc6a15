"""Reviews of qualitative checks and approvals of gates: what each is bound to, and which ones count."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from openharness.model.checks import QUALITATIVE, Check, meaning
from openharness.model.history import Event
from openharness.model.package import Package
from openharness.model.policy import HUMAN, Rules
from openharness.model.receipt import Entry
from openharness.model.states import STAGE_OF_GATE

Footprint = Mapping[str, Sequence[Entry]]


class Review(NamedTuple):
    event: Event
    signer: str | None  # Set only for a valid signature from the policy's `signers`.

    @property
    def assurance(self) -> str:
        return "signed" if self.signer else "attested"


class Assessment(NamedTuple):
    target: str
    reviews: list[Review]  # Of the target as it is now, oldest first.
    missing: list[str]  # Roles that have yet to pass it.
    objection: Review | None

    @property
    def state(self) -> str:
        return "failed" if self.objection else "pending" if self.missing else "passed"


def qualitative_checks(package: Package) -> list[Check]:
    return [check for check in package.checks if check["method"] == QUALITATIVE]


def subject(package: Package, target: str, footprint: Footprint) -> str:
    """Names what a review of this target is about. Histories store it, so the recipe never changes."""
    from openharness.model.seals import digest

    code = sorted([path, after] for path, (before, after) in footprint.items() if before != after)
    about: list[object]
    if (stage := STAGE_OF_GATE.get(target)) is None:
        check = next(check for check in package.checks if check["id"] == target)
        covered = ["".join(item["text"].split()) for item in package.requirements if item["id"] in check["covers"]]
        about = [meaning(check), covered, code]
    elif stage.document:
        about = [(document := package.document(stage.document)) and document["seal"]]
    else:
        about = [package.plan, code]
    return digest(json.dumps([target, *about], sort_keys=True))[:32]


def statement(package: Package, event: Event) -> bytes:
    """The bytes that a reviewer signs."""
    said = [event["at"], event["target"], event["role"], event["verdict"], event["note"], event["subject"]]
    return json.dumps(["openharness review 1", package.info.id, *said]).encode()


def earlier_footprints(package: Package, footprint: Footprint) -> list[Footprint]:
    """Returns the same change as earlier runs saw it, before a clean merge gave its files other lines."""
    found: list[Footprint] = []
    for event in reversed(package.info.history):
        merged = event.get("merged", {}).items()
        if then := {path: (old, seen) for path, (old, seen, now) in merged if now in footprint.get(path, ())[1:]}:
            found.append(footprint := {**footprint, **then})
    return found


def subjects(package: Package, target: str, footprint: Footprint, earlier: list[Footprint] | None = None) -> set[str]:
    """Returns those that a word on this change may have. `earlier` replaces the history's account of merges."""
    earlier = earlier_footprints(package, footprint) if earlier is None else earlier
    return {subject(package, target, each) for each in (footprint, *earlier)}


def reviews_of(
    package: Package, target: str, footprint: Footprint, earlier: list[Footprint] | None = None
) -> list[Event]:
    events = [event for event in package.info.history if event["event"] == "review" and event["target"] == target]
    present = subjects(package, target, footprint, earlier) if events else set()
    return [event for event in events if event["subject"] in present]


def assess(
    package: Package, target: str, footprint: Footprint, rules: Rules, earlier: list[Footprint] | None = None
) -> Assessment:
    """The latest word of each role decides. With `signers`, a human has spoken only by a valid signature."""
    reviews = [
        Review(event, rules.signer(statement(package, event), event["signature"]) if "signature" in event else None)
        for event in reviews_of(package, target, footprint, earlier)
    ]
    counted = (each for each in reviews if each.signer or each.event["role"] != HUMAN or not rules.has_signers)
    latest = {each.event["role"]: each for each in counted}
    roles: Collection[str] = [HUMAN] if target in STAGE_OF_GATE else rules.reviewers
    objection = next((each for each in latest.values() if each.event["verdict"] == "fail"), None)
    return Assessment(target, reviews, [role for role in roles if role not in latest], objection)


def gates_to_approve(package: Package, rules: Rules) -> list[str]:
    progress = package.progress
    stepwise = ("overview_designed", "detailed_designed") if progress.is_stepwise or package.info.is_stepwise else ()
    return [gate for gate in STAGE_OF_GATE if gate in (*rules.approvals, *stepwise) and gate not in progress.inherited]


def assess_all(package: Package, footprint: Footprint, rules: Rules) -> list[Assessment]:
    """Each qualitative check, then each gate that someone has spoken on."""
    spoken = {event["target"] for event in package.info.history if event["event"] == "review"}
    targets = [*(check["id"] for check in qualitative_checks(package)), *(g for g in STAGE_OF_GATE if g in spoken)]
    return [assess(package, target, footprint, rules) for target in targets]
