"""OpenSpec's requirements, and what the deltas of its archived changes do to them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from openharness.memory.importing.passages import Line, Outline
from openharness.model.text import one_line

ADDED, MODIFIED, REMOVED, RENAMED = "added", "modified", "removed", "renamed"
_HEADING = re.compile(r"(?:Requirement|需求)\s*[:：]\s*(.+)", re.IGNORECASE)
_SECTION = re.compile(rf"\W*({ADDED}|{MODIFIED}|{REMOVED}|{RENAMED})\b", re.IGNORECASE)
_LISTED = re.compile(
    r"\s*(?:[-*+]\s*)?\**(?:(FROM|TO)\**\s*[:：]\**\s*)?`?#*\s*Requirement\s*[:：]\s*([^`]+)", re.IGNORECASE
)


class Requirement(NamedTuple):
    name: str
    lines: list[Line]  # Its statement, and then its scenarios.

    @property
    def key(self) -> str:
        return one_line(self.name).casefold()

    @property
    def words(self) -> list[str]:
        return " ".join(line.text for line in self.lines).split()


class Delta(NamedTuple):
    written: list[Requirement]  # Added or modified, or in a file that has no such headings.
    removed: list[Requirement]
    renamed: list[tuple[Requirement, Requirement]]


Requirements = dict[str, Requirement]  # By key, in order.


def read_delta(document: Outline) -> Delta:
    delta, section = Delta([], [], []), ""
    current: Requirement | None = None
    level, source = 0, None
    for line in document.lines:
        heading = _HEADING.match(line.text) if line.level else None
        if heading:
            current, level = Requirement(heading[1].strip(), []), line.level
            (delta.removed if section == REMOVED else delta.written).append(current)
        elif line.level and (current is None or line.level <= level):
            found = _SECTION.match(line.text)
            current = None
            section = found[1].lower() if found else section if line.level > 2 else ""
        elif section in (REMOVED, RENAMED) and (listed := _LISTED.match(line.text)):
            named, end = Requirement(listed[2].strip(), []), (listed[1] or "").lower()
            if end == "to" and source:
                delta.renamed.append((source, named))
            source = named if end == "from" else None
            delta.removed.extend([named] if section == REMOVED else [])
        elif current:
            current.lines.append(line)
    return delta


def applied(requirements: Requirements, delta: Delta) -> Requirements:
    """In OpenSpec's order: renames, removals, and then what is written. A requirement keeps its place."""
    names = {old.key: new.name for old, new in delta.renamed}
    renamed = (each._replace(name=names.get(key, each.name)) for key, each in requirements.items())
    removed = {each.key for each in delta.removed}
    kept = {each.key: each for each in renamed if each.key not in removed}
    return kept | {each.key: each for each in delta.written}


def replayed(deltas: Iterable[tuple[str, Delta]]) -> Requirements:
    requirements: Requirements = {}
    for _day, delta in deltas:
        requirements = applied(requirements, delta)
    return requirements


def caught_up(current: Requirements, deltas: list[tuple[str, Delta]]) -> Requirements:
    """Applies what a change that was archived by hand has plainly not done. Words that no change has are kept.

    Each delta comes with its day, and nothing tells the order within one.
    """
    written_on: dict[str, str] = {}  # The last day on which each requirement got the words that it has.
    for day, delta in deltas:
        for each in delta.written:
            if each.key in current and current[each.key].words == each.words:
                written_on[each.key] = day
        written_on |= {new.key: day for old, new in delta.renamed if new.key in current and old.key not in current}
    requirements = current
    for day, delta in deltas:
        rewritten = {each.key for later, other in deltas if later >= day for each in other.written}
        rewritten |= {new.key for later, other in deltas if later >= day for _old, new in other.renamed}
        missed = Delta(
            [each for each in delta.written if each.key in requirements and written_on.get(each.key, day) < day],
            [each for each in delta.removed if each.key not in rewritten],
            [(old, new) for old, new in delta.renamed if old.key not in rewritten and new.key not in requirements],
        )
        renamed_keys = {new.key for old, new in missed.renamed if old.key in requirements}
        missed.written.extend(each for each in delta.written if each.key in renamed_keys)
        requirements = applied(requirements, missed)
    return requirements
