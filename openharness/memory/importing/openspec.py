"""OpenSpec: a folder for each change, finished once it lies in `archive/`."""

import re
from collections.abc import Iterator
from functools import partial

from openharness.memory.importing import places
from openharness.memory.importing.compose import compose
from openharness.memory.importing.folders import Folder, skip_markdown, title_from
from openharness.memory.importing.mentions import files_named, gist
from openharness.memory.importing.openspec_changes import capability_of, spec_passages
from openharness.memory.importing.places import Router
from openharness.memory.importing.record import Record, digest_of
from openharness.memory.importing.source import Pending, Source

TOOL = "openspec"
CHANGES = "openspec/changes"
_PROPOSAL = {"": places.GOAL, "summary": places.GOAL, "overview": places.GOAL, "proposal": places.GOAL}
_DESIGN = {"overview": places.APPROACH, "architecture": places.APPROACH}


def find(source: Source) -> Iterator[Pending]:
    for shelf in (f"{CHANGES}/archive", CHANGES):
        skip_markdown(source, shelf, "a change is a folder")
        for name in source.folders(shelf):
            if f"{shelf}/{name}" != f"{CHANGES}/archive" and source.tree(f"{shelf}/{name}"):
                yield partial(_read, source, shelf, name)


def change_folder(source: Source, path: str) -> str:
    """Moving a change into a folder that exists leaves it one level down."""
    inner = source.folders(path)
    is_wrapped = len(inner) == 1 and not source.files(path) and "proposal.md" in source.files(f"{path}/{inner[0]}")
    return f"{path}/{inner[0]}" if is_wrapped else path


def _read(source: Source, shelf: str, name: str) -> Record:
    folder = Folder(source, path := change_folder(source, f"{shelf}/{name}"))
    dated = re.fullmatch(r"(\d{4}-\d\d-\d\d)-(.+)", name)
    slug = dated[2] if dated else name
    heading = re.sub(
        r"(?i)^(?:change|proposal|change proposal|propuesta|proposta|提案|变更)\s*(?:[:：]\s*|$)",
        "",
        folder.outline("proposal.md").title,
    )
    settings = folder.paths.get(".openspec.yaml")
    named = folder.passages(_router, ("proposal.md", "design.md", "tasks.md"))
    specs = [file for file in folder.paths if file.startswith("specs/") and file.endswith(".md")]
    passages = [passage for file, passage in named if file not in specs]
    passages += [passage for file in specs for passage in spec_passages(capability_of(file), folder.outline(file))]
    summary = gist(passages)
    return Record(
        TOOL, name, slug.lower(), summary and digest_of([summary]), path, name,
        heading if heading and heading != slug else title_from(slug), shelf != CHANGES,
        source.digest(folder.originals), folder.originals, compose(passages, is_finished=shelf != CHANGES),
        summary=summary,
        created=source.date(source.fields(settings).get("created"), settings) if settings else "",
        updated=source.date(dated[1], path) if dated else "",
        files=files_named(passage for passage in passages if passage.place == places.CHANGES),
        labels=sorted(set(map(capability_of, specs)) - {""}),
    )  # fmt: skip


def _router(name: str) -> Router:
    if name == "proposal.md":
        return places.by_heading(places.SCOPE, _PROPOSAL)
    if name == "design.md":
        return places.without_needs(places.DESIGN, _DESIGN)
    return places.all_to(places.DETAIL if name == "tasks.md" else places.NOTES)
