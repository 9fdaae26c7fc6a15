"""Edits of top-level YAML keys that leave every other byte as it was.

Loading and dumping would re-indent lists and re-fold long lines, and the diff is what reviewers read.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from openharness.model.findings import refusal
from openharness.model.yaml_read import Span, YamlText

_NOT_TEXT_WHEN_PLAIN = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


def inline(value: object) -> str:
    """A value on one line, in a form that any YAML reader takes as the same text."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{inline(key)}: {inline(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    text = str(value)
    if re.fullmatch(r"[A-Za-z][A-Za-z0-9_.-]*", text) and text.lower() not in _NOT_TEXT_WHEN_PLAIN:
        return text
    quoted = json.dumps(text.encode("utf-8", "replace").decode(), ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in quoted)


class YamlEditor:
    """Holds the text and its parsed form, and keeps the two in step."""

    def __init__(self, text: str, parsed: YamlText, path: str) -> None:
        self.text = text if text.endswith("\n") or not text else f"{text}\n"
        self.data = dict(parsed["data"])
        self.spans = {key: span.copy() for key, span in parsed["spans"].items()}
        self.path = path

    @property
    def parsed(self) -> YamlText:
        return {"data": self.data, "spans": self.spans}

    def set(self, key: str, value: Any, *, plain: bool = False, before: str | None = None) -> None:
        if self.data.get(key) != value:
            self._put(key, f"{key}: {value if plain else inline(value)}", None, before)
            self.data[key] = value

    def set_block(self, key: str, pairs: dict[str, str]) -> None:
        self._put(key, f"{key}:" + "".join(f"\n  {name}: {inline(value)}" for name, value in pairs.items()), None)
        self.data[key] = pairs

    def remove(self, key: str) -> None:
        if key in self.data:
            span = self._span(key)
            self._splice(span["start"], self._line_end(span) + 1, "")
            del self.data[key], self.spans[key]

    def append(self, key: str, items: list[Any]) -> None:
        combined = [*self.data.get(key, []), *items]
        span = self.spans.get(key)
        if span and (column := span["dash_column"]) is not None:
            at, lines = self._line_end(span), _list_lines(items, column)
            self._splice(at, at, lines)
            span["end"] = at + len(lines)
        else:
            self._put(key, f"{key}:{_list_lines(combined, 2)}", 2)
        self.data[key] = combined

    def _put(self, key: str, entry: str, dash_column: int | None, before: str | None = None) -> None:
        if key in self.data or key in self.spans or (self.data and not self.spans):
            span = self._span(key)
            start = span["start"]
            self._splice(start, span["end"], entry)
        else:
            last = max(self.spans.values(), key=lambda span: span["start"], default=None)
            start = self._line_end(last) + 1 if last else len(self.text)
            start = self.spans[before]["start"] if before in self.spans else start
            self._splice(start, start, f"{entry}\n")
        self.spans[key] = {"start": start, "end": start + len(entry), "dash_column": dash_column}

    def _span(self, key: str) -> Span:
        if key not in self.spans:
            raise refusal("yaml-not-editable", self.path, key=key)
        return self.spans[key]

    def _line_end(self, span: Span) -> int:
        return self.text.index("\n", span["end"])

    def _splice(self, start: int, end: int, replacement: str) -> None:
        self.text = self.text[:start] + replacement + self.text[end:]
        for span in self.spans.values():
            if span["start"] >= end:
                span["start"] += len(replacement) - (end - start)
                span["end"] += len(replacement) - (end - start)


def _list_lines(items: list[Any], column: int) -> str:
    return "".join(f"\n{' ' * column}- {inline(item)}" for item in items)
