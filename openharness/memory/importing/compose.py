"""Puts a record's passages together as the documents of a package, each passage once."""

from collections.abc import Sequence
from itertools import count

from openharness.memory.importing.passages import Passage
from openharness.memory.importing.places import DECISIONS, NEEDS, NOTES, SECTIONS, Place, place_named, words
from openharness.memory.importing.requirements import labelled
from openharness.model.layout import DETAILED, OVERVIEW, REQUIREMENTS, VERIFICATION
from openharness.model.markdown import read_blocks
from openharness.model.sections import section_named
from openharness.model.text import MIB

_TITLES = {
    REQUIREMENTS: "Requirements",
    OVERVIEW: "Overview design",
    DETAILED: "Detailed design",
    VERIFICATION: "Verification design",
}
_ROOM = MIB * 3 // 4  # Short of the limit on a document, so that it can still be edited.


def compose(passages: Sequence[Passage], *, is_finished: bool) -> dict[str, bytes]:
    parts: dict[Place, list[str]] = {place: [] for place in SECTIONS}
    sizes: dict[str, int] = {}
    numbers, notes = count(1), 1
    for passage in passages:
        if not passage.text and (not passage.heading or place_named(passage.heading) or passage.place.section):
            continue
        # Nobody here has read these commands, so they must not arrive as checks that `advance` would run.
        place = NOTES if passage.place.document == VERIFICATION and _has_checks(passage) else passage.place
        text = _rendered(labelled(passage, numbers) if place == NEEDS else passage, place)
        size = len(text.encode())
        if place == NOTES or sizes.get(place.document, 0) + size > _ROOM:
            text = _rendered(passage, NOTES)
            notes += 0 < sizes.get(_notes(notes).document, 0) > _ROOM - size
            place = _notes(notes)
        sizes[place.document] = sizes.get(place.document, 0) + size
        parts.setdefault(place, []).append(text)
    documents: dict[str, list[str]] = {}
    for place, texts in parts.items():
        if place == DECISIONS:
            texts.sort(key=lambda text: text.startswith("#"))  # A list after a heading would be part of that decision.
        # An unfinished task shows the sections that its first gate will ask for.
        if texts or (place.document == REQUIREMENTS and not is_finished):
            document = documents.setdefault(place.document, [f"# {_TITLES.get(place.document, 'Notes')}"])
            document += [f"## {place.section}", *texts] if place.section else texts
    return {name: "\n\n".join(texts).encode() + b"\n" for name, texts in documents.items()}


def _notes(number: int) -> Place:
    return NOTES if number == 1 else Place(f"notes-{number}.md")


def _has_checks(passage: Passage) -> bool:
    blocks = read_blocks(_rendered(passage, NOTES), VERIFICATION)
    return any(block.kind == "heading" and section_named(block.text) == "Checks" for block in blocks)


def _rendered(passage: Passage, place: Place) -> str:
    heading = passage.heading if place.section else passage.heading or "Introduction"
    # A heading that only names the section would be said twice, and under Decisions would read as a decision.
    if place.section and (words(heading) == place.section.lower() or place == DECISIONS == place_named(heading)):
        heading = ""
    level = 3 if place.section else 2
    shift = level + bool(heading) - min((line.level for line in passage.lines if line.level), default=0)
    lines = (f"{'#' * min(6, line.level + shift)} {line.text}" if line.level else line.text for line in passage.lines)
    body = "\n".join(lines).strip("\n").rstrip()
    return f"{'#' * level} {heading}\n\n{body}".rstrip() if heading else body
