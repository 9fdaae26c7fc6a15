"""Parsed files on disk, keyed by content. Deleting the cache, or any fault in it, costs only time."""

import json
import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, cast

from openharness import __version__
from openharness.model.findings import Refusal
from openharness.model.memo import MAX_KNOWN, Memo
from openharness.repo.files import local_folder

MAX_BYTES = 512 * 1024 * 1024
_STAMP = "stamp"


def stamp(path: str, folders: tuple[str, ...]) -> str:
    """Names a derived file and the code that fills it, so that one from a checkout or other code is never trusted."""
    code = os.path.dirname(os.path.dirname(__file__))
    sources = (entry for folder in folders for entry in os.scandir(f"{code}/{folder}") if entry.is_file())
    return f"{__version__} {max(entry.stat().st_mtime_ns for entry in sources)} {os.stat(path).st_ino}"


class Cache(Memo):
    def __init__(self, top: str, root: str) -> None:
        super().__init__()
        self.top, self.root = top, root
        self._unsaved: dict[str, str] = {}

    def recall[T](self, kind: str, content: bytes, compute: Callable[[], T]) -> T:
        def from_disk() -> T:
            from hashlib import sha256

            key = f"{kind} {sha256(content).hexdigest()}"
            if (value := self.get(key)) is None:
                self.put(key, value := compute())
            return cast(T, value)

        return super().recall(kind, content, from_disk)

    def get(self, key: str) -> Any:
        try:
            row = self._database and self._database.execute("SELECT value FROM cache WHERE key = ?", (key,)).fetchone()
            return json.loads(row[0]) if row else None
        except sqlite3.Error, ValueError, TypeError:
            return None

    def put(self, key: str, value: object) -> None:
        _ = self._database
        self._unsaved[key] = json.dumps(value, separators=(",", ":"))
        if len(self._unsaved) >= MAX_KNOWN:
            self.close()  # The next look-up opens it again.

    def close(self) -> None:
        unsaved, self._unsaved = self._unsaved, {}
        if "_database" in self.__dict__ and (database := self.__dict__.pop("_database")):
            try:
                with database:
                    database.executemany("REPLACE INTO cache VALUES (?, ?)", unsaved.items())
            except sqlite3.OperationalError:
                pass  # Busy, read-only or full: the next command parses again.
            except sqlite3.DatabaseError:
                database.close()
                with suppress(OSError):
                    os.remove(self._path)
            database.close()

    @cached_property
    def _path(self) -> str:
        return os.path.join(local_folder(self.top, self.root), "cache.sqlite3")

    @cached_property
    def _database(self) -> sqlite3.Connection | None:
        with suppress(OSError, Refusal, sqlite3.Error):
            if database := self._reopen():
                return database
            database = self._connect()
            with database:
                database.execute("CREATE TABLE IF NOT EXISTS cache (key TEXT PRIMARY KEY, value TEXT)")
                database.execute("REPLACE INTO cache VALUES (?, ?)", (_STAMP, self._stamp()))
            return database
        return None

    def _reopen(self) -> sqlite3.Connection | None:
        """The cache as it is, if this code wrote it in this place; any other file there is removed."""
        if not os.path.lexists(self._path):
            return None
        if not os.path.islink(self._path) and os.path.getsize(self._path) < MAX_BYTES:
            database = self._connect()
            with suppress(sqlite3.DatabaseError):
                if database.execute("SELECT value FROM cache WHERE key = ?", (_STAMP,)).fetchone() == (self._stamp(),):
                    return database
            database.close()
        os.remove(self._path)
        return None

    def _connect(self) -> sqlite3.Connection:
        database = sqlite3.connect(self._path, timeout=2)
        with suppress(sqlite3.DatabaseError):
            database.execute("PRAGMA synchronous = OFF")
        return database

    def _stamp(self) -> str:
        return stamp(self._path, ("model", "model/messages", "model/schemas", "gates", "repo", "promises", "syntax"))
