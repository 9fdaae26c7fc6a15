"""Finds the package that an earlier import made of a record, though the record may have changed since."""

import re
from collections.abc import Iterable, Iterator

from openharness.memory.importing.originals import FOLDER
from openharness.memory.importing.record import Record
from openharness.memory.importing.shelved import Earlier, Shelved
from openharness.memory.importing.source import Source

# Headings, markers, fields and checklists are alike in any two records.
_NOT_PROSE = re.compile(rb"[#<@`]|-+$|- ['\"@]|[-*] \[|[a-z_]+:")


def pairs(records: Iterable[Record], shelved: Shelved, source: Source) -> Iterator[tuple[Record, Earlier | None]]:
    """A key may be used twice in one source, and by other sources too, so a key alone settles nothing."""
    namesakes: dict[tuple[str, str], list[Record]] = {}
    for record in records:
        namesakes.setdefault((record.tool, record.key), []).append(record)
    for key, group in namesakes.items():
        earlier = shelved.imported.get(key, [])
        superseded = {task for package in earlier for task in package.supersedes}
        by_version: dict[str, list[Earlier]] = {}
        for package in (package for package in earlier if package.id not in superseded):
            by_version.setdefault(str(package.note.get("version")), []).append(package)
        changed = []
        for record in group:
            if same := by_version.get(record.version):
                yield record, same.pop(0)
            else:
                changed.append(record)
        free = [package for packages in by_version.values() for package in packages]
        titles = {package.title for package in free}
        for record in sorted(changed, key=lambda record: record.title not in titles):
            likeliest = sorted(free, key=lambda package: package.title != record.title)
            if found := next((was for was in likeliest if _is_same(record, was, shelved, source)), None):
                free.remove(found)
            yield record, found


def _is_same(record: Record, was: Earlier, shelved: Shelved, source: Source) -> bool:
    """Two of three must agree: the origin, the title and most of the prose. In doubt, it is a new record."""
    if record.has_the_text_of(was.note.get("version")):
        return True
    if record.is_origin_unique:
        return was.note.get("origin") == record.origin
    created = was.note.get("created")
    if created and record.created and created != record.created:
        return False
    agreeing = (was.note.get("origin") == record.origin) + (was.title == record.title)
    if agreeing != 1:
        return agreeing == 2
    before = _prose(text for name, text in shelved.contents(was.location).items() if name.startswith(FOLDER))
    after = _prose(map(source.read, record.originals.values()))
    return 2 * len(before & after) > min(len(before), len(after)) or before == after


def _prose(contents: Iterable[bytes]) -> set[bytes]:
    lines = (line.removeprefix(b"\xef\xbb\xbf").strip() for content in contents for line in content.splitlines())
    return {line for line in lines if line and not _NOT_PROSE.match(line)}
