"""Finds a record's requirements by their shape, and gives each the label that a check covers it by."""

import re
from collections.abc import Iterator
from itertools import takewhile

from openharness.memory.importing.passages import Line, Passage, sections
from openharness.memory.importing.places import NEEDS, REQUIREMENT, SCOPE, words
from openharness.model.layout import REQUIREMENTS
from openharness.model.markdown import read_blocks
from openharness.model.requirements import read_requirements
from openharness.model.sections import find_sections

NAMED = re.compile(rf"\W*(?:{REQUIREMENT})\W*?[:：][\s*]*(.+)", re.IGNORECASE)  # Requirement: Doors open
NUMBERED = re.compile(rf"[\W\d]*(?:{REQUIREMENT})\s*[A-Z-]*\d", re.IGNORECASE)  # Requirement 2
_ID = r"[*_`\[]*((?:N?FR|RN?F|REQ|EN?F|Н?ФТ)(?:-[A-Z]+\d*){0,3}-?\d+(?:\.\d+)*[a-z]?)"
_WITH_ID = re.compile(rf"\s*(?:\|\s*|(?:[-+*]|\d+[.)])\s+(?:\[.\]\s+)?)?{_ID}")
_CLAUSE = re.compile(r"\**\d+\.\d+\b.*\b(?:SHALL|WHEN)\b")  # Numbered like 2.1, which is no list to Markdown.
_ITEM = re.compile(r"(\s*(?:[-+*]|\d+[.)])\s+(?:\[[ xX]\]\s+)?)(?:#\d+\s+)?(\S.*)")
_LABELLED = re.compile(r"\W*R\d+\W*[:：]")


def ids_in(lines: list[Line]) -> set[str]:
    """Returns the ids, such as FR-001, that these lines start with."""
    starts = (_WITH_ID.match(line.text) for line in lines if not line.is_code)
    return {start[1] for start in starts if start}


def is_step(line: Line) -> bool:
    """Whether it starts an item of a numbered list."""
    return line.starts_item and line.text.lstrip()[:1].isdigit()


def with_heading_inside(passage: Passage) -> Passage:
    """A requirement's heading may stand at the rank of a section."""
    return passage._replace(heading="", lines=[Line(passage.heading, 2), *passage.lines])


def sifted(passage: Passage) -> Iterator[Passage]:
    """Where requirements have ids, a subsection without any, such as the key entities, holds none."""
    if not ids_in(passage.lines):
        yield passage
        return
    kept: list[Line] = []
    others = []
    level = min((line.level for line in passage.lines if line.level), default=0)
    for heading, lines in sections(passage.lines, level):
        whole = [Line(heading, level), *lines] if heading else lines
        if not heading or ids_in(whole) or re.search(REQUIREMENT, words(heading)):
            kept += whole
        else:
            others.append(Passage(SCOPE, heading, lines))
    yield Passage(NEEDS, passage.heading, kept)
    yield from others


def labelled(passage: Passage, numbers: Iterator[int]) -> Passage:
    if any(_LABELLED.match(line.text) for line in passage.lines):
        return passage
    has_names = any(line.level and NAMED.match(line.text) for line in passage.lines)
    lines = []
    inside = 0  # The level of the heading that is the present requirement.
    for at, line in enumerate(passage.lines):
        inside = 0 if 0 < line.level <= inside else inside
        parts = None
        if line.level and not inside and (name := _name(line, passage.lines[at + 1 :])):
            parts, inside = ("", name), line.level
        elif not (line.level or line.is_code or inside or has_names):
            parts = _around_label(line)
        lines.append(line._replace(text=f"{parts[0]}R{next(numbers)}: {parts[1]}") if parts else line)
    return passage._replace(lines=lines)


def _name(heading: Line, rest: list[Line]) -> str:
    """Returns nothing for a heading that is no requirement, or whose numbered criteria are one each."""
    if named := NAMED.match(heading.text):
        return named[1]
    below = list(takewhile(lambda line: not 0 < line.level <= heading.level, rest))
    if NUMBERED.match(heading.text):
        return "" if any(is_step(line) or _CLAUSE.match(line.text) for line in below) else heading.text
    return heading.text if ids_in([heading]) and not ids_in(below) else ""


def _around_label(line: Line) -> tuple[str, str] | None:
    """Returns what comes before the label and after it, for a line that starts a requirement."""
    if line.starts_item and (item := _ITEM.match(line.text)):
        return item[1], item[2]
    if line.text[:1].isspace() or not (ids_in([line]) or _CLAUSE.match(line.text)):
        return None
    return ("| ", line.text[1:].lstrip()) if line.text.startswith("|") else ("", line.text)


def count_in(documents: dict[str, bytes]) -> int:
    """Returns how many requirements the gates will find."""
    text = documents.get(REQUIREMENTS, b"").decode()
    start = text.find("\n## Requirements\n")
    blocks = read_blocks(text[start:], REQUIREMENTS) if start >= 0 else []
    section = find_sections(blocks, (NEEDS.section,)).get(NEEDS.section)
    return len(read_requirements(section.blocks).requirements) if section else 0
