"""The append-only history of a package, and the progress that it adds up to."""

import json
from collections.abc import Sequence
from typing import TypedDict

from openharness.model.layout import EVIDENCE, REQUIREMENTS, VERIFICATION
from openharness.model.promises import KEPT, Ending
from openharness.model.states import ARCHIVED, FLOWS, STAGE_OF_GATE, STAGES, Stage, is_before

# A run is evidence only for these documents as they were.
BINDING_DOCUMENTS = (REQUIREMENTS, VERIFICATION)


class Event(TypedDict, total=False):
    """One line of the history. `schemas/task-info.json` says what each key means."""

    at: str
    by: str
    event: str
    base: str
    branch: str
    onto: str
    fork: str
    merged: dict[str, list[str]]
    templates: dict[str, str]
    state: str
    gate: str
    type: str
    result: str
    failed: list[str]
    outcome: str
    reason: str
    seals: dict[str, str]
    diffs: dict[str, str]
    source: str
    source_id: str
    refactor: str
    review_mode: str
    target: str
    role: str
    verdict: str
    note: str
    subject: str
    signature: str
    owner: str
    requirements: dict[str, str]
    tests: dict[str, list[str]]
    changes: str
    untried: list[str]
    existing: str
    promises: list[Ending]
    definitions: dict[str, list[list[str]]]
    parent: str
    covers: list[str]


class Progress:
    """Where a history leads. Events that do not apply are passed over, so two merged histories add up too."""

    def __init__(self, history: Sequence[Event], declared_type: str) -> None:
        self.declared_type = declared_type
        self.sealed_type: str | None = None
        self.gates: set[str] = set()
        self.inherited: set[str] = set()  # Gates passed under the original tool, by its rules.
        self.seals: dict[str, str] = {}  # The latest seal of each file, even if its gate was reopened.
        self.binding_seals: dict[str, str] = {}  # What a run must match; a correction after landing leaves them.
        self.run: Event | None = None
        self.result: str | None = None  # Of that run, as later reviews have settled it.
        self.is_refactor = False
        self.is_existing = False  # The task writes down what the code already does.
        self.endings: dict[str, Ending] = {}  # By the id of what ends.
        self.parent: str | None = None
        self.covers: list[str] = []  # The requirements of the parent that are this task's.
        self.links: dict[str, list[str]] = {}  # The tests that `amend --test` gave each requirement.
        self.declared_change: str | None = None  # Why behaviour changes, if a run was told that it does.
        self.is_stepwise = any("review_mode" in event for event in history)
        self.outcome: str | None = None
        self.is_imported = False  # A finished record of another tool: memory, which has passed no gate.
        self.proof: list[Event] = []  # Each event that accepted a run as proof.
        for event in history[:1]:
            self._apply(event)
        for event in history[1:]:
            self.add(event)

    def add(self, event: Event) -> None:
        """Takes any event after the first."""
        # A copy of the first line, added later, must not carry a task to the archive.
        if event["event"] != "imported":
            self._apply(event)

    @property
    def task_type(self) -> str:
        return self.sealed_type if self.gates and self.sealed_type else self.declared_type

    @property
    def passed(self) -> list[Stage]:
        return [stage for stage in FLOWS[self.task_type] if stage.gate in self.gates]

    @property
    def stage(self) -> Stage | None:
        """The stage whose gate comes next."""
        return next((stage for stage in FLOWS[self.task_type] if stage.gate not in self.gates), None)

    @property
    def state(self) -> str:
        return self.stage.state if self.stage and not self.outcome and not self.is_imported else ARCHIVED

    @property
    def is_verified(self) -> bool:
        return "verified" in self.gates - self.inherited and not self.outcome

    def has_seen(self, later: Progress) -> bool:
        """Whether the proof that a later version rests on was already accepted here."""
        return keeps(later.proof, self.proof)

    def _apply(self, event: Event) -> None:
        seals = event.get("seals", {})
        self._declare(event)
        match event["event"]:
            case "adopted":
                self.sealed_type = event["type"]
                self.inherited = {
                    stage.gate for stage in FLOWS[event["type"]] if is_before(stage.state, event["state"])
                }
                self.gates |= self.inherited
            case "imported":
                self.is_imported = event["state"] == ARCHIVED
            case "gate" if not self.is_imported:
                self._pass(event)
            case "run" if not self.is_imported:
                self._record_run(event)
            case "review":
                self._record_review(event)
            case "amended":
                self._amend(event)
            case "linked":
                self._link(event)
            case "declared" if "promises" in event:
                self._reopen("implementing")
            case "reopened":
                self.outcome, self.is_imported = None, False
                self._reopen(event["state"])
            case "abandoned":
                self.outcome = event["outcome"]
        self.seals |= seals
        if event["event"] != "corrected":
            self.binding_seals |= {name: seals[name] for name in BINDING_DOCUMENTS if name in seals}

    def _declare(self, event: Event) -> None:
        if "refactor" in event:
            self.is_refactor = str(event["refactor"]).lower() == "true"
        if "existing" in event:
            self.is_existing = str(event["existing"]).lower() == "true"
        if "parent" in event:
            self.parent, self.covers = event["parent"] or None, event.get("covers", [])
        for ending in event.get("promises", []):
            self.endings[ending["id"]] = ending
            if ending["how"] == KEPT:
                del self.endings[ending["id"]]

    def _pass(self, event: Event) -> None:
        if self.stage and self.stage.gate == event["gate"]:
            self.sealed_type = event.get("type", self.sealed_type)
            self.gates.add(event["gate"])
            self.proof += [event] if event["gate"] == "verified" else []

    def _record_run(self, event: Event) -> None:
        self.run, self.result = event, event["result"]
        self.declared_change = event.get("changes", self.declared_change)
        if event["result"] == "failed":
            self._reopen("implementing")
        elif event["result"] == "pending":
            self._reopen("verifying")
        self.proof += [event] if "verified" in self.gates else []

    def _record_review(self, event: Event) -> None:
        self.result = event.get("result", self.result)
        if event["verdict"] == "fail" and event["target"] not in STAGE_OF_GATE:
            self._reopen("implementing")
        elif event["verdict"] == "fail":
            self._reopen(STAGE_OF_GATE[event["target"]].state)

    def _amend(self, event: Event) -> None:
        self.sealed_type = event.get("type", self.sealed_type)
        if "state" in event:
            self._reopen(event["state"])
        # A new type may bring gates that were never passed.
        if self.stage:
            self._reopen(self.stage.state)

    def _link(self, event: Event) -> None:
        for requirement, names in event["tests"].items():
            self.links[requirement] = list(dict.fromkeys([*self.links.get(requirement, []), *names]))
        self._reopen("implementing")

    def _reopen(self, state: str) -> None:
        self.gates &= {stage.gate for stage in STAGES if is_before(stage.state, state)}
        self.inherited &= self.gates


def second_sealings(history: Sequence[Event]) -> list[tuple[Event, list[str], str]]:
    """Each event that changed a sealed plan or reopened one: the event, what changed, and the reason given."""
    found = []
    sealed: dict[str, str] = {}
    reason = ""
    for event in history:
        taken = {name: seal for name, seal in event.get("seals", {}).items() if name != EVIDENCE}
        taken |= {"type": event["type"]} if "type" in event else {}
        changed = [name for name, seal in taken.items() if sealed.get(name, seal) != seal]
        changed = changed or list(event.get("diffs", {}))  # A first sealing, of other requirements than `new` had.
        reason = event.get("reason", reason)
        if changed or event["event"] in ("amended", "corrected", "reopened"):
            found.append((event, changed, reason))
        sealed |= taken
    return found


def added_events(earlier: Sequence[Event], later: Sequence[Event]) -> list[Event]:
    known = {json.dumps(event, sort_keys=True) for event in earlier}
    return [event for event in later if json.dumps(event, sort_keys=True) not in known]


def keeps(earlier: Sequence[Event], later: Sequence[Event]) -> bool:
    """Whether every earlier event is still there, in order."""
    remaining = iter(later)
    return all(event in remaining for event in earlier)
