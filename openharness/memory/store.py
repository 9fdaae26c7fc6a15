"""The index file. One command at a time holds it, and any fault in it costs only time."""

import os
import sqlite3
import time
import unicodedata
from collections.abc import Callable
from contextlib import closing, suppress

import Stemmer

from openharness.memory.text import index
from openharness.model.findings import Refusal
from openharness.model.layout import LOCAL
from openharness.model.watcher import Watcher
from openharness.repo.cache import stamp
from openharness.repo.files import local_folder
from openharness.tasks.workspace import Workspace

PATIENCE_SECONDS = 300
_CODE = ("memory", "memory/text", "promises", "model", "model/messages", "model/schemas")
# The terms and stems of a text may change with any of these.
_LIBRARIES = f"{sqlite3.sqlite_version} {unicodedata.unidata_version} {Stemmer.version()}"
_SCHEMA = (
    *index.SCHEMA,
    "CREATE TABLE stamp (value)",
    # `state` is what `stat` said of the files, and `digest` names their content.
    "CREATE TABLE folders (key INTEGER PRIMARY KEY, archived, name, files, state, digest, problems)",
    "CREATE TABLE records (key INTEGER PRIMARY KEY,"
    " id, title, status, outcome, verified, imported, source_id, at, goal)",
    "CREATE TABLE touches (record, path, before, after, PRIMARY KEY (record, path)) WITHOUT ROWID",
    "CREATE TABLE decisions (record, passage, fields, PRIMARY KEY (record, passage)) WITHOUT ROWID",
    "CREATE TABLE named_files (record, passage, name, PRIMARY KEY (record, passage, name)) WITHOUT ROWID",
    "CREATE TABLE entries (record INTEGER PRIMARY KEY, entry)",
    # The files of a task's tests, and the code that they enter.
    "CREATE TABLE promised_files (record, path, PRIMARY KEY (record, path)) WITHOUT ROWID",
    "CREATE TABLE links (record, kind, target, PRIMARY KEY (record, kind, target)) WITHOUT ROWID",
)
# What reading a damaged file can raise, in SQLite or in whatever trusts its rows.
_DAMAGE = (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError)


def may_store(workspace: Workspace) -> bool:
    """Reading a repository that no command has written to leaves no trace in it."""
    return workspace.place.is_initialised or os.path.isdir(workspace.absolute(workspace.root + LOCAL))


def with_database[T](workspace: Workspace, work: Callable[[sqlite3.Connection], T]) -> T:
    """Does the work on the stored index; failing that on a new one; failing that in memory."""
    if may_store(workspace) and (path := _path(workspace)):
        for _attempt in range(2):
            try:
                with closing(sqlite3.connect(path, timeout=0.25, isolation_level=None)) as database:
                    if not _lock(database, workspace.watcher):
                        break
                    _prepare(database, f"{stamp(path, _CODE)} {_LIBRARIES}")
                    result = work(database)
                    database.commit()
                    return result
            except (*_DAMAGE, FileNotFoundError):
                for name in (path, f"{path}-journal"):
                    with suppress(OSError):
                        os.remove(name)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        database.execute("BEGIN")
        _prepare(database, "")
        return work(database)


def _path(workspace: Workspace) -> str | None:
    try:
        path = os.path.join(local_folder(workspace.top, workspace.root), "memory.sqlite3")
        if os.path.islink(path):
            os.remove(path)
    except OSError, Refusal:
        return None
    return path


def _lock(database: sqlite3.Connection, watcher: Watcher) -> bool:
    """Waits in short steps, so that Ctrl-C works."""
    started = time.monotonic()
    while (waited := time.monotonic() - started) < PATIENCE_SECONDS:
        try:
            database.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            watcher.running("the indexer, in another command", waited)
        else:
            # The lock now outlasts each commit, so a long build can save as it goes.
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            if waited > 0.1:
                watcher.idle()
            return True
    watcher.idle()
    return False


def _prepare(database: sqlite3.Connection, expected: str) -> None:
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        for statement in _SCHEMA:
            database.execute(statement)
        database.execute("INSERT INTO stamp VALUES (?)", (expected,))
    elif database.execute("SELECT value FROM stamp").fetchone() != (expected,):
        raise sqlite3.DatabaseError("other code wrote this index, or wrote it in another place")
