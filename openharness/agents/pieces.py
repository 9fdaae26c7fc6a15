"""A piece is one thing that `init` puts into a project: a whole file, a marked block, or an entry in settings."""

import json
from typing import Any, NamedTuple, Protocol

from openharness.agents import json_edit, marked_block, toml_edit
from openharness.model.seals import digest, seal

FILE, BLOCK = "file", "block"


class Piece(NamedTuple):
    path: str  # From the root.
    value: Any  # Text, or an entry's data.
    key: str = FILE  # Or BLOCK, or an entry's dotted path.
    start: str = ""  # What a new file holds before the piece goes in.

    @property
    def is_plainly_ours(self) -> bool:
        """Whether an identical one that the ledger lacks must still have come from `init`."""
        return self.key in (FILE, BLOCK) or self.key.endswith("[]")


class Editor(Protocol):
    """Each method raises ValueError for a file that it cannot understand."""

    def read(self, text: str, key: str, /) -> Any: ...
    def put(self, text: str, key: str, value: Any, /) -> str: ...
    def remove(self, text: str, key: str, /) -> str: ...


class _WholeFile:
    def read(self, text: str, _key: str) -> str | None:
        return text or None

    def put(self, _text: str, _key: str, value: str) -> str:
        return value

    def remove(self, _text: str, _key: str) -> str:
        return ""


def editor_for(path: str, key: str) -> Editor:
    if key == FILE:
        return _WholeFile()
    if key == BLOCK:
        return marked_block
    if path.endswith(".toml"):
        return toml_edit
    return json_edit


def containers(path: str, key: str) -> list[str]:
    """The JSON objects and lists around an entry, innermost first."""
    steps = key.replace("[]", ".").split(".") if editor_for(path, key) is json_edit else []
    return [".".join(steps[:depth]) for depth in range(len(steps) - 1, 0, -1)]


def fingerprint(path: str, value: Any) -> str:
    """What a formatter does is no edit."""
    if isinstance(value, str):
        return seal(value) if path.endswith((".md", ".mdc")) else digest(value.replace("\r\n", "\n"))
    return digest(json.dumps(value, sort_keys=True, default=str))
