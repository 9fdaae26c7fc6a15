"""Reads git objects through one long-lived `git cat-file`."""

import os
from functools import cached_property
from typing import IO, TYPE_CHECKING, Protocol, cast

from openharness.model.findings import refusal
from openharness.repo.git import Git

if TYPE_CHECKING:
    import subprocess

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
    entries = {}
    at = 0
    while at < len(content):
        end = content.index(b"\0", at)
        mode, _, name = content[at:end].partition(b" ")
        at = end + 1 + id_length
        entries[os.fsdecode(name)] = f"{mode.decode()} {content[end + 1 : at].hex()}"
    return entries
