"""OpenSpec: a folder for each change, finished once it lies in `archive/`."""

import re
from collections.abc import Iterator
from functools import partial

from openharness.memory.importing import places
from openharness.memory.importing.compose import compose
from openharness.memory.importing.folders import Folder, title_from
from openharness.memory.importing.mentions import files_named, gist
from openharness.memory.importing.passages import Passage
from openharness.memory.importing.places import Router, words
from openharness.memory.importing.record import Record, digest_of
from openharness.memory.importing.source import Pending, Source

TOOL = "openspec"
CHANGES = "openspec/changes"
_PROPOSAL = {"": places.GOAL, "summary": places.GOAL, "overview": places.GOAL, "proposal": places.GOAL}
_DESIGN = {"overview": places.APPROACH, "architecture": places.APPROACH, "requirements": places.DESIGN}


def find(source: Source) -> Iterator[Pending]:
    for shelf in (f"{CHANGES}/archive", CHANGES):
        for name in source.folders(shelf):
            if f"{shelf}/{name}" != f"{CHANGES}/archive" and source.tree(f"{shelf}/{name}"):
                yield partial(_read, source, shelf, name)


def _read(source: Source, shelf: str, name: str) -> Record:
    folder = Folder(source, path := f"{shelf}/{name}")
    dated = re.fullmatch(r"(\d{4}-\d\d-\d\d)-(.+)", name)
    slug = dated[2] if dated else name
    heading = re.sub(
        r"(?i)^(?:change|proposal|change proposal)\s*(?:[:：]\s*|$)", "", folder.outline("proposal.md").title
    )
    settings = folder.paths.get(".openspec.yaml")
    passages = [_with_capability(*pair) for pair in folder.passages(_router, ("proposal.md", "design.md", "tasks.md"))]
    summary = gist(passages)
    return Record(
        TOOL, name, slug.lower(), summary and digest_of([summary]), path, name,
        heading if heading and heading != slug else title_from(slug), shelf != CHANGES,
        source.digest(folder.originals), folder.originals, compose(passages, is_finished=shelf != CHANGES),
        summary=summary,
        created=source.date(source.fields(settings).get("created"), settings) if settings else "",
        updated=source.date(dated[1], path) if dated else "",
        files=files_named(passage for passage in passages if passage.place == places.CHANGES),
        labels=sorted({name.split("/")[-2] for name in folder.paths if name.startswith("specs/")} - {"specs"}),
    )  # fmt: skip


def _router(name: str) -> Router:
    if name == "proposal.md":
        return places.by_heading(places.SCOPE, _PROPOSAL)
    if name == "design.md":
        return places.by_heading(places.DESIGN, _DESIGN)
    if name.startswith("specs/"):
        return lambda heading, _before: places.NEEDS if words(heading).endswith("requirements") else places.DETAIL
    return places.all_to(places.DETAIL if name == "tasks.md" else places.NOTES)


def _with_capability(name: str, passage: Passage) -> Passage:
    """Once the specs share a document, `ADDED Requirements` must say what they are added to."""
    parts = name.split("/")
    if parts[0] != "specs" or len(parts) < 3:
        return passage
    return passage._replace(heading=f"{parts[-2]}: {passage.heading}")
