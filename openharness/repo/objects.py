"""Reads git objects through one long-lived `git cat-file`."""

import os
import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import IO, TYPE_CHECKING, Protocol, cast

from openharness.model.findings import refusal
from openharness.repo.git import Git

if TYPE_CHECKING:
    import subprocess

FOLDER = "40000 "
_CHUNK = 1 << 20


class ObjectStore(Protocol):
    def read(self, object_id: str, limit: int | None = None) -> bytes | None:
        """An object's raw content, or None if it is larger than the limit."""


class CatFile:
    def __init__(self, git: Git) -> None:
        self.git = git

    @cached_property
    def _process(self) -> "subprocess.Popen[bytes]":
        return self.git.start("cat-file", "--batch")

    def read(self, object_id: str, limit: int | None = None) -> bytes | None:
        requests, answers = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        requests.write(f"{object_id}\n".encode())
        requests.flush()
        header = answers.readline().split()
        if len(header) != 3:
            raise refusal("git-failed", self.git.top, cause=f"the object {object_id} is missing")
        size = int(header[2])
        if limit is None or size <= limit:
            return answers.read(size + 1)[:-1]
        for start in range(0, size + 1, _CHUNK):
            answers.read(min(_CHUNK, size + 1 - start))
        return None

    def close(self) -> None:
        if "_process" in self.__dict__:
            self._process.kill()
            self.__dict__.pop("_process").communicate()


def parse_tree(content: bytes, id_length: int) -> dict[str, str]:
    """A tree object's entries, by name."""
    return _entries(_records(content, id_length))


def changed_records(old: bytes, new: bytes, *, id_length: int) -> tuple[dict[str, str], dict[str, str]]:
    """The entries that only one of two trees has. The rest, which may be thousands, are never decoded."""
    before, after = set(_records(old, id_length)), set(_records(new, id_length))
    return _entries(before - after), _entries(after - before)


@lru_cache(maxsize=32)
def _records(content: bytes, id_length: int) -> list[bytes]:
    return re.findall(rb"(?s)\d+ [^\0]+\0.{%d}" % id_length, content)


def _entries(records: Iterable[bytes]) -> dict[str, str]:
    entries = {}
    for record in records:
        mode, _, rest = record.partition(b" ")
        name, _, object_id = rest.partition(b"\0")
        entries[os.fsdecode(name)] = f"{mode.decode()} {object_id.hex()}"
    return entries
