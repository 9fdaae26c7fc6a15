"""Dates as people type them."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime

_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})(?:[-/.年](\d\d?)[-/.月](\d\d?)(?!\d)|(\d\d)(\d\d)(?!\d))")
_YEAR_LAST = ("%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


def day_meant(typed: str) -> str | None:
    """As YYYY-MM-DD. None unless there is exactly one way to read it: `01/02/2025` has two."""
    typed, days = unicodedata.normalize("NFKC", typed), set()
    if found := _YEAR_FIRST.search(typed):
        with suppress(ValueError):
            return date(*map(int, filter(None, found.groups()))).isoformat()
    start = " ".join(re.findall(r"\w+", typed)[:3])
    for form in _YEAR_LAST:
        with suppress(ValueError):
            days.add(datetime.strptime(start, form).date().isoformat())
    return days.pop() if len(days) == 1 else None
