"""Backlog.md: one file for each task, draft or decision."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from openharness.memory.importing import places
from openharness.memory.importing.compose import compose
from openharness.memory.importing.fields import read_fields
from openharness.memory.importing.mentions import changed_files, files_named, gist
from openharness.memory.importing.passages import Line, Passage, cut
from openharness.memory.importing.places import Place, words
from openharness.memory.importing.record import Record, text_of, texts
from openharness.memory.importing.source import Pending, Source
from openharness.memory.importing.statuses import dropped_because, means_done
from openharness.model.front_matter import split_front_matter

TOOL = "backlog"
_SHELVES = ("completed", "tasks", "drafts", "decisions", "archive/tasks", "archive/drafts")
_FILE_NAME = re.compile(r"([^\W\d][\w-]*?-\d+(?:\.\d+)*)(?:\s*-\s*(.*))?\.md", re.IGNORECASE)
_WONT_DO = re.compile(r"won\W?t\W?(?:do|fix)", re.IGNORECASE)
_SECTIONS = {
    "": places.GOAL,
    "description": places.GOAL,
    "implementation notes": places.CHANGES,
    "final summary": places.NOTES,
    "comments": places.NOTES,
    "notes": places.NOTES,
}


def homes(source: Source) -> list[str]:
    own = text_of(_config(source, "", "backlog.config.yml").get("backlog_directory"))
    own = own.replace("\\", "/").removeprefix("./").strip("/")
    return list(dict.fromkeys(filter(None, (own, "backlog", ".backlog"))))


def find(source: Source) -> Iterator[Pending]:
    top = _config(source, "", "backlog.config.yml")
    for home in homes(source):
        config = _config(source, home, "config.yml", "config.yaml") | top
        for shelf in _SHELVES:
            for name in source.files(f"{home}/{shelf}"):
                if _is_document(name):
                    yield partial(_read, source, config, shelf, f"{home}/{shelf}/{name}")
            for name in source.folders(f"{home}/{shelf}"):
                source.skip(f"{home}/{shelf}/{name}", "Backlog.md keeps no records in subfolders")
        for name in source.folders(home):
            if name not in (*_SHELVES, "archive") and any(map(_is_document, source.files(f"{home}/{name}"))):
                source.skip(f"{home}/{name}", "it holds neither tasks nor decisions")


def _is_document(name: str) -> bool:
    return name.lower().endswith(".md") and name.lower() != "readme.md" and not name.startswith(".")


def _config(source: Source, folder: str, *names: str) -> dict[str, Any]:
    paths = [f"{folder}/{name}".lstrip("/") for name in source.files(folder) if name in names]
    return source.settings(paths[0]) if paths else {}


def _read(source: Source, config: dict[str, Any], shelf: str, path: str) -> Record:
    front, body = split_front_matter(source.text(path))
    fields = read_fields(front, source.shown(path))
    named = _FILE_NAME.fullmatch(file_name := path.rpartition("/")[2])
    source_id = text_of(fields.get("id")) or (named[1] if named else file_name[:-3])
    document = source.outline(path, body)
    title = text_of(fields.get("title")) or document.title or (named and named[2]) or source_id
    status = text_of(fields.get("status"))
    if not status and shelf in ("tasks", "decisions"):
        source.warn("import-status-missing", path)
    dropped = dropped_because(status)
    if shelf == "decisions":
        is_done = words(status) not in ("", "proposed", "draft", "提议", "草稿")
        passages = _as_one_decision(title, cut(document, places.by_heading(places.NOTES, {"context": places.PROBLEM})))
    else:
        is_done = shelf == "completed" or _is_done(status, texts(config.get("statuses")))
        passages = cut(document, _route)
    if shelf.startswith("archive") and not is_done:
        dropped = dropped or "The source archived it unfinished."
    labels = texts(fields.get("labels"))
    if is_done and (label := next((label for label in labels if _WONT_DO.fullmatch(label)), None)):
        dropped = dropped or f"The source closed it with the label: {label}"
    if document.title not in ("", title):
        passages.insert(0, Passage(places.NOTES, document.title, []))
    created = source.date(fields.get("created_date") or fields.get("date"), path)
    originals = {f"{source_id}.md": path}
    reports = (passage for passage in passages if passage.place in (places.CHANGES, places.NOTES) and is_done)
    is_finished = is_done or bool(dropped)
    return Record(
        TOOL, source_id, _key(source_id, shelf), text_of(config.get("project_name")), path,
        f"{source_id} {title}", title, is_finished, source.digest(originals), originals,
        compose(passages, is_finished=is_finished), dropped,
        summary=gist(passages),
        owner=text_of(fields.get("assignee")),
        created=created,
        updated=source.date(fields.get("updated_date"), path),
        files=changed_files(texts(fields.get("modified_files"))) or files_named(reports),
        labels=labels,
        related=[*texts(fields.get("parent_task_id") or fields.get("parent")), *texts(fields.get("dependencies"))],
        is_decision=shelf == "decisions",
    )  # fmt: skip


def _key(source_id: str, shelf: str) -> str:
    return source_id.lower() if shelf.endswith(("drafts", "decisions")) else task_key(source_id)


def task_key(task_id: str) -> str:
    """A project may change its prefix or its padding, and old references keep the old one: `task-04` is `BACK-4`."""
    found = re.fullmatch(r"(?:.*-)?(\d{1,9}(?:\.\d{1,9})*)", task_id)
    return ".".join(str(int(part)) for part in found[1].split(".")) if found else task_id.lower()


def _is_done(status: str, columns: list[str]) -> bool:
    """On a board with names of its own, work ends in the last column."""
    kept = [column for column in columns if not dropped_because(column)]
    has_own_names = len(kept) > 1 and not any(map(means_done, kept))
    return means_done(status) or (has_own_names and status.casefold() == kept[-1].casefold())


def _route(heading: str, before: Place | None) -> Place:
    """A description or a note may hold headings of the same rank as its own."""
    known = _SECTIONS.get(words(heading)) or places.place_named(heading)
    return known or (before if before in (places.GOAL, places.APPROACH, places.CHANGES) else places.NOTES)


def _as_one_decision(title: str, passages: list[Passage]) -> list[Passage]:
    lines: list[Line] = []
    rest = []
    for passage in passages:
        if passage.place == places.DECISIONS or words(passage.heading) in ("consequences", "alternatives"):
            lines += [Line(""), Line(passage.heading, 3), *passage.lines] if lines else passage.lines
        else:
            rest.append(passage)
    return [*rest, Passage(places.DECISIONS, title, lines)]


def with_present_ids(record: Record, id_by_key: dict[str, str]) -> Record:
    related = (id_by_key.get(task_key(task), task) for task in record.related)
    return record._replace(related=list(dict.fromkeys(related)))
