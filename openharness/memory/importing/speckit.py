"""Spec Kit: a folder for each feature."""

import re
from collections.abc import Iterator
from functools import partial

from openharness.memory.importing import places
from openharness.memory.importing.compose import compose
from openharness.memory.importing.folders import Folder, record_folders, title_from
from openharness.memory.importing.mentions import MAX_SUMMARY, clipped, files_named, gist
from openharness.memory.importing.passages import Line, Passage
from openharness.memory.importing.places import Router
from openharness.memory.importing.record import Record, digest_of
from openharness.memory.importing.requirements import ids_in, sifted, with_heading_inside
from openharness.memory.importing.source import Pending, Source
from openharness.memory.importing.statuses import dropped_because, means_done

TOOL = "spec-kit"
_HOMES = ("specs", ".specify/specs", "docs/specs")
_DOCUMENTS = ("spec.md", "plan.md", "tasks.md")
_PREFIX = re.compile(r"(?:(\d{8}-\d{6})|(?:[A-Za-z]+-)?\d+)[-_]")
_TITLE_LABEL = re.compile(
    r"(?i)^(?:feature spec|spec(?=[:：])|e?sp[eé]cifica|spezifikation"
    r"|спецификация|功能[规規]格|機能仕様|기능 명세)[^:：]{0,30}[:：]\s*"
)
_SPEC = {"": places.PROBLEM, "user scenarios testing": places.GOAL}
_PLAN = {"summary": places.APPROACH, "project structure": places.CHANGES}


def find(source: Source) -> Iterator[Pending]:
    for home in _HOMES:
        for path in record_folders(source, home, _DOCUMENTS):
            yield partial(_read, source, path, path.removeprefix(f"{home}/").removeprefix("specs/"))


def _read(source: Source, path: str, name: str) -> Record:
    folder, slug = Folder(source, path), path.rpartition("/")[2]
    main = next((file for file in _DOCUMENTS if file in folder.paths), "spec.md")
    header, prefix = folder.header(main), _PREFIX.match(slug)
    title = _TITLE_LABEL.sub("", folder.outline("spec.md").title) or title_from(slug[prefix.end() if prefix else 0 :])
    named = folder.passages(_router, ("spec.md", "plan.md", "research.md", "tasks.md"))
    passages = _once_each([each for file, passage in named for each in _placed(file, passage)])
    status = header.status
    dropped = dropped_because(status)
    boxes = [
        box[1]
        for line in folder.outline("tasks.md").lines
        if line.starts_item and (box := re.match(r"\s*\S+\s+\[([ xX])\]", line.text))
    ]
    # Spec Kit never changes `Draft` itself, but ticks each task as it is implemented.
    is_finished = means_done(status) or (bool(boxes) and " " not in boxes) or bool(dropped)
    asked = re.sub(r"(?i)^user description\s*:\s*", "", header.value("input|entrada|输入|輸入|入力|입력")).strip('"“”')
    summary = clipped(asked, MAX_SUMMARY) or gist([passage for passage in passages if passage.place == places.GOAL])
    created = header.created or (prefix and prefix[1])
    mentioned = files_named(passage for file, passage in named if file == "tasks.md")
    return Record(
        TOOL, name, name.lower(), summary and digest_of([summary]), path, name, title, is_finished,
        source.digest(folder.originals), folder.originals, compose(passages, is_finished=is_finished), dropped,
        summary=summary,
        created=source.date(created, folder.paths.get(main, path)),
        updated=source.date(header.updated, folder.paths.get(main, path)),
        files=[file for file in mentioned if file.removeprefix(f"{path}/").lower() not in folder.paths],
    )  # fmt: skip


def _placed(file: str, passage: Passage) -> Iterator[Passage]:
    """Whatever a section of the specification is called, its requirements have ids such as FR-001."""
    if file == "research.md":
        yield _as_decision(passage)
    elif file == "spec.md" and ids_in([Line(passage.heading)]):
        yield with_heading_inside(passage)._replace(place=places.NEEDS)
    elif file == "spec.md":
        yield from sifted(passage)
    else:
        yield passage


def _once_each(passages: list[Passage]) -> list[Passage]:
    """A later section may list the ids again, to trace them to tests."""
    seen: set[str] = set()
    result = []
    for passage in passages:
        ids = ids_in(passage.lines) if passage.place == places.NEEDS else set()
        result.append(passage._replace(place=places.SCOPE) if ids and ids <= seen else passage)
        seen |= ids
    return result


def _router(name: str) -> Router:
    if name == "spec.md":
        return places.by_heading(places.SCOPE, _SPEC)
    if name == "plan.md":
        return places.without_needs(places.DESIGN, _PLAN)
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
