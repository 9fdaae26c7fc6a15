"""Cuts Markdown into passages at its headings. The text itself is kept as it was written."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from openharness.memory.importing.places import Place, Router, nested_place
from openharness.model.escaping import as_fence
from openharness.model.markdown import MAX_NESTING

_BACKLOG_MARKER = re.compile(r"\s*<!-- [A-Z_:]+:(?:BEGIN|END) -->\s*")
_END = "\n\n# end"


class Line(NamedTuple):
    text: str
    level: int = 0  # Of a heading, whose `text` has no marks.
    starts_item: bool = False  # Of a list that is in no other.
    is_code: bool = False  # Or a comment: nothing in it is structure.


class Passage(NamedTuple):
    place: Place
    heading: str
    lines: list[Line]

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines).strip()


class Outline(NamedTuple):
    title: str
    lines: list[Line]


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 4}).enable("table").disable("inline")


def outline(text: str) -> Outline:
    # A quoted conflict must not look like a conflict in the package.
    text = re.sub(r"(?m)^(?=<{7}|>{7})", " ", text.rstrip())
    raw = text.split("\n")
    tokens = _parser().parse(text + _END)
    starts = [at for at, token in enumerate(tokens) if token.level == 0 and token.map]
    lines: list[Line] = []
    position = 0
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=True):
        first, last = tokens[start].map or (0, 0)
        if first < len(raw):
            lines += map(Line, raw[position:first])
            lines += _block(tokens[start:end], raw[first:last], first, is_open=last > len(raw) + 1)
            position = last
    lines += map(Line, raw[position:])
    headings = [at for at, line in enumerate(lines) if line.level]
    if headings and [at for at in headings if lines[at].level == 1] == headings[:1]:
        return Outline(lines.pop(headings[0]).text, lines)
    return Outline("", lines)


def _block(tokens: list[Token], raw: list[str], first: int, *, is_open: bool) -> list[Line]:
    """A block that never ends would swallow whatever follows it in the package, so it is closed or quoted."""
    kind = tokens[0].type
    if kind == "heading_open":
        return [Line(" ".join(tokens[1].content.split()), int(tokens[0].tag[1]))]
    if kind == "fence":
        return _code([*raw, tokens[0].markup] if is_open else raw)
    if is_open or any(token.level > MAX_NESTING for token in tokens):
        return _code(as_fence("\n".join(raw), "text").split("\n"))
    if kind == "html_block" and tokens[0].content.lstrip().startswith("<!--"):
        return _code(["" if _BACKLOG_MARKER.fullmatch(text) else text for text in raw])
    items = {
        token.map[0] - first for token in tokens if token.type == "list_item_open" and token.level == 1 and token.map
    }
    return [Line("" if _BACKLOG_MARKER.fullmatch(text) else text, 0, at in items) for at, text in enumerate(raw)]


def _code(texts: list[str]) -> list[Line]:
    return [Line(text, is_code=True) for text in texts]


def plain(text: str) -> str:
    """A line without its list or quote mark, emphasis, link targets, comments and what is struck out."""
    text = re.sub(r"<!--.*?-->|~~[^~]*~~|^[\s>]*(?:[-+*]\s+)?|\*+|__|`", "", text)
    return re.sub(r"!?\[([^\[\]]*)\]\([^()]*\)", r"\1", text).strip()


def sections(lines: list[Line], top: int = 6) -> list[tuple[str, list[Line]]]:
    """Each heading down to level `top` with the lines under it. Those above them all come first."""
    found: list[tuple[str, list[Line]]] = [("", [])]
    for line in lines:
        if 0 < line.level <= top:
            found.append((line.text, []))
        else:
            found[-1][1].append(line)
    return found


def cut(document: Outline, route: Router, opening: str = "") -> list[Passage]:
    """Each top section, placed by `route`. Text above the first one is headed `opening`."""
    top = max(2, min((line.level for line in document.lines if line.level), default=2))
    passages: list[Passage] = []
    place = None
    for heading, lines in sections(document.lines, top):
        place = route(heading, place)
        passages += _with_nested(Passage(place, heading or opening, lines))
    return passages


def _with_nested(passage: Passage) -> Iterator[Passage]:
    """Decisions are often a subsection of something else."""
    outer = passage._replace(lines=[])
    found: list[Passage] = []
    level = 0
    for line in passage.lines:
        level = 0 if 0 < line.level <= level else level
        if line.level and not level and (place := nested_place(line.text, passage.place)):
            found.append(Passage(place, line.text, []))
            level = line.level
        else:
            (found[-1] if level else outer).lines.append(line)
    yield outer
    yield from found
