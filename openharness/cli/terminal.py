"""Text made safe and straight for a terminal."""

from collections.abc import Sequence
from unicodedata import combining, east_asian_width

from openharness.model.text import shortened


def printable(text: str) -> str:
    """A title or a file name must not be able to move the cursor or start a line of its own."""
    if text.isprintable():
        return text
    return "".join(repr(char)[1:-1] if char < " " or "\x7f" <= char <= "\x9f" else char for char in text)


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(char) else 2 if east_asian_width(char) in "WF" else 1 for char in text)


def clipped(text: str, columns: int) -> str:
    text = text[:columns]
    while width(text) > columns:
        text = text[:-1]
    return text


def byte_length(text: str) -> int:
    return len(text.encode(errors="backslashreplace"))


def within_bytes(text: str, limit: int) -> str:
    return shortened(printable(text), limit)


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    columns = list(zip(*rows, strict=True))
    for at, column in enumerate(columns[:-1]):
        widths = list(map(width, column))
        widest = max(widths) + 2
        columns[at] = tuple(cell + " " * (widest - used) for cell, used in zip(column, widths, strict=True))
    return list(map("".join, zip(*columns, strict=True)))
