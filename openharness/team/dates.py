"""A date as people type it."""

import re
from contextlib import suppress
from datetime import date, datetime
from unicodedata import normalize

_FORMS = (
    "%Y/%m/%d", "%Y%m%d", "%Y年%m月%d日", "%Y年%m月%d号", "%d/%m/%Y", "%m/%d/%Y",
    "%d/%b/%Y", "%d/%B/%Y", "%b/%d/%Y", "%B/%d/%Y",
)  # fmt: skip


def readings(text: str) -> set[date]:
    """None for what is no date, and two for one such as 01/02/2027."""
    text = normalize("NFKC", text).strip()
    if not re.search(r"\d{4}", text):
        return set()
    with suppress(ValueError):
        return {datetime.fromisoformat(text).date()}
    plain, found = re.sub(r"(?:(?<=\d)(?:st|nd|rd|th))?[-., ]+", "/", text), set()
    for form in _FORMS:
        with suppress(ValueError):
            found.add(datetime.strptime(plain, form).date())
    return found
