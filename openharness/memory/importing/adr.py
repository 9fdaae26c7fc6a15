"""Architecture decision records, as Nygard, MADR, adr-tools and log4brains write them."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from openharness.memory.importing import statuses
from openharness.memory.importing.adr_files import adr_files
from openharness.memory.importing.adr_text import adr_passages, has_decision
from openharness.memory.importing.compose import compose
from openharness.memory.importing.fields import read_fields
from openharness.memory.importing.folders import title_from
from openharness.memory.importing.header import Header
from openharness.memory.importing.mentions import MAX_SUMMARY, clipped, gist
from openharness.memory.importing.passages import Outline, plain
from openharness.memory.importing.record import Record, text_of, texts
from openharness.memory.importing.source import Pending, Source
from openharness.model.front_matter import split_front_matter

TOOL = "adr"
_DATED = re.compile(r"((?:19|20)\d\d-?\d\d-?\d\d)(?:[-_ ]+|$)(.*)")
_NUMBERED = re.compile(r"(?:adr[-_ ]?)?(\d{1,6})(?:[-_. ]+|$)(.*)", re.IGNORECASE)
_NUMBER_IN_TITLE = re.compile(r"^(?:\[?adr[-_ #]*\d+\]?\s*[.:：—–-]?|\d+\s*[.:：—–-]\s|0\d+\s)\s*", re.IGNORECASE)
_SUPERSEDES = re.compile(r"\W*(?:super[sc]edes|replaces)\b[\s*_:]*(.+)", re.IGNORECASE)
_REFERENCE = re.compile(r"\[[^\]]*\]\((?:[^()]*/)?([^/()]+)\.md\)|(?:adr[-_ #]*)?(\d{1,6})", re.IGNORECASE)


def find(source: Source) -> Iterator[Pending]:
    files = adr_files(source)
    uses = Counter(map(_key, files.values()))
    for path, name in files.items():
        yield partial(_read, source, path, name, is_ambiguous=uses[_key(name)] > 1)


def _numbered(name: str) -> re.Match[str] | None:
    return None if _DATED.match(name) else _NUMBERED.match(name)


def _key(name: str) -> str:
    numbered = _numbered(name)
    return str(int(numbered[1])) if numbered else name.lower()


def _read(source: Source, path: str, name: str, *, is_ambiguous: bool) -> Record | None:
    front, body = split_front_matter(source.text(path))
    fields = read_fields(front, source.shown(path))
    document = _titled(source.outline(path, body))
    if not body.strip():
        source.skip(path, "it is empty")
        return None
    header = Header(document, fields)
    dated, numbered = _DATED.match(name), _numbered(name)
    if not (dated or numbered or has_decision(document) or statuses.is_status(header.status)):
        source.skip(path, "it has no number, status or decision")
        return None
    named = dated or numbered
    title = _NUMBER_IN_TITLE.sub("", text_of(fields.get("title")) or plain(document.title))
    title = title or title_from((named and named[2]) or name)
    # Packages and categories each count from 1, and two branches may take one number.
    source_id = f"ADR-{numbered[1]}" if numbered and not is_ambiguous else name
    folder_name = name if source_id == name else f"{source_id} {title}"
    is_finished, dropped = _state(source, path, header)
    passages = adr_passages(title, document)
    originals = {posixpath.basename(path): path}
    return Record(
        TOOL, source_id, _key(name), posixpath.dirname(path), path, folder_name,
        title, is_finished, source.digest(originals), originals, compose(passages, is_finished=is_finished), dropped,
        summary=gist(passages),
        created=source.date(header.created or (dated[1] if dated else ""), path),
        updated=source.date(header.updated, path),
        labels=texts(fields.get("tags")) or texts(header.value("tags").split(",")),
        is_decision=True,
        ends=_superseded_keys(document, fields.get("supersedes")),
    )  # fmt: skip


def _titled(document: Outline) -> Outline:
    """The first heading is the title, even where the sections have its rank."""
    first = next((line for line in document.lines if line.level), None)
    if document.title or not first:
        return document
    rest = [line for line in document.lines if line is not first]
    is_title = first.level == 1 or all(line.level > first.level for line in rest if line.level)
    return (
        Outline(first.text, [each._replace(level=each.level and each.level + 1) for each in rest])
        if is_title
        else document
    )


def _state(source: Source, path: str, header: Header) -> tuple[bool, str]:
    """Returns whether it is decided, and why it no longer holds. "Accepted" is often left before "Superseded"."""
    status, successor = header.status, header.value("(?:super[sc]eded|replaced) by")
    if re.search(r"\d|\.md", successor) and not statuses.is_partial(f"{successor} {status}"):
        status = f"Superseded by {successor}"
    clauses = re.split(r"[;,(→]|->|\. | [-–—] ", status)
    if any(map(statuses.dropped_because, clauses)) and not statuses.is_partial(status):
        return True, f"The source gives its status as: {clipped(status, MAX_SUMMARY)}"
    # MADR makes the status optional, and what was superseded in part holds otherwise.
    if not status or statuses.is_partial(status) or any(map(statuses.means_accepted, clauses)):
        return True, ""
    if not any(map(statuses.means_open, clauses)):
        source.warn("import-status-unclear", path, value=clipped(status, 60))
    return False, ""


def _superseded_keys(document: Outline, field: object) -> list[str]:
    """The records that a line such as "Supersedes ADR-3" names, if it names nothing else."""
    lines = (_SUPERSEDES.match(line.text) for line in document.lines if not line.is_code)
    claims = [*texts(field), *(line[1] for line in lines if line)]
    whole = [claim for claim in claims if not re.search(r"[^\W_]", _REFERENCE.sub("", claim).replace(" and ", ""))]
    return [_key(found[1] or found[2]) for claim in whole for found in _REFERENCE.finditer(claim)]


def with_superseded_dropped(records: list[Record]) -> list[Record]:
    """People say in the new record what it supersedes, and forget to change the old one."""
    decided = (record for record in records if record.is_finished and not record.dropped)
    successors = {(each.origin, key): each for each in decided for key in each.ends if key != each.key}
    ours = [(record.origin, record.key) if record.tool == TOOL else None for record in records]
    uses = Counter(ours)
    result = []
    for record, key in zip(records, ours, strict=True):
        successor = successors.get(key) if key and uses[key] == 1 and not record.dropped else None
        if successor:
            record = record._replace(is_finished=True, dropped=f"{successor.source_id} says that it supersedes this.")
        result.append(record)
    return result
