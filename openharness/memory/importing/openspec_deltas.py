"""OpenSpec's requirements, and what the deltas of its archived changes do to them."""

import re
from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from openharness.memory.importing.passages import Line, Outline, plain
from openharness.memory.importing.places import REQUIREMENT, words
from openharness.memory.importing.requirements import NAMED, NUMBERED
from openharness.model.text import one_line

REMOVED, RENAMED = "removed", "renamed"
_SECTIONS = {
    "written": r"added|modified|新增|修改|追加|変更",
    REMOVED: r"removed|deleted|eliminad[oa]s|removid[oa]s|rimossi|supprimées|entfernte?|удал[её]нные|移除|删除|削除",
    RENAMED: r"renamed|renombrad[oa]s|renomead[oa]s|rinominati|renommées|umbenannte?|переименованные|重命名|名称変更",
}
_SCENARIO = re.compile(r"\W*(?:e?s[cz][eé]nario|cenário|сценарий|场景|場景|情境|シナリオ|시나리오)", re.IGNORECASE)
_END_OF_RENAME = re.compile(r"(?:^|\s)(?:FROM|TO|(?i:from|to|old|new)(?: name)?)\s*[:：]|→|[-=]>")
_IS_TARGET = re.compile(r"(?:to|new)(?: name)?\s*[:：]|→|[-=]>", re.IGNORECASE)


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


def section_of(heading: str) -> str:
    """Returns what a heading such as `REMOVED Requirements` does, or nothing."""
    kind = re.sub(REQUIREMENT, "", words(heading)).strip()
    return next((name for name, says in _SECTIONS.items() if re.match(rf"已?(?:{says})(?![a-z])", kind)), "")


def with_named_requirements(lines: list[Line]) -> list[Line]:
    """Words each requirement's heading alike. Whatever its language, it is the one that has scenarios under it."""
    headings = [at for at, line in enumerate(lines) if line.level]
    lines = list(lines)
    for at, below in zip_longest(headings, headings[1:]):
        line = lines[at]
        has_scenario = below and lines[below].level > line.level > 2 and _SCENARIO.match(lines[below].text)
        if named := NAMED.match(line.text):
            lines[at] = line._replace(text=f"Requirement: {named[1]}")
        elif has_scenario or NUMBERED.match(line.text):
            lines[at] = line._replace(text=f"Requirement: {line.text}")
    return lines


def read_delta(document: Outline) -> Delta:
    delta, section = Delta([], [], []), ""
    current: Requirement | None = None
    level = 0
    names: list[str] = []  # Of the rename that is being read.
    for line in with_named_requirements(document.lines):
        heading = NAMED.match(line.text) if line.level else None
        if section == RENAMED and _END_OF_RENAME.search(text := plain(line.text)):
            names = (names[-1:] if _IS_TARGET.match(text) else []) + _names(text)
            if len(names) == 2:
                delta.renamed.append((Requirement(names[0], []), Requirement(names[1], [])))
                # The old name may have a heading, which only says what is renamed.
                if current and not current.words and current in delta.written:
                    delta.written.remove(current)
        elif heading:
            current, level = Requirement(heading[1].strip(), []), line.level
            (delta.removed if section == REMOVED else delta.written).append(current)
            names = [current.name]
        elif line.level and (current is None or line.level <= level):
            current = None
            section = section_of(line.text) or (section if line.level > 2 else "")
        elif section == REMOVED and (listed := NAMED.match(plain(line.text))):
            delta.removed.append(Requirement(listed[1].strip(), []))
        elif current:
            current.lines.append(line)
    return delta


def _names(text: str) -> list[str]:
    pieces = (named[1] if (named := NAMED.match(piece)) else piece for piece in _END_OF_RENAME.split(text))
    return [name for piece in pieces if (name := piece.strip(' #"“”'))]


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
