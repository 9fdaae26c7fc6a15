"""Which version of a lesson is in effect, worked out anew from the task records whenever it is read."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from openharness.governance.lessons.lesson import ENABLED, PREFERENCE, Content, Lesson, Observation
from openharness.governance.lessons.limits import forbidden_topic
from openharness.governance.lessons.terms import terms

NEEDED, PREFERENCE_DAYS = 3, 90


class TaskRecord(NamedTuple):
    """All that a lesson is told of a task."""

    name: str
    outcome: str | None  # abandoned or reverted
    passed_checks: list[str] | None  # Their titles and commands; None until the task is verified.


Records = Callable[[str], TaskRecord | None]


class Verdict(NamedTuple):
    """Of one version."""

    state: str  # released, candidate, frozen, expired or withdrawn
    reason: str
    supporters: list[Observation]
    counter_examples: list[str]


class Standing(NamedTuple):
    lesson: Lesson
    verdicts: list[Verdict]

    @property
    def in_effect(self) -> int | None:
        released = [number for number, each in enumerate(self.verdicts, 1) if each.state == "released"]
        return released[-1] if released and self.lesson.status == ENABLED else None

    @property
    def newest(self) -> int:
        return max((number for number, each in enumerate(self.verdicts, 1) if each.state != "withdrawn"), default=1)

    @property
    def state(self) -> str:
        if self.lesson.status != ENABLED:
            return self.lesson.status
        newest = self.verdicts[self.newest - 1].state
        return "released" if self.in_effect and newest != "frozen" else newest

    @property
    def content(self) -> Content:
        return self.lesson.versions[(self.in_effect or self.newest) - 1]


def standing(lesson: Lesson, records: Records, today: date) -> Standing:
    return Standing(lesson, [_verdict(lesson, at + 1, records, today) for at in range(len(lesson.versions))])


def _verdict(lesson: Lesson, number: int, records: Records, today: date) -> Verdict:
    content = lesson.versions[number - 1]
    supporters: dict[str, Observation] = {}
    counter_examples: list[str] = []
    in_a_row, is_released = set[str](), False
    for each in lesson.observations:
        if each.version != number:
            in_a_row = in_a_row if each.against else set()
        elif cause := _counter_example(each, content, record := records(each.task)):
            counter_examples.append(cause)
            supporters, in_a_row, is_released = {}, set(), False
        else:
            supporters[each.task.lower()] = each
            in_a_row |= {each.task.lower()} if record and record.passed_checks is not None else set()
            is_released |= len(in_a_row) >= NEEDED

    if number in lesson.withdrawn:
        state, reason = "withdrawn", "an earlier version was restored"
    elif topic := forbidden_topic([lesson.name, *content.phrases]):
        state, reason = "frozen", topic
    elif not is_released:
        state, reason = "candidate", f"{len(in_a_row)} of {NEEDED} verified tasks in a row support it"
    elif lesson.kind == PREFERENCE and (today - max(each.on for each in supporters.values())).days > PREFERENCE_DAYS:
        state, reason = "expired", f"it was last observed over {PREFERENCE_DAYS} days ago"
    else:
        state, reason = "released", f"{len(supporters)} tasks support it"
    return Verdict(state, reason, list(supporters.values()), counter_examples)


def _counter_example(observation: Observation, content: Content, record: TaskRecord | None) -> str | None:
    """The replay: whether the task's own record speaks against what was observed in it."""
    name = record.name if record else observation.task
    if observation.against:
        return f"it did not hold in {name}"
    if record and record.outcome:
        return f"{name} was {record.outcome}"
    if record and record.passed_checks is not None:
        for gate in content.gates:
            if not any(terms(gate) <= terms(check) for check in record.passed_checks):
                return f'{name} passed no check that has the words "{gate}"'
    return None
