"""Seals: digests of a document's words and commands that formatters leave intact.

Version `s1` is frozen by the vectors in `tests/test_seals.py`, because stored seals must hold in every release.
That is also why it reads Markdown by itself: a parser's next version must not be able to break a seal.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterator

_QUOTE = re.compile(r"(?: {0,3}> ?)*")
_FENCE = re.compile(r"( *)((?:[-*+]|\d{1,9}[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})(.*)")
_HEADING = re.compile(r" {0,3}(#{1,6})(?: |$)(.*)")
_UNDERLINE = re.compile(r" {0,3}(=+|-+)")
_RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,}")
_ITEM = re.compile(r" *([-*+]|\d{1,9}[.)])(?: +(?:\[[ xX]\](?: |$))?|$)(.*)")
_TABLE_RULE = re.compile(r"(?=[^|]*\|)(?=[^-]*-)[ |:-]+")
_CODE_SPAN = re.compile(r"(`[^`]*`)")
_ESCAPE = re.compile(r"\\([-*_\[\]()#+.!>~$&])")
_WIDE = (("\u2014", "\u2026"), ("\u2e80", "\u9fff"), ("\uf900", "\ufaff"), ("\ufe30", "\ufe4f"), ("\uff00", "\uffef"))
_SPACE = re.compile(" ")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]


def seal(text: str) -> str:
    # Paragraph breaks are not words, and formatters add them around comments and HTML.
    joined = "".join(key if key.startswith(" ") else f"\n{key}" for key, _shown in blocks(text))
    lines = (
        line if line.startswith("code ") else _SPACE.sub(_space_between_words, line) for line in joined.split("\n")
    )
    return "s1:" + digest("\n".join(lines))


def blocks(text: str) -> list[tuple[str, str]]:
    """Each paragraph, item, heading, table row and code line: its canonical form, and a form to show."""
    found = []
    for marker, words in _split(text):
        if marker == "code":
            found.append((f"code {words}", f"    {words}"))
        else:
            words = " ".join(words.split())
            found.append((f"{marker} {_canonical(words)}", f"{marker} {words}".strip()))
    return found


def _split(text: str) -> list[tuple[str, str]]:
    lines = (line.rstrip() for line in re.split(r"\r\n?|\n", text.removeprefix("\ufeff")))
    found: list[tuple[str, list[str]]] = []
    is_open = in_table = False  # Whether the next plain line continues the last block.
    for raw in lines:
        quote = _prefix(raw)
        line = raw[len(quote) :].expandtabs(4)
        was_open, is_open = is_open, False
        if not line:
            in_table = False
        elif fence := _FENCE.fullmatch(line):
            found += [("-", [])] if fence[2] else []
            found.append(("```", [fence[4]]))
            found += [("code", [code]) for code in _fenced(lines, fence[3], fence.start(3), bool(quote))]
            found.append(("```", []))
        elif heading := _HEADING.fullmatch(line):
            closed = heading[2].rstrip("#")
            found.append((heading[1], [closed if closed.endswith(" ") else heading[2]]))
        elif was_open and not found[-1][0] and _UNDERLINE.fullmatch(line):
            found[-1] = ("#" if "=" in line else "##", found[-1][1])
        elif _RULE.fullmatch(line):
            found.append(("---", []))
        elif was_open and found[-1][1] and _TABLE_RULE.fullmatch(line):
            header = found[-1][1].pop()
            found[-1:] = [*(found[-1:] if found[-1][1] else []), ("|", [_cells(header)])]
            in_table = True
        elif item := _ITEM.fullmatch(line):
            found.append(("1." if item[1][0].isdigit() else "-", [item[2]]))
            is_open, in_table = True, False
        elif in_table:
            found.append(("|", [_cells(line)]))
        else:
            if was_open:
                found[-1][1].append(line)
            else:
                found.append(("", [line]))
            is_open = True
    return [(marker, " ".join(parts)) for marker, parts in found]


def _prefix(line: str) -> str:
    quote = _QUOTE.match(line)
    return quote[0] if quote else ""


def _fenced(lines: Iterator[str], opening: str, indent: int, quoted: bool) -> Iterator[str]:
    for raw in lines:
        line = raw[len(_prefix(raw)) :] if quoted else raw
        code = line.lstrip(" ")
        depth = len(line) - len(code)
        if code.startswith(opening) and not code.strip(opening[0]) and depth < indent + 4:
            return
        yield line[min(depth, indent) :]


def _cells(row: str) -> str:
    return " | ".join(row.strip().strip("|").split("|"))


def _canonical(words: str) -> str:
    parts = _CODE_SPAN.split(unicodedata.normalize("NFC", words))
    # Formatters swap the two emphasis marks; an underscore inside a word is a letter.
    parts[::2] = [re.sub(r"\b_+|(?<!_)_+\b", _stars, _ESCAPE.sub(r"\1", part)) for part in parts[::2]]
    return "".join(parts)


def _stars(underscores: re.Match[str]) -> str:
    return "*" * len(underscores[0])


def _space_between_words(space: re.Match[str]) -> str:
    """Chinese and Japanese wrap anywhere, so a space beside such a character says nothing."""
    around = space.string[max(space.start() - 1, 0) : space.end() + 1]
    return " " if around.isascii() or not any(_is_wide(char) for char in around) else ""


def _is_wide(char: str) -> bool:
    return any(first <= char <= last for first, last in _WIDE)
