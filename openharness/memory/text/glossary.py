"""Words that mean the same in software, in English and Chinese. `glossary.txt` has one meaning a line."""

import os
from functools import cache

from openharness.memory.text.forms import english_stem

LONGEST_CHINESE_WORD = 6


@cache
def _meanings() -> dict[str, list[list[str]]]:
    with open(os.path.join(os.path.dirname(__file__), "glossary.txt"), encoding="utf-8") as file:
        lines = [line.split() for line in file if not line.startswith("#")]
    meanings: dict[str, list[list[str]]] = {}
    for line in lines:
        for word in line:
            meanings.setdefault(word, []).append(line)
    return meanings


@cache
def _by_stem() -> dict[str, str]:
    """Returns the shortest English entry that has each stem."""
    english = sorted(filter(str.isascii, _meanings()), key=len, reverse=True)
    return {english_stem(word): word for word in english}


def is_listed(word: str) -> bool:
    return word in _meanings()


def equivalents(word: str) -> list[str]:
    """Other words for this one. A hyphen joins those that take several."""
    listed = word if is_listed(word) else _by_stem().get(english_stem(word))
    lines = _meanings()[listed] if listed else []
    return list(dict.fromkeys(other for line in lines for other in line if other != listed))
