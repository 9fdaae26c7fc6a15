"""The files under a path, never through a link."""

import os
import stat
from collections.abc import Iterator

from openharness.model.text import MIB

MAX_BYTES = 32 * MIB


class Unreadable(Exception):
    """Its text says why."""

    def __init__(self, cause: object, start: bytes = b"") -> None:
        super().__init__(cause)
        self.start = start  # Of a file that is too large.


def walk(path: str) -> Iterator[str]:
    """Everything but folders, in order. A folder that cannot be listed stands for itself, so reading it says why."""
    waiting = [path]
    while waiting:
        try:
            with os.scandir(folder := waiting.pop()) as listing:
                entries = sorted((entry for entry in listing if entry.name != ".git"), key=lambda entry: entry.name)
        except OSError:
            yield folder
            continue
        yield from (entry.path for entry in entries if not entry.is_dir(follow_symlinks=False))
        waiting += [entry.path for entry in reversed(entries) if entry.is_dir(follow_symlinks=False)]


def read(path: str) -> bytes:
    """A file's content; of a link, where it points, as git stores it."""
    try:
        status = os.lstat(path)
        if stat.S_ISLNK(status.st_mode):
            return os.fsencode(os.readlink(path))
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable("it is no plain file, or is a folder that cannot be listed")
        with open(path, "rb", buffering=0) as file:
            if status.st_size > MAX_BYTES:
                raise Unreadable(f"it is larger than {MAX_BYTES // MIB} MiB", file.read(MIB))
            return file.read()
    except OSError as error:
        raise Unreadable(error.strerror) from None


def is_binary(content: bytes) -> bool:
    return b"\0" in content[:8000] and not content.startswith((b"\xff\xfe", b"\xfe\xff"))


def shown(path: str, start: str) -> str:
    """From `start` if it lies under it, and with forward slashes."""
    return path.removeprefix(os.path.join(start, "")).replace(os.sep, "/")
