"""Spec Kit: a numbered folder for each feature."""

import re
from collections.abc import Iterator
from functools import partial

from openharness.memory.importing import places
from openharness.memory.importing.compose import compose
from openharness.memory.importing.folders import Folder, title_from
from openharness.memory.importing.mentions import MAX_SUMMARY, clipped, files_named, gist
from openharness.memory.importing.passages import Outline, Passage
from openharness.memory.importing.places import Router
from openharness.memory.importing.record import Record, digest_of, dropped_because, means_done
from openharness.memory.importing.source import Pending, Source

TOOL = "spec-kit"
_NUMBERED = re.compile(r"(\d{8}-\d{6}|\d+)-(.+)")
_SPEC = {"": places.PROBLEM, "user scenarios testing": places.GOAL}
_PLAN = {"summary": places.APPROACH, "project structure": places.CHANGES}


def find(source: Source) -> Iterator[Pending]:
    for name in source.folders("specs"):
        if (numbered := _NUMBERED.fullmatch(name)) and "spec.md" in map(str.lower, source.files(f"specs/{name}")):
            yield partial(_read, source, name, *numbered.groups())


def _read(source: Source, name: str, prefix: str, slug: str) -> Record:
    folder = Folder(source, path := f"specs/{name}")
    spec = folder.outline("spec.md")
    title = re.sub(r"(?i)^(?:feature specification|功能规格\w*)\s*[:：]\s*", "", spec.title) or title_from(slug)
    named = folder.passages(_router, ("spec.md", "plan.md", "research.md", "tasks.md"))
    passages = [_as_decision(passage) if file == "research.md" else passage for file, passage in named]
    status = _field(spec, "status|状态")
    dropped = dropped_because(status)
    boxes = [
        box[1]
        for line in folder.outline("tasks.md").lines
        if line.starts_item and (box := re.match(r"\s*\S+\s+\[([ xX])\]", line.text))
    ]
    # Spec Kit never changes `Draft` itself, but ticks each task as it is implemented.
    is_finished = means_done(status) or (bool(boxes) and " " not in boxes) or bool(dropped)
    asked = re.sub(r"(?i)^user description\s*:\s*", "", _field(spec, "input|输入")).strip('"“”')
    summary = clipped(asked, MAX_SUMMARY) or gist([passage for passage in passages if passage.place == places.GOAL])
    created = _field(spec, "created|创建时间|创建日期") or (prefix if "-" in prefix else "")
    mentioned = files_named(passage for file, passage in named if file == "tasks.md")
    return Record(
        TOOL, name, name.lower(), summary and digest_of([summary]), path, name, title, is_finished,
        source.digest(folder.originals), folder.originals, compose(passages, is_finished=is_finished), dropped,
        summary=summary,
        created=source.date(created, folder.paths.get("spec.md", path)),
        files=[file for file in mentioned if file.removeprefix(f"{path}/").lower() not in folder.paths],
    )  # fmt: skip


def _field(spec: Outline, names: str) -> str:
    """The value in a line such as `**Status**: Draft`, above the first section."""
    for line in spec.lines:
        if line.level > 1:
            break
        if found := re.search(
            rf"(?i)(?:^[-* ]*|\| *\**)(?:{names})\**\s*[:：]\**(.*?)(?:\| *\*\*|$)", line.text[:2000]
        ):
            return found[1].strip(" *")
    return ""


def _router(name: str) -> Router:
    if name == "spec.md":
        return places.by_heading(places.SCOPE, _SPEC)
    if name == "plan.md":
        return places.by_heading(places.DESIGN, _PLAN)
    if name == "research.md":
        return places.all_to(places.DESIGN)
    if name == "quickstart.md" or name.startswith("checklists/"):
        return places.all_to(places.PROOF)
    is_detail = name in ("tasks.md", "data-model.md") or name.startswith("contracts/")
    return places.all_to(places.DETAIL if is_detail else places.NOTES)


def _as_decision(passage: Passage) -> Passage:
    label = r"(?i)[-* ]*(?:decision|决策)\**\s*[:：]"
    if not any(re.match(label, text) for text in (passage.heading, *(line.text for line in passage.lines))):
        return passage
    # Several topics under one heading are several decisions.
    first = next((line for line in passage.lines if line.text.strip()), None)
    is_group = sum(bool(re.match(label, line.text)) for line in passage.lines) > 1 and first and first.level
    return passage._replace(place=places.DECISIONS, heading="" if is_group else passage.heading)
