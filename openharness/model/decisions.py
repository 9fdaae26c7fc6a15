"""A task's decisions, and the ids by which a later task can retire one."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from openharness.model.layout import DETAILED, OVERVIEW, REQUIREMENTS, VERIFICATION

# Histories store the ids, so this order never changes.
NUMBERED_DOCUMENTS = (OVERVIEW, DETAILED, REQUIREMENTS, VERIFICATION)


class Decision(NamedTuple):
    decision: str
    reason: str
    rejected: list[str]
    text: str  # All of it, as it was written.
    file: str
    line: int
    id: str = ""  # D1, D2, … in a design document.
    ended: str = ""  # As memory words it, such as "retired by short-slugs".

    @property
    def summary(self) -> str:
        """Of a task that was given up, the reason is what there is to know."""
        return self.decision if self.file.endswith(".md") else self.text

    @property
    def requirements(self) -> list[str]:
        """The ids of the requirements that it mentions."""
        return re.findall(r"(?<![A-Za-z0-9:])R[1-9]\d*(?![A-Za-z0-9])", self.text)


def with_ids(decisions: Iterable[Decision]) -> list[Decision]:
    """Returns all of one task's decisions, in the order given."""
    decisions = list(decisions)
    numbered = [at for at, each in enumerate(decisions) if each.file in NUMBERED_DOCUMENTS]
    numbered.sort(key=lambda at: (NUMBERED_DOCUMENTS.index(decisions[at].file), decisions[at].line))
    for number, at in enumerate(numbered, 1):
        decisions[at] = decisions[at]._replace(id=f"D{number}")
    return decisions
