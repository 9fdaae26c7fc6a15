"""Reads, sets and removes one table of a TOML file, keeping its comments. A key is `section.name`."""

import re
import tomllib
from typing import Any


def read(text: str, key: str) -> Any:
    section, name = key.split(".")
    if not isinstance(tables := tomllib.loads(text).get(section, {}), dict):
        raise ValueError(f"`{section}` is not a table")
    return tables.get(name)


def put(text: str, key: str, value: Any) -> str:
    import tomlkit

    section, name = key.split(".")
    text = remove(text, key) if read(text, key) is not None else text
    document = tomlkit.parse(text)
    if isinstance(document.get(section), tomlkit.items.InlineTable):
        document[section][name] = value
        return _checked(text, document.as_string(), key, value)
    # At the end, where a table cannot come between someone's comment and what it describes.
    table = tomlkit.dumps({section: {name: value}})
    return _checked(text, f"{text}\n{table}" if text else table, key, value)


def remove(text: str, key: str) -> str:
    import tomlkit

    section, name = key.split(".")
    document: Any = tomlkit.parse(text)
    header = re.compile(rf"(?m)\n?^\[{re.escape(key)}\]\r?\n")
    if not header.search(text):
        del document[section][name]
        return _checked(text, document.as_string(), key, None)
    # Deleting the table would take the comments that follow it.
    for field in list(document[section][name]):
        del document[section][name][field]
    return _checked(text, header.sub(_joint, document.as_string(), 1), key, None)


def _joint(header: re.Match[str]) -> str:
    """The line break before a header belongs to it, unless that would join two lines."""
    before, after = header.string[: header.start()], header.string[header.end() :]
    return "\n" if before[-1:] not in ("", "\n") and after[:1] not in ("", "\n") else ""


def _checked(before: str, after: str, key: str, value: Any) -> str:
    section, name = key.split(".")
    expected, found = tomllib.loads(before), tomllib.loads(after)
    expected.setdefault(section, {})[name] = value
    found.setdefault(section, {}).setdefault(name, None)
    if found != expected:
        raise ValueError(f"it is laid out so that `{key}` cannot be changed safely")
    return after
