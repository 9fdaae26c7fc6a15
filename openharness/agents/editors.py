"""Chooses what reads and writes a piece, and tells whether two versions of it are the same."""

import json
from typing import Any, Protocol

from openharness.agents import json_edit, marked_block, toml_edit
from openharness.agents.pieces import BLOCK, FILE
from openharness.model.seals import digest, seal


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
