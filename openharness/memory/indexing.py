"""Writes changed packages to the index. One whose content is as it was is not parsed again."""

import json
import os
import sqlite3
import time

from openharness.memory.refresh import INFO_NAMES, Folder
from openharness.memory.text.index import Passage, TextIndex, passage_id
from openharness.model.findings import Finding, Refusal
from openharness.model.layout import Location
from openharness.model.memo import Memo, files_digest
from openharness.model.package import Files
from openharness.tasks.workspace import Workspace

BATCH = 200
_PROGRESS_SECONDS = 0.2


def update(
    workspace: Workspace, database: sqlite3.Connection, changed: list[Folder], gone: list[int]
) -> dict[int, tuple[bool, str]]:
    for old in gone:
        _remove(database, old)
    current = {}
    started = shown = time.monotonic()
    try:
        for done, (location, names, state, key, old_digest) in enumerate(changed, 1):
            files = workspace.catalog.files(location, tuple(names))
            state = state if len(files) == len(names) else None  # One vanished while it was being read.
            if key is not None and old_digest == files_digest(files):
                if state is not None:
                    database.execute("UPDATE folders SET state = ? WHERE key = ?", (state, key))
            else:
                if key is not None:
                    _remove(database, key)
                # The workspace's memo has the package that a command just parsed, but would keep all of a large job.
                key = _add(database, location, files, state, workspace.memo if len(changed) < BATCH else Memo())
            current[key] = (location.archived, location.name)
            if done % BATCH == 0:
                database.commit()
                database.execute("BEGIN")
            if (now := time.monotonic()) > shown + _PROGRESS_SECONDS:
                workspace.watcher.running(f"the indexer: {done:,} of {len(changed):,} packages", now - started)
                shown = now
    finally:
        if shown != started:
            workspace.watcher.idle()
    return current


def _remove(database: sqlite3.Connection, key: int) -> None:
    TextIndex(database).remove(key)
    for table in ("folders", "records"):
        database.execute(f"DELETE FROM {table} WHERE key = ?", (key,))
    for table in ("touches", "decisions", "named_files", "links", "entries", "promised_files"):
        database.execute(f"DELETE FROM {table} WHERE record = ?", (key,))


def _add(database: sqlite3.Connection, location: Location, files: Files, state: int | None, memo: Memo) -> int:
    from openharness.memory.reading import Reading

    info_name = next((name for name in INFO_NAMES if name in files), None)
    documents = {name: body for name, body in files.items() if name == info_name or name not in INFO_NAMES}
    reading, problems = None, list[Finding]()
    try:
        if info_name:
            reading = Reading(location, documents, info_name, memo)
            problems = reading.problems
    except Refusal as refused:
        problems = refused.findings
    row = (
        location.archived,
        os.fsencode(location.name),
        os.fsencode("/".join(files)),
        state,
        files_digest(files),
        json.dumps(problems) if problems else None,
    )
    key = database.execute("INSERT INTO folders VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0
    if reading is None:
        return key
    tables: dict[str, list[tuple[object, ...]]] = {
        "records": [reading.record(key)[3:12]],
        "touches": [(os.fsencode(path), *entries) for path, entries in reading.changes.items()],
        "decisions": [(passage_id(key, at), json.dumps(each)) for at, each in reading.decisions.items()],
        "named_files": [(passage_id(key, at), name) for at, name in reading.named_files],
        "links": list(reading.links),
        "entries": [(json.dumps(reading.entry),)] if reading.entry else [],
        "promised_files": [(os.fsencode(path),) for path in reading.promised_files],
    }
    for table, rows in tables.items():
        if rows:
            statement = f"INSERT OR IGNORE INTO {table} VALUES ({key}{', ?' * len(rows[0])})"
            database.executemany(statement, map(_storable, rows))
    TextIndex(database).add(key, [Passage._make(_storable(passage)) for passage in reading.passages])
    return key


def _storable(row: tuple[object, ...]) -> list[object]:
    """A file name that is not UTF-8 holds lone surrogates, which SQLite refuses."""
    return [value.encode(errors="replace").decode() if isinstance(value, str) else value for value in row]
