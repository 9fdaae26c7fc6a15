"""Writes JSON as Prettier lays it out, so that a project's format check still passes."""

import json
from typing import Any, NamedTuple


class JsonStyle(NamedTuple):
    indent: str = "  "
    width: int = 80


def json_text(value: Any, style: JsonStyle, margin: str = "", taken: int = 0) -> str:
    """`margin` is the indent of the line that the value starts on, and `taken` what else that line holds."""
    flat = json.dumps(value, ensure_ascii=False)
    if not value or not isinstance(value, dict | list):
        return flat
    if isinstance(value, dict):
        brackets, items = "{}", [(f"{json.dumps(key, ensure_ascii=False)}: ", item) for key, item in value.items()]
    else:
        brackets, items = "[]", [("", item) for item in value]
        is_simple = not any(isinstance(item, dict | list) for item in value)
        if is_simple and len(margin.expandtabs(2)) + taken + len(flat) <= style.width:
            return flat
    inner, lines = margin + style.indent, []
    for number, (name, item) in enumerate(items, 1):
        comma = "," if number < len(items) else ""
        lines.append(inner + name + json_text(item, style, inner, len(name + comma)) + comma)
    return "\n".join([brackets[0], *lines, margin + brackets[1]])
