"""Kiro: a folder for each feature or bug fix, whose acceptance criteria are its requirements."""

import re
from collections.abc import Iterator
from functools import partial

from openharness.memory.importing import places
from openharness.memory.importing.compose import compose
from openharness.memory.importing.folders import Folder, record_folders, title_from
from openharness.memory.importing.mentions import files_named, gist
from openharness.memory.importing.passages import Passage, sections
from openharness.memory.importing.places import Router
from openharness.memory.importing.record import Record, digest_of
from openharness.memory.importing.requirements import NUMBERED, is_step, sifted, with_heading_inside
from openharness.memory.importing.source import Pending, Source
from openharness.memory.importing.statuses import dropped_because, means_done

TOOL = "kiro"
_HOME = ".kiro/specs"
_ASKING = ("requirements.md", "bugfix.md")
_DOCUMENTS = (*_ASKING, "design.md", "tasks.md")
_DESIGN = {"overview": places.APPROACH, "architecture": places.APPROACH}
# A star marks a task as optional, `-` as begun and `~` as queued.
_REQUIRED_BOX = re.compile(r"\s*[-+*]\s+\[([ xX~-])\](?!\\?\*(?!\*)|\s+[\d.]+\\?\*\s)")


def find(source: Source) -> Iterator[Pending]:
    for path in record_folders(source, _HOME, _DOCUMENTS):
        yield partial(_read, source, path)


def _read(source: Source, path: str) -> Record:
    folder, name = Folder(source, path), path.removeprefix(f"{_HOME}/")
    first = tuple(file for file in _DOCUMENTS if file in folder.paths) or _DOCUMENTS
    header, main = folder.header(first[0]), folder.paths.get(first[0], path)
    named = folder.passages(_router, first)
    passages = [each for file, passage in named for each in _placed(file, passage)]
    tasks = (_REQUIRED_BOX.match(line.text) for line in folder.outline("tasks.md").lines if not line.is_code)
    boxes = {box[1].lower() for box in tasks if box}
    dropped = dropped_because(header.status)
    is_finished = boxes == {"x"} or means_done(header.status) or bool(dropped)
    # Kiro itself dates nothing, but cc-sdd, which shares its layout, does.
    settings = source.settings(folder.paths["spec.json"]) if "spec.json" in folder.paths else {}
    summary = gist(passages)
    slug = name.rpartition("/")[2]  # People move finished specs to a subfolder.
    return Record(
        TOOL, name, slug.lower(), summary and digest_of([summary]), path, name, title_from(slug), is_finished,
        source.digest(folder.originals), folder.originals, compose(passages, is_finished=is_finished), dropped,
        summary=summary,
        created=source.date(header.created or settings.get("created_at"), main),
        updated=source.date(header.updated or settings.get("updated_at"), main),
        files=files_named(passage for file, passage in named if file == "tasks.md"),
    )  # fmt: skip


def _router(file: str) -> Router:
    if file in _ASKING:
        return _route_request
    if file == "design.md":
        return places.without_needs(places.DESIGN, _DESIGN)
    return places.all_to(places.DETAIL if file == "tasks.md" else places.NOTES)


def _route_request(heading: str, before: places.Place | None) -> places.Place:
    """The first section is the introduction, whatever it is called."""
    if not heading:
        return places.PROBLEM
    return places.place_named(heading) or (places.GOAL if before == places.PROBLEM else places.SCOPE)


def _placed(file: str, passage: Passage) -> Iterator[Passage]:
    if file not in _ASKING:
        yield passage
    elif NUMBERED.match(passage.heading):
        yield with_heading_inside(passage)._replace(place=places.NEEDS)
    elif not _has_criteria(passage):
        yield from sifted(passage)
    elif file == "bugfix.md":
        yield from _bug_analysis(passage)
    else:
        yield passage._replace(place=places.NEEDS)


def _has_criteria(passage: Passage) -> bool:
    """They have Kiro's keyword, or are a numbered list under a numbered heading."""
    lines = [line for line in passage.lines if not line.is_code]
    has_keyword = any(re.match(r"\W*\d.*\bSHALL\b", line.text) for line in lines)
    has_stories = any(line.level and re.match(r"\S+ ?\d+ ?(?:[:：]|$)", line.text) for line in lines)
    return has_keyword or "EARS" in passage.heading or (has_stories and any(map(is_step, lines)))


def _bug_analysis(passage: Passage) -> Iterator[Passage]:
    """What happens now is worded like a criterion, but has no SHALL."""
    for heading, lines in sections(passage.lines):
        part = Passage(places.PROBLEM, heading, lines)
        yield part._replace(place=places.NEEDS) if _has_criteria(part) else part
