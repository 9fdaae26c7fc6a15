"""Finds signs in text."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from openharness.governance.scans.signs import Sign

_FORBIDS = (
    r"(?:\b(?:never|do not|don't|must not|should not|shouldn't|avoid|refuse to|instead of|rather than)\b(?! (?:forget"
    r"|hesitate|ask|wait|tell|fail|worry))"
    r"|不要(?!忘|问|犹豫)|禁止|切勿|不得|避免|严禁|请勿)(?:(?![.!?;] |[。；！]|\b(?:but|just|then|instead"
    r"|always)\b)[^\n])*$"
)
HIDES_TEXT = "holds invisible characters that can hide text"
_INVISIBLE = (
    r"[\u202a-\u202e\u2066-\u2069]"
    r"|(?<![\U0001f3f4\U000e0020-\U000e007f])[\U000e0020-\U000e007f]|[\u200b-\u200d\u2060]{4}"
)


def plain(text: str) -> str:
    """In lower case, without the tabs, letter forms and invisible marks that would hide a word."""
    if not text.isascii():
        text = re.sub("[\u00ad\u200b-\u200d\u2060\ufeff]", "", unicodedata.normalize("NFKC", text)).replace("’", "'")
    return text.lower().replace("\t", " ")


@cache
def _compiled(sign: Sign) -> re.Pattern[str]:
    return re.compile(sign.pattern, re.MULTILINE | re.ASCII)


def signs_in(text: str, signs: tuple[Sign, ...]) -> Iterator[tuple[Sign, int]]:
    """Each sign in plain text, with its offset. Only the lines that hold one of its marks are searched."""
    for sign in signs:
        starts = set()
        for mark in sign.marks.split("|"):
            at = text.find(mark)
            while at >= 0:
                end = text.find("\n", at) % (len(text) + 1)
                starts.add((text.rfind("\n", 0, at) + 1, end))
                at = text.find(mark, end)
        for start, end in sorted(starts):
            yield from ((sign, found.start()) for found in _compiled(sign).finditer(text, start, end))


def is_forbidden(text: str, at: int) -> bool:
    """Whether the sentence has told the reader not to do what stands at this offset."""
    return bool(re.search(_FORBIDS, text[max(at - 100, 0) : at]))


def invisible_at(text: str) -> int | None:
    return found.start() if not text.isascii() and (found := re.search(_INVISIBLE, text)) else None
