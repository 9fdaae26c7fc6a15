"""Numbers as people write them. Nothing here guesses: a text may have a value under either decimal mark."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from openharness.packs.table.currencies import SIGN

BLANKS = frozenset({"", "-", "--", "—", "–", "n/a", "na", "#n/a", "null", "none", "nan", "unknown", "?", "未知"})
MAX_LENGTH = 48
_PLAIN = re.compile(r"-?\d{1,15}(?:\.(?:\d\d?|\d{4,20}))?", re.ASCII)
_DRESSED = re.compile(
    rf"(?P<before>[-+]?) ?(?P<prefix>{SIGN})? ?(?P<inside>-?) ?(?P<digits>[\d.,](?:[\d.,' ]*\d)?\.?|-)"
    rf"(?:e(?P<power>[-+]?\d\d?))? ?(?P<suffix>{SIGN}|%)?(?P<after>-?)",
    re.IGNORECASE,
)
# Groups of three, or of two and then three as in India.
_DIGITS = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})(?:[{mark}](\d*))?")
    for mark, group in ((".", "[,' ]"), (",", "[.' ]"))
}


class Exact(str):
    """A cell that its file stores as a number, so that its point is a decimal point."""


class Number(NamedTuple):
    values: dict[str, Decimal]  # By the decimal mark that gives each.
    unit: str  # A currency sign, `%`, or nothing.

    @property
    def certain(self) -> Decimal | None:
        first, *others = self.values.values()
        return first if not others or others[0] == first else None

    @property
    def mark(self) -> str | None:
        """The decimal mark that this spelling proves."""
        return next(iter(self.values)) if len(self.values) == 1 else None


def is_blank(text: str) -> bool:
    return text.lower() in BLANKS


def read_number(text: str) -> Number | None:
    return _read(text) if len(text) <= MAX_LENGTH or type(text) is Exact else None


@lru_cache(1 << 16, typed=True)
def _read(text: str) -> Number | None:
    if type(text) is Exact:
        return Number(dict.fromkeys(".,", value), "") if abs((value := Decimal(text)).adjusted()) < 100 else None
    if _PLAIN.fullmatch(text):
        return Number(dict.fromkeys("." if "." in text else ".,", Decimal(text)), "")
    return _dressed(text)


def _dressed(text: str) -> Number | None:
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("’", "'").removeprefix("'")
    text, brackets = re.subn(r"^([^\d(]*)\((.*)\)(\D*)$", r"\1\2\3", text)
    if not (found := _DRESSED.fullmatch(text.strip())):
        return None
    unit = "%" if found["suffix"] == "%" else found["suffix"] or found["prefix"] or ""
    if found["digits"] == "-":  # The accounting format's zero.
        return Number(dict.fromkeys(".,", Decimal(0)), unit) if unit else None
    if (minuses := (found["before"] + found["inside"] + found["after"]).count("-") + brackets) > 1:
        return None
    power = int(found["power"] or 0) - 2 * (unit == "%")
    values = {
        mark: Decimal(f"{'-' * minuses}{re.sub('[^0-9]', '', parts[1]) or 0}.{parts[2] or ''}e{power}")
        for mark, pattern in _DIGITS.items()
        if (parts := pattern.fullmatch(found["digits"])) and (parts[1] or parts[2])
    }
    return Number(values, unit) if values else None
