"""The indexed packages of one root, as they are on disk at this moment."""

import json
import os
import sqlite3
from collections.abc import Callable, Collection, Iterable
from functools import cached_property

from openharness.memory.paths import is_within
from openharness.memory.records import Record, Touch
from openharness.memory.refresh import Skim, refresh
from openharness.memory.store import with_database
from openharness.memory.text.index import TextIndex
from openharness.model.decisions import Decision
from openharness.model.findings import Finding, as_warning
from openharness.model.promises import REPLACED, RETIRED, is_decision
from openharness.promises.entries import TaskEntry
from openharness.promises.specification import Promise, Specification
from openharness.repo.catalog import Summary
from openharness.tasks.workspace import Workspace


def consult[T](
    workspace: Workspace,
    question: Callable[[Archive], T],
    open_tasks: list[Summary] | None = None,
    skim: Skim | None = None,
) -> T:
    """Other commands wait while a question is answered, and it may be asked twice, so it must only read.

    Given `open_tasks`, the unverified ones among them are left out: they change too often to be parsed unasked.
    """
    return with_database(workspace, lambda database: question(Archive(workspace, database, open_tasks, skim)))


class Archive:
    def __init__(
        self, workspace: Workspace, database: sqlite3.Connection, open_tasks: list[Summary] | None, skim: Skim | None
    ) -> None:
        self.workspace, self.root = workspace, workspace.root
        self.database, self.index = database, TextIndex(database)
        self._open_tasks = [task for task in open_tasks or () if not task.verified]
        active = None if open_tasks is None else {task.name for task in open_tasks if task.verified}
        self._folders, self._findings = refresh(workspace, database, active, skim)

    @property
    def problems(self) -> list[Finding]:
        """What could not be read."""
        rows = self.database.execute("SELECT key, problems FROM folders WHERE problems IS NOT NULL")
        stored = [Finding._make(item) for key, text in rows if key in self._folders for item in json.loads(text)]
        return list(map(as_warning, self._findings + stored))

    @cached_property
    def records(self) -> dict[int, Record]:
        records = {}
        for key, task_id, title, status, outcome, verified, imported, *rest in self.database.execute(
            "SELECT * FROM records"
        ):
            if folder := self._folders.get(key):
                fields = (key, folder[1], folder[0], task_id, title, status, outcome, bool(verified), bool(imported))
                records[key] = Record._make((*fields, *rest, self.workspace.layout, (), ()))
        # A package of the original tool that was imported beside itself is one record.
        sources = {(record.source_id, record.title) for record in records.values() if record.source_id}
        records = {key: each for key, each in records.items() if each.source_id or (each.id, each.title) not in sources}
        claims = [(task.id, target) for task in self._open_tasks for target in task.supersedes]
        # Work that was itself given up replaces nothing.
        claims += [
            (records[key].id, to)
            for key, to in self._links("supersedes")
            if key in records and not records[key].outcome
        ]
        named = _by_name(records.values()) if claims else {}
        for successor, target in sorted(claims):
            if (old := named.get(target.casefold())) is not None and records[old].id != successor:
                records[old] = records[old]._replace(superseded_by=(*records[old].superseded_by, successor))
        by_id = {record.id: key for key, record in records.items()} if self._endings else {}
        for key, how, target in self._endings:
            task, _, item = target.rpartition(":")
            if key in records and (old := by_id.get(task)) is not None and not is_decision(target):
                ending = f"{item} {how} by {records[key].name}"
                records[old] = records[old]._replace(ended=(*records[old].ended, ending))
        return records

    @cached_property
    def _endings(self) -> list[tuple[int, str, str]]:
        """The verified task, `replaced` or `retired`, and the id of a promise or a decision."""
        return self.database.execute("SELECT * FROM links WHERE kind IN (?, ?)", (REPLACED, RETIRED)).fetchall()

    @cached_property
    def _parents(self) -> dict[int, int]:
        links = self._links("parent")
        by_id = {record.id: key for key, record in self.records.items()} if links else {}
        return {key: by_id[parent] for key, parent in links if parent in by_id}

    def lineage(self, key: int) -> list[int]:
        """Returns a record, its parent, and so on up."""
        keys = [key]
        while (parent := self._parents.get(keys[-1])) is not None and parent not in keys:
            keys.append(parent)
        return keys

    def _with_parts(self, keys: Collection[int]) -> set[int]:
        parts = (key for key in self._parents if key in self.records)
        return {*keys, *(part for part in parts if not set(self.lineage(part)).isdisjoint(keys))}

    def entries(self, keys: Collection[int]) -> dict[int, TaskEntry]:
        statement = "SELECT record, entry FROM entries WHERE record IN (SELECT value FROM json_each(?))"
        return {key: json.loads(entry) for key, entry in self.database.execute(statement, (json.dumps([*keys]),))}

    def _specification(self, keys: Collection[int]) -> Specification:
        """It has these tasks, and enough of the others to tell what has ended."""
        family = {each for key in self._with_parts(keys) for each in self.lineage(key)}
        ids = {self.records[key].id for key in family}
        enders = {key for key, _how, target in self._endings if target.rpartition(":")[0] in ids}
        successors = {name for key in family for name in self.records[key].superseded_by}
        enders |= {key for key, record in self.records.items() if record.id in successors} if successors else set()
        return Specification(self.entries(family | (enders & self.records.keys())).values())

    def promises_of(self, keys: Collection[int]) -> tuple[Specification, list[Promise]]:
        """Returns these tasks' promises that are in force, oldest first. A parent's are its parts'."""
        keys = self._with_parts(keys)
        specification, ids = self._specification(keys), {self.records[key].id for key in keys}
        return specification, [each for each in specification.in_force if each.task["id"] in ids]

    def promising_in(self, paths: Collection[str]) -> set[int]:
        """Returns the records that have a promise's test in one of these files, or that describe its code."""
        return {
            key for key, path in self.database.execute("SELECT * FROM promised_files") if os.fsdecode(path) in paths
        }

    def _links(self, kind: str) -> list[tuple[int, str]]:
        return self.database.execute("SELECT record, target FROM links WHERE kind = ?", (kind,)).fetchall()

    def neighbours(self, keys: Collection[int]) -> list[tuple[int, int]]:
        """The pairs among some records of which one names the other as its parent or a dependency."""
        named = _by_name(self.records[key] for key in keys)
        links = ((key, named.get(target.casefold())) for key, target in self._links("related") if key in keys)
        return [(key, other) for key, other in links if other is not None and other != key]

    @cached_property
    def touches(self) -> list[Touch]:
        rows = self.database.execute("SELECT * FROM touches")
        return [Touch(key, os.fsdecode(path), *entries) for key, path, *entries in rows if key in self.records]

    def touching(self, path: str) -> list[Touch]:
        """The changes to a file under this name. Another tool's record may give only its folder, or its last parts."""
        return [
            touch
            for touch in self.touches
            if is_within(path, touch.path)
            or (
                not (touch.before or touch.after)
                and path.endswith(f"/{touch.path.removeprefix(self.root)}")
                and not os.path.lexists(f"{self.workspace.top}/{touch.path}")
            )
        ]

    def decisions(self, record: int) -> dict[int, Decision]:
        """By passage, in the order in which they were written."""
        rows = self.database.execute("SELECT passage, fields FROM decisions WHERE record = ?", (record,))
        decisions = {passage: Decision._make(json.loads(fields)) for passage, fields in rows}
        task_id = self.records[record].id
        if task_id not in self._with_endings:
            return decisions
        specification = self._specification([record])
        for passage, decision in decisions.items():
            if ends := specification.ends_of_decision(task_id, decision.id, decision.requirements):
                decisions[passage] = decision._replace(ended=f"{ends[0].how} by {ends[0].name}")
        return decisions

    @cached_property
    def _with_endings(self) -> set[str]:
        """The ids of the tasks of which, or of whose parts, something has ended."""
        ids = {target.rpartition(":")[0] for _key, _how, target in self._endings}
        parts = [key for key in self._parents if key in self.records and self.records[key].id in ids]
        return ids | {self.records[key].id for part in parts for key in self.lineage(part)}

    @cached_property
    def deciding(self) -> set[int]:
        """The records that have a decision."""
        return {key for (key,) in self.database.execute("SELECT DISTINCT record FROM decisions")} & self.records.keys()

    @property
    def named_files(self) -> list[tuple[int, int, str]]:
        """The record, the decision's passage, and a file name that the decision uses."""
        return [row for row in self.database.execute("SELECT * FROM named_files") if row[0] in self.records]


def _by_name(records: Iterable[Record]) -> dict[str, int]:
    """An id wins over another tool's id, and that over a folder's name."""
    names = sorted(
        (rank, name.casefold(), each.archived, each.name, each.key)
        for each in records
        for rank, name in enumerate((each.name, each.source_id, each.id))
        if name
    )
    return {name: key for _, name, _, _, key in names}


def newest_first(records: Iterable[Record]) -> list[Record]:
    return sorted(records, key=lambda record: (record.at, record.name), reverse=True)
