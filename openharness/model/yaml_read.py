"""YAML to plain data, with limits, and with the position of each top-level key for later edits.

Every scalar stays the text that was typed, so `1.10` and `no` are never a number or a boolean.
"""

from collections.abc import Iterator
from typing import Any, TypedDict

from openharness.model.findings import Refusal, refusal

MAX_DEPTH = 32
MAX_NODES = 200_000
_NULLS = ("", "~", "null", "Null", "NULL")


class Span(TypedDict):
    start: int
    end: int
    dash_column: int | None  # Set for a block list.


class YamlText(TypedDict):
    data: dict[str, Any]
    spans: dict[str, Span]  # Only keys that can be rewritten without touching another.


def read_yaml(text: str, path: str) -> YamlText:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        return _Builder(YAML(typ="base").parse(text), text, path).document()
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).splitlines()[0]
        raise refusal("yaml-invalid", path, mark.line + 1 if mark else None, cause=cause) from None


def as_list(value: Any) -> list[Any]:
    """People write a list of one as the item alone."""
    return value if isinstance(value, list) else [value]


def _kind(event: Any) -> str:
    return type(event).__name__.removesuffix("Event")


class _Builder:
    def __init__(self, events: Iterator[Any], text: str, path: str) -> None:
        self.events, self.text, self.path = events, text, path
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.spans: dict[str, Span] = {}
        self.nodes = 0
        self.deepest = 0
        self.end = 0

    def document(self) -> YamlText:
        documents = [self.node(next(self.events), 0) for event in self.events if _kind(event) == "DocumentStart"]
        filled = [data for data in documents if data is not None]
        if len(filled) > 1 or not all(isinstance(data, dict) for data in filled):
            raise refusal("yaml-invalid", self.path, cause="expected one set of `key: value` lines")
        return {"data": filled[0] if filled else {}, "spans": self.spans}

    def node(self, event: Any, depth: int) -> Any:
        if _kind(event) == "Alias":
            if event.anchor not in self.anchors:
                raise self.invalid(event, f"the alias *{event.anchor} has no anchor before it")
            value, size, height = self.anchors[event.anchor]
            self.count(event, size, depth + height)
            self.end = event.end_mark.index
            return value
        nodes_before, deepest_outside, self.deepest = self.nodes, self.deepest, 0
        self.count(event, 1, depth)
        if _kind(event) == "Scalar":
            self.end = event.end_mark.index
            value = None if not event.style and event.value in _NULLS else event.value
        elif _kind(event) == "SequenceStart":
            value = [self.node(child, depth + 1) for child in self.children(event)]
        else:
            value = self.mapping(event, depth)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.nodes - nodes_before, self.deepest - depth)
        self.deepest = max(self.deepest, deepest_outside)
        return value

    def children(self, start: Any) -> Iterator[Any]:
        while not _kind(event := next(self.events)).endswith("End"):
            yield event
        if start.flow_style:
            self.end = event.end_mark.index

    def mapping(self, start: Any, depth: int) -> dict[str, Any]:
        pairs: dict[str, Any] = {}
        for key_event in self.children(start):
            key = self.node(key_event, depth + 1)
            if isinstance(key, list | dict):
                raise self.invalid(key_event, "a key must be plain text")
            if (key := key or "") in pairs:
                raise self.invalid(key_event, f"the key `{key}` appears twice")
            value_event = next(self.events)
            pairs[key] = self.node(value_event, depth + 1)
            anchored = value_event.anchor and _kind(value_event) != "Alias"
            if depth == 0 and not start.flow_style and key_event.start_mark.column == 0 and not anchored:
                self.remember(key, key_event, value_event)
        inherited = pairs.pop("<<") if isinstance(pairs.get("<<"), dict) else {}
        return {key: value for key, value in (inherited | pairs).items() if value is not None}

    def remember(self, key: str, key_event: Any, value_event: Any) -> None:
        start = key_event.start_mark.index
        is_block_list = _kind(value_event) == "SequenceStart" and not value_event.flow_style
        self.spans[key] = {
            "start": start,
            "end": start + len(self.text[start : self.end].rstrip(" \t\n")),
            "dash_column": value_event.start_mark.column if is_block_list else None,
        }

    def count(self, event: Any, nodes: int, depth: int) -> None:
        self.nodes += nodes
        self.deepest = max(self.deepest, depth)
        if depth > MAX_DEPTH:
            raise self.invalid(event, f"it is nested more than {MAX_DEPTH} levels deep")
        if self.nodes > MAX_NODES:
            raise self.invalid(event, f"it holds more than {MAX_NODES:,} values once aliases are expanded")

    def invalid(self, event: Any, cause: str) -> Refusal:
        return refusal("yaml-invalid", self.path, event.start_mark.line + 1, cause=cause)
