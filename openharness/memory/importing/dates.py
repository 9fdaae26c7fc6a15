"""The day that another tool's record gives, which may stand among other words."""

import re
import unicodedata

from openharness.model.dates import lone_dates

_YEAR_FIRST = re.compile(r"(?<!\d)\d{4}(?:[-/.年년] ?\d\d?[-/.月월] ?\d\d?|\d{4})(?!\d)")


def day_meant(typed: str) -> str | None:
    """As YYYY-MM-DD. None unless there is exactly one way to read it: `01/02/2025` has two."""
    found = _YEAR_FIRST.search(typed := unicodedata.normalize("NFKC", typed))
    days = lone_dates(re.sub(r"\D+", "-", found[0]) if found else " ".join(re.findall(r"\w+", typed)[:3]))
    return days.pop().isoformat() if len(days) == 1 else None
