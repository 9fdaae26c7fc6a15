"""beads: one line of JSON for each issue."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from openharness.memory.importing import places
from openharness.memory.importing.compose import compose
from openharness.memory.importing.mentions import files_named, gist
from openharness.memory.importing.passages import Line, Passage, cut
from openharness.memory.importing.places import Place
from openharness.memory.importing.record import Record, digest_of, text_of, texts
from openharness.memory.importing.source import Pending, Source
from openharness.memory.importing.statuses import dropped_because, means_done
from openharness.model.findings import Refusal, refusal
from openharness.model.text import decode
from openharness.model.yaml_read import as_list

TOOL = "beads"
_HOME = ".beads"
_EXPORTS = ("issues.jsonl", "beads.jsonl")
_MAX_EXPORT = 256 * 1024 * 1024
_PROSE = (
    ("description", places.GOAL, ""),
    ("acceptance_criteria", places.NEEDS, ""),
    ("design", places.APPROACH, ""),
    ("notes", places.NOTES, "Notes"),
    ("close_reason", places.NOTES, "Reason for closing"),
)
# The rest changes with every claim, and with each release of beads.
_CONTENT = ("title", "labels", *(field for field, _, _ in _PROSE))
_LABEL = re.compile(r"\**(\w[\w ]{1,30})\**[:：]\**\s*")

Issue = dict[str, Any]


def find(source: Source) -> Iterator[Pending]:
    files = {name.lower(): f"{_HOME}/{name}" for name in source.files(_HOME)}
    if path := next((files[name] for name in _EXPORTS if name in files), None):
        for place, issue in _latest(source, path):
            yield partial(_read, source, path, place, issue)
    elif files:
        source.skip(_HOME, f"it has no export; run `bd export -o {_HOME}/{_EXPORTS[0]}` there")


def _latest(source: Source, path: str) -> list[tuple[str, Issue]]:
    """A merge by union leaves several lines for one issue."""
    latest: dict[str, tuple[str, Issue]] = {}
    for place, issue in sorted(_issues(source, path), key=lambda pair: text_of(pair[1].get("updated_at"))):
        if earlier := latest.get(issue["id"]):
            source.skip(earlier[0], f"{issue['id']} has a later version")
        latest[issue["id"]] = place, issue
    return [latest[name] for name in sorted(latest)]


def _issues(source: Source, path: str) -> Iterator[tuple[str, Issue]]:
    try:
        content = source.read(path, _MAX_EXPORT)
        if b"\0" in content[:4]:  # UTF-16, as Windows PowerShell redirects it, would fail on every line.
            raise refusal("not-utf8", source.shown(path))
    except Refusal as refused:
        source.fail(refused)
        return
    for number, line in enumerate(content.splitlines(), 1):
        place = f"{path}:{number}"
        try:
            issue = _parsed(line, source.shown(place))
        except Refusal as refused:
            source.fail(refused)
            continue
        if issue:
            source.parts[place] = line + b"\n"
            if kind := _other_kind(issue):
                source.skip(place, f"{text_of(issue.get('id')) or 'it'} is {kind}")
            else:
                yield place, issue


def _parsed(line: bytes, place: str) -> Issue | None:
    if not (text := decode(line, place).strip()):
        return None
    try:
        # beads can cut an emoji in half, and half of one cannot be written as UTF-8.
        issue = json.loads(json.dumps(json.loads(text), ensure_ascii=False).encode(errors="replace"))
    except ValueError, RecursionError:
        is_conflict = re.match(r"[<=>|]{7}", text)
        raise refusal("import-line-unread", place, cause="marks a conflict" if is_conflict else "is not JSON") from None
    if not isinstance(issue, dict) or not (_other_kind(issue) or (isinstance(issue.get("id"), str) and issue["id"])):
        raise refusal("import-line-unread", place, cause="has no `id`")
    return issue


def _other_kind(issue: Issue) -> str:
    if (kind := text_of(issue.get("_type")).lower()) not in ("", "issue"):
        return f"a {kind}, not an issue"
    if text_of(issue.get("status")).lower() == "tombstone":
        return "deleted"
    return "a template" if issue.get("is_template") else "ephemeral" if issue.get("ephemeral") else ""


def _read(source: Source, path: str, place: str, issue: Issue) -> Record:
    source_id, status, reason = (text_of(issue.get(field)) for field in ("id", "status", "close_reason"))
    title = text_of(issue.get("title")) or source_id
    dropped = dropped_because(status)
    if means_done(status) and dropped_because(reason):
        dropped = f"The source closed it with the reason: {reason}"
    is_finished = means_done(status) or bool(dropped)
    comments = [each for each in as_list(issue.get("comments")) if isinstance(each, dict)]
    links = [each for each in as_list(issue.get("dependencies")) if isinstance(each, dict)]
    passages = [
        each for field, to, heading in _PROSE for each in _passages(source, place, issue.get(field), to, heading)
    ]
    for comment in comments:
        heading = f"Comment by {text_of(comment.get('author')) or 'someone'}"
        passages += _passages(source, place, comment.get("text"), places.NOTES, heading)
    related = [text_of(each.get("depends_on_id")) for each in links]
    content = [*(issue.get(field) or "" for field in _CONTENT), *(each.get("text") for each in comments), *related]
    return Record(
        TOOL, source_id, source_id.lower(), text_of(issue.get("created_at"))[:19], path, f"{source_id} {title}", title,
        is_finished, digest_of(content), {"issue.json": place}, compose(passages, is_finished=is_finished), dropped,
        summary=gist(passages),
        owner=text_of(issue.get("assignee")),
        created=source.date(issue.get("created_at"), place),
        updated=source.date(issue.get("closed_at") or issue.get("updated_at"), place),
        files=files_named(passage for passage in passages if passage.place == places.NOTES and is_finished),
        labels=texts(issue.get("labels")),
        related=list(dict.fromkeys(filter(None, related))),
        is_origin_unique=bool(issue.get("created_at")),
    )  # fmt: skip


def _passages(source: Source, path: str, text: Any, place: Place, heading: str) -> list[Passage]:
    if not isinstance(text, str) or not text.strip():
        return []
    document = source.outline(path, decode(text.replace("\0", "").encode(), path))
    lines = [Line(document.title, 2), *document.lines] if document.title else document.lines
    if place == places.GOAL:
        lines = _with_labels_as_headings(lines)
    if place == places.NEEDS and not any(line.starts_item for line in lines):
        # Criteria are often plain lines.
        lines = [Line(f"- {line.text.strip()}", 0, True) if _is_prose(line) else line for line in lines]
    route = places.by_heading(place) if place == places.GOAL else places.all_to(place)
    return cut(document._replace(lines=lines), route, heading)


def _with_labels_as_headings(lines: list[Line]) -> list[Line]:
    """A description is typed on a command line, where `Acceptance:` does for a heading."""
    labels = {line: found[1] for line in lines if _is_prose(line) and (found := _LABEL.fullmatch(line.text))}
    if places.NEEDS not in map(places.place_named, labels.values()):
        return lines
    return [Line(labels[line], 2) if line in labels else line for line in lines]


def _is_prose(line: Line) -> bool:
    return bool(line.text.strip()) and not line.level and not line.is_code
