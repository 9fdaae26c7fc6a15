"""Calendar periods from a day to a year, and their names. Weeks are ISO weeks, from Monday."""

import re
from contextlib import suppress
from datetime import date, timedelta

from openharness.model.dates import BUSINESS_YEARS, read_date
from openharness.packs.result import Period

UNITS = ("day", "week", "month", "quarter", "year")
_MONTHS = {"month": 1, "quarter": 3, "year": 12}


def span_of(day: date, unit: str) -> Period:
    if unit not in _MONTHS:
        start = day - timedelta(day.weekday() * (unit == "week"))
        return start, start + timedelta(6 * (unit == "week"))
    first = (day.month - 1) // _MONTHS[unit] * _MONTHS[unit]
    years, after = divmod(first + _MONTHS[unit], 12)
    return date(day.year, first + 1, 1), date(day.year + years, after + 1, 1) - timedelta(1)


def name_of(start: date, unit: str) -> str:
    forms = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m", "quarter": f"%Y-Q{(start.month + 2) // 3}"}
    return start.strftime(forms.get(unit, "%Y"))


def named_span(text: str) -> Period | None:
    """`2026`, `2026-Q3`, `2026-09`, `Sep 2026` or `2026-W36`."""
    text = re.sub(r"(?i)^([qw]\d\d?|\d\d?)[-/ ](\d{4})$", r"\2-\1", text)
    with suppress(ValueError):
        if found := re.fullmatch(r"(?i)((?:19|2[01])\d\d)年?(?:[-/ ]?([qw]?)(\d\d?)月?)?", text):
            year, mark, number = int(found[1]), (found[2] or "").lower(), int(found[3] or 1)
            if mark == "w":
                return span_of(date.fromisocalendar(year, number, 1), "week")
            unit = "quarter" if mark else "month" if found[3] else "year"
            return span_of(date(year, 3 * number if mark else number, 1), unit)
    dates = read_date(f"1 {text}") if text[:1].isalpha() else {}
    return span_of(dates["dmy"], "month") if dates and dates["dmy"].year in BUSINESS_YEARS else None
