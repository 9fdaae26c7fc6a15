"""Reads, sets and removes one entry of a JSON file, leaving every other character where it is.

A key is a dotted path. One that ends in `[]` means our own hook in that list.
"""

import json
import re
from typing import Any, NamedTuple

from openharness.agents.pieces import HOOK_COMMAND
from openharness.model.json_text import JsonStyle, json_text

_USUAL = JsonStyle()
_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class _Child(NamedTuple):
    name: str | None
    start: int
    value_start: int
    end: int
    value: Any


class _Spot(NamedTuple):
    opening: int  # Of the deepest container on the path that exists.
    siblings: list[_Child]
    child: _Child | None
    missing: list[str]


def _children(text: str, opening: int) -> list[_Child]:
    def skip(at: int) -> int:
        return at + len(next(_BETWEEN.finditer(text, at))[0])

    children, start = [], skip(opening + 1)
    while text[start] not in "]}":
        name, value_start = None, start
        if text[opening] == "{":
            name, after = _DECODER.raw_decode(text, start)
            value_start = skip(after)
        value, end = _DECODER.raw_decode(text, value_start)
        children.append(_Child(name, start, value_start, end, value))
        start = skip(end)
    return children


def _find(text: str, key: str) -> _Spot:
    json.loads(text)
    steps, opening = key.replace("[]", ".[]").split("."), len(text) - len(text.lstrip())
    for depth, step in enumerate(steps):
        if text[opening] != ("[" if step == "[]" else "{"):
            what = f"`{'.'.join(steps[:depth])}`" if depth else "its top level"
            raise ValueError(f"{what} is not {'a list' if step == '[]' else 'an object'}")
        siblings = _children(text, opening)
        same = [
            child for child in siblings
            if (HOOK_COMMAND in text[child.start : child.end] if step == "[]" else child.name == step)
        ]  # fmt: skip
        if not same:
            return _Spot(opening, siblings, None, steps[depth:])
        spot, opening = _Spot(opening, siblings, same[-1], []), same[-1].value_start
    return spot


def _indent_at(text: str, at: int) -> str:
    line = text[text.rfind("\n", 0, at) + 1 : at]
    return line[: len(line) - len(line.lstrip())]


def _style_of(text: str, projects: JsonStyle) -> JsonStyle:
    unit = re.search(r"\n([ \t]+)\S", text)
    return projects._replace(indent=unit[1]) if unit else projects


def _with_value(text: str, start: int, end: int, value: Any, style: JsonStyle) -> str:
    margin = _indent_at(text, start)
    taken = start - (text.rfind("\n", 0, start) + 1) - len(margin) + text.startswith(",", end)
    return text[:start] + json_text(value, style, margin, taken) + text[end:]


def read(text: str, key: str) -> Any:
    child = _find(text, key).child if text.strip() else None
    return child and child.value


def put(text: str, key: str, value: Any, style: JsonStyle = _USUAL) -> str:
    """`style` is the project's, and the file's own indent comes before it."""
    style, spot = _style_of(text, style), _find(text, key)
    edited = _put(text, spot, value, style)
    is_on_one_line = "\n" not in text[spot.opening : _DECODER.raw_decode(text, spot.opening)[1]]
    if is_on_one_line and '{ "' in text[text.rfind("\n", 0, spot.opening) + 1 :].partition("\n")[0]:
        # Prettier wrote that line, and would break it up now that it is longer.
        return json_text(json.loads(edited), style) + "\n"
    return edited


def _put(text: str, spot: _Spot, value: Any, style: JsonStyle) -> str:
    opening, siblings, child, missing = spot
    if child:
        return _with_value(text, child.value_start, child.end, value, style)
    for step in reversed(missing[1:]):
        value = [value] if step == "[]" else {step: value}
    name = "" if missing[0] == "[]" else f"{json.dumps(missing[0])}: "
    if not siblings:
        container = {missing[0]: value} if name else [value]
        return _with_value(text, opening, _DECODER.raw_decode(text, opening)[1], container, style)
    last = siblings[-1]
    if "\n" not in text[opening : last.start]:
        return f"{text[: last.end]}, {name}{json.dumps(value)}{text[last.end :]}"
    before = f"{text[: last.end]},\n{_indent_at(text, last.start)}{name}"
    return _with_value(before + text[last.end :], len(before), len(before), value, style)


def remove(text: str, key: str) -> str:
    opening, siblings, child, _ = _find(text, key)
    if child is None:
        return text
    if at := siblings.index(child):
        return text[: siblings[at - 1].end] + text[child.end :]
    if len(siblings) > 1:
        return text[: child.start] + text[siblings[1].start :]
    return text[: opening + 1] + text[child.end :].lstrip()
