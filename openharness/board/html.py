"""Puts the data and the files of `assets/` together as one page."""

import json
import os
import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from openharness.board.gather import Board

# Earlier boards are known by this, so it never changes.
OPENING = "<!doctype html>\n<!-- openharness:board -->\n"
_STYLES = ("theme", "frame", "cards", "lists", "task")
_SCRIPTS = ("data", "dom", "search", "cards", "waiting", "layers", "graph", "archive", "timing", "task", "app", "keys")
_LANGUAGES = {"en": "en", "zh": "zh-Hans"}


def as_json(value: object) -> str:
    """On one line, and with nothing that could end the element that holds it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return re.sub(r"<(?=!|/?[sS][cC])", r"\\u003c", text)


def html(board: "Board", top: str) -> bytes:
    style = "\n".join(_asset(f"{name}.css") for name in _STYLES)
    script = "\n".join(['"use strict";', *(_asset(f"{name}.js") for name in _SCRIPTS)])
    column = list(_LANGUAGES).index(board.language)
    words = {key: texts[column] for key, texts in json.loads(_asset("words.json")).items()}
    page = Template(_asset("page.html")).substitute(
        language=_LANGUAGES[board.language], style=style, script=script, style_hash=_hash(style),
        script_hash=_hash(script), words=as_json(words), noscript=words["noscript"],
        index=_without_local_paths(as_json(board.listing), top), pages=_without_local_paths("\n".join(board.pages), top),
    )  # fmt: skip
    return (OPENING + page).encode(errors="replace")


def _asset(name: str) -> str:
    return (Path(__file__).parent / "assets" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"


def _without_local_paths(data: str, top: str) -> str:
    """The page travels, and people paste their own paths into documents."""
    for folder, short in ((top, "."), (os.path.expanduser("~"), "~")):
        spellings = {os.path.normpath(folder), os.path.realpath(folder), folder.replace("\\", "/")}
        for spelling in sorted((each for each in spellings if len(each) > 3), key=len, reverse=True):
            if (written := as_json(spelling)[1:-1]) in data:
                # Not as the tail of another path, though it may follow JSON's `\n`. Led by a literal, it scans fast.
                path, follows = re.escape(written), "A-Za-z0-9_.~-"
                data = re.sub(rf"{path}(?:(?<![{follows}]{path})|(?<=\\[nt]{path}))(?![A-Za-z0-9_-])", short, data)
    return data
