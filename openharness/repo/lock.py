"""A lock between processes."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from openharness.model.findings import refusal

LOCK_SECONDS = 60


@contextmanager
def exclusive(path: str, shown: str | None = None, seconds: float = LOCK_SECONDS) -> Iterator[None]:
    # SQLite's lock works on every platform, ends with its process, and is already imported.
    if os.path.islink(path):
        raise refusal("not-a-file", shown or path)
    if os.path.isfile(path) and os.path.getsize(path):
        os.truncate(path, 0)  # A lock holds nothing, and SQLite would refuse a damaged one for ever.
    try:
        # SQLite is deaf to Ctrl-C while it waits, so it waits in short turns.
        lock = sqlite3.connect(path, timeout=0.1, isolation_level=None)
    except sqlite3.Error as error:
        raise refusal("file-error", shown or path, cause=error) from None
    with closing(lock):
        _acquire(lock, shown or path, seconds)
        yield


def _acquire(lock: sqlite3.Connection, shown: str, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while True:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            return
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise refusal("file-error", shown, cause=error) from None
            if time.monotonic() > deadline:
                raise refusal("busy", shown, cause=error) from None
