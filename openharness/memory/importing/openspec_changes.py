"""The specs of an OpenSpec change as the requirements of its package."""

from collections.abc import Iterator

from openharness.memory.importing import places
from openharness.memory.importing.openspec_deltas import (
    REMOVED,
    RENAMED,
    read_delta,
    section_of,
    with_named_requirements,
)
from openharness.memory.importing.passages import Line, Outline, Passage, cut
from openharness.memory.importing.requirements import NAMED, with_heading_inside


def capability_of(file: str) -> str:
    """Returns `billing/api` for `specs/billing/api/spec.md`."""
    return "/".join(file.split("/")[1:-1])


def spec_passages(capability: str, document: Outline) -> Iterator[Passage]:
    """Once the specs share a document, `ADDED Requirements` must say what they are added to."""
    named = document._replace(lines=with_named_requirements(document.lines))
    passages = [_placed(passage) for passage in cut(named, places.all_to(places.DETAIL), document.title)]
    for passage in (*passages, _renames(document)):
        if passage.text:
            yield passage._replace(heading=": ".join(filter(None, (capability, passage.heading))))


def _placed(passage: Passage) -> Passage:
    if NAMED.match(passage.heading):
        passage = with_heading_inside(passage)
    section = section_of(passage.heading)
    has_names = any(line.level and NAMED.match(line.text) for line in passage.lines)
    if section == RENAMED:
        # Only a requirement that is written out there is more than its rename.
        has_names = bool(read_delta(Outline("", [Line(passage.heading, 2), *passage.lines])).written)
    if not has_names and (section == RENAMED or not places.words(passage.heading).endswith("requirements")):
        return passage
    return Passage(
        places.NEEDS, passage.heading, [_as_removal(line) if section == REMOVED else line for line in passage.lines]
    )


def _as_removal(line: Line) -> Line:
    """Its name alone would read as something to build."""
    named = NAMED.match(line.text) if line.level else None
    return line._replace(text=f"Requirement: Remove “{named[1]}”") if named else line


def _renames(document: Outline) -> Passage:
    """A rename is one requirement, and none of its own where the change also rewrites the text."""
    delta = read_delta(document)
    rewritten = {each.key for each in delta.written}
    texts = [f"- Rename “{old.name}” to “{new.name}”" for old, new in delta.renamed if new.key not in rewritten]
    return Passage(places.NEEDS, "RENAMED Requirements", [Line(text, 0, True) for text in texts])
