"""What every package manager is given, and what it answers."""

import json
import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from openharness.runners.base import text_of


class Toolchain(NamedTuple):
    language: str
    image: str  # A Debian or Ubuntu container that has it.
    version: str = ""
    version_file: str | None = None  # From the top level. A host that can read it follows later edits.
    from_pypi: tuple[str, ...] = ()  # Programs that the manager needs, each installed apart from the project.
    commands: tuple[str, ...] = ()  # Finish the installation, on a CI machine only.


class Recipe(NamedTuple):
    manager: str
    suite: str | None
    setup: list[str]
    dependency_files: list[str]  # What a dependency bump changes.
    toolchain: Toolchain


class Folder:
    """A project's files as a fresh clone has them: without those that git ignores."""

    def __init__(self, top: Path, root: str, ignored: Collection[str], unreadable: dict[str, str]) -> None:
        self.top, self.root, self.path = top, root, top / root
        self._ignored = ignored
        self.unreadable = unreadable  # The cause, by path from the top level.

    def has(self, name: str) -> bool:
        return (self.path / name).is_file() and self.root + name not in self._ignored

    def having(self, *names: str) -> list[str]:
        return [name for name in names if self.has(name)]

    def text(self, name: str) -> str:
        try:
            return text_of(self.path / name) if self.has(name) else ""
        except OSError as error:
            self.unreadable[self.root + name] = str(error.strerror)
            return ""

    def toml(self, name: str) -> dict[str, Any]:
        return self._parsed(name, tomllib.loads)

    def json(self, name: str) -> dict[str, Any]:
        return self._parsed(name, json.loads)

    def _parsed(self, name: str, parse: Callable[[str], object]) -> dict[str, Any]:
        try:
            return table(parse(text)) if (text := self.text(name)) else {}
        except (ValueError, RecursionError) as error:
            self.unreadable[self.root + name] = str(error)
            return {}

    def upwards(self) -> Iterator[Folder]:
        """Yields this folder, and each one around it in the repository."""
        yield self
        for parent in PurePosixPath(self.root).parents:
            yield Folder(self.top, f"{parent}/" if parent.name else "", self._ignored, self.unreadable)

    def pinned(self, tool: str, *names: str) -> tuple[str, str] | None:
        """Returns the version that the nearest of these files or `.tool-versions` gives, and that file's path."""
        patterns = dict.fromkeys(names, r"(?m)^[ \t]*(\w[\w./*+-]*)")
        patterns[".tool-versions"] = rf"(?m)^{tool}[ \t]+(\w[\w.+-]*)"
        for folder in self.upwards():
            for name, pattern in patterns.items():
                if found := re.search(pattern, folder.text(name)):
                    return found[1], folder.root + name
        return None


def table(value: object, *keys: str) -> dict[str, Any]:
    """Returns the mapping under these keys, or an empty one if a manifest has something else there."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def texts(value: object) -> list[str]:
    return [each for each in value if isinstance(each, str)] if isinstance(value, list) else []


def number_in(version: str, default: str) -> str:
    """Returns the `22.1` of `v22.1`, for an image's tag."""
    found = re.search(r"\d{1,4}(?:\.\d{1,4}){0,2}", version)
    return found[0] if found else default
