"""Reads, sets and removes one entry of a JSON file, leaving every other character where it is.

A key is a dotted path. One that ends in `[]` means our own hook in that list.
"""

import json
import re
from typing import Any, NamedTuple

HOOK_COMMAND = "openharness agent-hook"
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


def _laid_out(value: Any, text: str, indent: str | None) -> str:
    if indent is None:
        return json.dumps(value)
    unit = re.search(r"\n([ \t]+)\S", text)
    return json.dumps(value, indent=unit[1] if unit else 2).replace("\n", f"\n{indent}")


def read(text: str, key: str) -> Any:
    child = _find(text, key).child if text.strip() else None
    return child and child.value


def put(text: str, key: str, value: Any) -> str:
    opening, siblings, child, missing = _find(text, key)
    if child:
        return text[: child.value_start] + _laid_out(value, text, _indent_at(text, child.start)) + text[child.end :]
    for step in reversed(missing[1:]):
        value = [value] if step == "[]" else {step: value}
    name = "" if missing[0] == "[]" else f"{json.dumps(missing[0])}: "
    if not siblings:
        container = {missing[0]: value} if name else [value]
        end = _DECODER.raw_decode(text, opening)[1]
        return text[:opening] + _laid_out(container, text, _indent_at(text, opening)) + text[end:]
    last = siblings[-1]
    indent = _indent_at(text, last.start) if "\n" in text[opening : last.start] else None
    gap = " " if indent is None else f"\n{indent}"
    return f"{text[: last.end]},{gap}{name}{_laid_out(value, text, indent)}{text[last.end :]}"


def remove(text: str, key: str) -> str:
    opening, siblings, child, _ = _find(text, key)
    if child is None:
        return text
    if at := siblings.index(child):
        return text[: siblings[at - 1].end] + text[child.end :]
    if len(siblings) > 1:
        return text[: child.start] + text[siblings[1].start :]
    return text[: opening + 1] + text[child.end :].lstrip()
