"""Finds phrases and measurements in a listing's text."""

import re
import unicodedata
from decimal import Decimal

_UNITS = {
    "oz": "fl oz|fl. oz|ounces?|oz|盎司",
    "lb": "pounds?|lbs?|磅",
    "kg": "kilograms?|kg|千克|公斤",
    "g": "grams?|g|克",
    "ml": "millilit(?:er|re)s?|ml|毫升",
    "l": "lit(?:er|re)s?|l|升",
    "in": 'inch(?:es)?|in(?! ?[-\\d]| [a-z])|"|′′|英寸',
    "ft": "feet|foot|ft",
    "mm": "mm|毫米",
    "cm": "cm|厘米",
    "m": "met(?:er|re)s?|m|米",
    "w": "watts?|w|瓦",
    "v": "volts?|v",
    "mah": "mah|毫安",
    "gb": "gb",
    "h": "hours?|hrs?|h|小时",
    "year": "years?|年",
    "month": "months?|个月",
    "pack": "pack|pcs|pieces?|count|件|个装",
    "%": "%|percent",
}
_MEASUREMENT = re.compile(
    r"(?<![a-z\d.,])([1-9]\d{0,2}(?:,\d{3})+(?:\.\d{1,4})?|\d{1,9}(?:[.,]\d{1,4})?)[ -]?(?:"
    + "|".join(f"({spellings})" for spellings in _UNITS.values())
    + r")(?![a-z])"
)


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def says(text: str, phrase: str) -> bool:
    """As whole words, so that "pan" is not found in "expand". Chinese has no spaces to go by."""
    pattern = "[ -]".join(map(re.escape, re.split("[ -]", folded(phrase))))
    return bool(
        re.search(
            rf"(?<![a-z\dß-ɏ]){pattern}(?![a-z\dß-ɏ])" if phrase.isascii() or phrase[0] < "\u0250" else pattern,
            folded(text),
        )
    )


def measurements(text: str) -> dict[tuple[Decimal, str], str]:
    """Each amount with its unit, and how it was written."""
    return {
        (
            Decimal(re.sub(r"(?<!^0),(?=\d{3}\b)", "", found[1]).replace(",", ".")),
            list(_UNITS)[(found.lastindex or 2) - 2],
        ): found[0]
        for found in _MEASUREMENT.finditer(folded(text))
    }
