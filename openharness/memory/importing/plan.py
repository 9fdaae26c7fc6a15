"""Decides what becomes of each record: its id, its folder, and the earlier import that it continues."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import Literal, NamedTuple

from openharness.memory.importing.matching import pairs
from openharness.memory.importing.record import Record, digest_of
from openharness.memory.importing.shelved import Earlier, Shelved
from openharness.memory.importing.source import Source
from openharness.model.findings import Refusal
from openharness.model.layout import INFO, Location
from openharness.model.names import comparable, folder_name, task_id

Action = Literal["added", "updated", "superseded", "unchanged", "kept"]
WRITING = ("added", "updated", "superseded")
MAX_NAME = 48


class Step(NamedTuple):
    record: Record
    action: Action
    id: str
    location: Location
    earlier: Earlier | None = None


class Planner:
    def __init__(self, shelved: Shelved, source: Source) -> None:
        self.shelved, self.source = shelved, source

    def steps(self, records: Sequence[Record]) -> Iterator[Step]:
        for record, earlier in pairs(records, self.shelved, self.source):
            if broken := self.shelved.unreadable.get(comparable(_name(record))):
                self.source.findings += broken  # It may well be this record, which must not arrive twice.
            else:
                yield self._step(record, earlier)

    def _step(self, record: Record, earlier: Earlier | None) -> Step:
        if earlier is None:
            return self._new(record, "added", None)
        same = Step(record, "unchanged", earlier.id, earlier.location, earlier)
        if earlier.note.get("version") == record.version:
            return same
        is_untouched = self.shelved.is_untouched(earlier)
        was_finished = earlier.history[0]["state"] == "archived"
        if was_finished and earlier.location.archived and (not is_untouched or self._is_committed(earlier)):
            return self._new(record, "superseded", earlier)
        if not is_untouched:
            return same._replace(action="kept")
        if not was_finished and not record.is_finished:
            return same._replace(action="updated")
        self.shelved.ids.discard(comparable(earlier.id))
        self.shelved.names.discard(comparable(earlier.location.name))
        return self._new(record, "updated", earlier)

    def _is_committed(self, earlier: Earlier) -> bool:
        return self.shelved.workspace.head.entry(earlier.location.path(INFO)) is not None

    def _new(self, record: Record, action: Action, earlier: Earlier | None) -> Step:
        task_id = next(task_id for task_id in _ids(record) if comparable(task_id) not in self.shelved.ids)
        names = chain([_name(record)], (f"{_name(record)}-{task_id[5:].lower()}{n or ''}" for n in count()))
        name = next(name for name in names if comparable(name) not in self.shelved.names)
        self.shelved.ids.add(comparable(task_id))
        self.shelved.names.add(comparable(name))
        return Step(record, action, task_id, self.shelved.workspace.layout.location(record.is_finished, name), earlier)


def _ids(record: Record) -> Iterator[str]:
    """The record's id, then others for when it is taken.

    A record gets a new id as it finishes, since the history of one package cannot skip to the archive.
    """
    facts = [record.tool, record.key, record.origin, record.title, record.created, record.is_finished]
    for salt in chain([""], (f"{record.version} {attempt}" for attempt in count())):
        yield task_id(bytes.fromhex(digest_of([*facts, salt])))


def _name(record: Record) -> str:
    try:
        name = folder_name(re.sub(r"[/\\:]", " ", record.name).strip(". "))
    except Refusal:
        return record.tool
    return name if len(name) <= MAX_NAME else re.sub(r"-[^-]{0,15}$", "", name[: MAX_NAME + 1])[:MAX_NAME].rstrip("-.")
