"""Words that mean the same in software, in English and Chinese. `glossary.txt` has one meaning a line."""

import os
from functools import cache

LONGEST_CHINESE_WORD = 6
_ENDINGS = (
    ("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""), ("ly", ""),
)  # fmt: skip


@cache
def _meanings() -> dict[str, list[list[str]]]:
    with open(os.path.join(os.path.dirname(__file__), "glossary.txt"), encoding="utf-8") as file:
        lines = [line.split() for line in file if not line.startswith("#")]
    meanings: dict[str, list[list[str]]] = {}
    for line in lines:
        for word in line:
            meanings.setdefault(word, []).append(line)
    return meanings


def base_forms(word: str) -> list[str]:
    """The word, and what it may be an inflection of."""
    cut = [word.removesuffix(ending) + base for ending, base in _ENDINGS if word.endswith(ending)]
    undoubled = [form[:-1] for form in cut if len(form) > 3 and form[-1] == form[-2]]
    return [word, *(form for form in cut + undoubled if len(form) > 2)]


def inflections(word: str) -> set[str]:
    """The word's other forms, among many that do not exist."""
    bases = base_forms(word)
    return {*bases} | {form.removesuffix(base) + ending for form in bases for ending, base in _ENDINGS}


def is_listed(word: str) -> bool:
    return word in _meanings()


def equivalents(word: str) -> list[str]:
    """Other words for this one. A hyphen joins those that take several."""
    listed = next(filter(is_listed, base_forms(word)), None)
    lines = _meanings()[listed] if listed else []
    return list(dict.fromkeys(other for line in lines for other in line if other != listed))
