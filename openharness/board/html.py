"""Puts the data and the files of `assets/` together as one page."""

import json
import os
import re
from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from openharness.board.gather import Board

# Earlier boards are known by this, so it never changes.
OPENING = "<!doctype html>\n<!-- openharness:board -->\n"
_STYLES = ("theme", "frame", "cards", "lists", "task")
_SCRIPTS = (
    "data",
    "dom",
    "search",
    "cards",
    "waiting",
    "layers",
    "graph",
    "archive",
    "promises",
    "timing",
    "task",
    "app",
    "keys",
)
_PAGES = "<!-- pages -->"
_LANGUAGES = {"en": "en", "zh": "zh-Hans"}


def as_json(value: object) -> str:
    """On one line, and with nothing that could end the element that holds it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return re.sub(r"<(?=!|/?[sS][cC])", r"\\u003c", text)


def html(board: Board, top: str) -> bytes:
    style = "\n".join(_asset(f"{name}.css") for name in _STYLES)
    script = "\n".join(['"use strict";', *(_asset(f"{name}.js") for name in _SCRIPTS)])
    hide = _path_hider(top)
    column = list(_LANGUAGES).index(board.language)
    words = {key: texts[column] for key, texts in json.loads(_asset("words.json")).items()}
    page = Template(_asset("page.html")).substitute(
        language=_LANGUAGES[board.language], style=style, script=script, style_hash=_hash(style),
        script_hash=_hash(script), words=as_json(words), noscript=words["noscript"],
        index=hide(as_json(board.listing)), pages=_PAGES,
    )  # fmt: skip
    # One emoji makes a whole string four bytes a character, so the pages are never joined as text.
    before, after = (OPENING + page).encode(errors="replace").rsplit(_PAGES.encode(), 1)
    return b"".join([before, b"\n".join(hide(each).encode(errors="replace") for each in board.pages), after])


def _asset(name: str) -> str:
    return (Path(__file__).parent / "assets" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"


def _path_hider(top: str) -> Callable[[str], str]:
    """The page travels, and people paste their own paths into documents."""
    shorts = {
        as_json(spelling)[1:-1]: short
        for folder, short in ((os.path.expanduser("~"), "~"), (top, "."))
        for spelling in (os.path.normpath(folder), os.path.realpath(folder), folder.replace("\\", "/"))
        if len(spelling) > 3
    }
    paths = "|".join(map(re.escape, sorted(shorts, key=len, reverse=True)))
    # Not as the tail of another path, though it may follow JSON's `\n`; nor as a tag, such as `</root>`.
    pattern = re.compile(rf"(?:(?<![\w.~-])|(?<=\\[nt]))(?:{paths})(?![\w>-]|&gt;)", re.ASCII)

    def hide(data: str) -> str:
        return pattern.sub(lambda found: shorts[found[0]], data) if any(path in data for path in shorts) else data

    return hide
