"""The states of a task and the gates between them, as one table."""

from typing import NamedTuple

from openharness.model.layout import DETAILED, OVERVIEW, REQUIREMENTS, VERIFICATION


class Stage(NamedTuple):
    state: str
    gate: str
    document: str | None
    sections: tuple[str, ...]
    description: str


STAGES = (
    Stage("proposing", "requirements_designed", REQUIREMENTS, ("Problem", "Goal", "Requirements"),
          "State the problem, the goal and the numbered requirements"),
    Stage("overview_designing", "overview_designed", OVERVIEW, ("Approach", "Decisions"),
          "Choose an approach and record the decisions"),
    Stage("detailed_designing", "detailed_designed", DETAILED, ("Changes", "Test plan"),
          "Plan the changes and the tests"),
    Stage("verification_designing", "verification_designed", VERIFICATION, ("Checks",),
          "Write a check for every requirement"),
    Stage("implementing", "implemented", None, (), "Make the change"),
    Stage("verifying", "verified", None, (), "Run the checks"),
    Stage("verified", "archived", None, (), "The checks passed; the task is ready to archive"),
)  # fmt: skip
ARCHIVED = "archived"
STATES = (*(stage.state for stage in STAGES), ARCHIVED)
STAGE_OF_DOCUMENT = {stage.document: stage for stage in STAGES if stage.document}
STAGE_OF_GATE = {stage.gate: stage for stage in STAGES}

FLOWS = {
    "mechanical": tuple(stage for stage in STAGES if stage.document not in (OVERVIEW, DETAILED)),
    "standard": STAGES,
    "structural": STAGES,
}

# Spellings of the original OpenHarness.
_OLDER_TYPES = {"standard development": "standard", "protocol/architecture": "structural"}
_OLDER_STATES = {"planning": "verification_designing", "planned": "implementing"}


def task_type_named(text: str) -> str | None:
    name = text.strip().lower()
    return name if name in FLOWS else _OLDER_TYPES.get(name)


def states_of(task_type: str) -> list[str]:
    return [*(stage.state for stage in FLOWS[task_type]), ARCHIVED]


def state_named(text: str, task_type: str) -> str | None:
    """The state that a name means in a flow. A gate's name means the state that the gate leads into."""
    name = text.strip().lower().replace("-", "_")
    name = _OLDER_STATES.get(name, name)
    states = states_of(task_type)
    if name in states:
        return name
    return next((states[at + 1] for at, stage in enumerate(FLOWS[task_type]) if stage.gate == name), None)


def is_before(state: str, other: str) -> bool:
    return STATES.index(state) < STATES.index(other)


def stage_of(state: str) -> Stage | None:
    return next((stage for stage in STAGES if stage.state == state), None)
