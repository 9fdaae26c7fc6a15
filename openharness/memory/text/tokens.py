"""Text as the terms that the index holds. SQLite then stems them and drops accents."""

import re
import unicodedata
from functools import cache, lru_cache

# Kana, Han and Hangul. Two characters in a row are one term, since no space marks a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003134f"
_ASCII_WORD = r"(?:--)?[A-Za-z0-9]+(?:[-_.][A-Za-z0-9]+)*"
_VOWEL_SIGNS = "\u0900-\u0963\u0b82-\u0bcd"  # Of Devanagari and Tamil: parts of a word, though not letters.
_LETTERS = rf"(?:[^\W_{_UNSPACED}]+|[{_VOWEL_SIGNS}])++"
_WORD = rf"[{_UNSPACED}]+|(?:--)?{_LETTERS}(?:[-_.]{_LETTERS})*"
_BOUNDARY = r"[-_.]|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})"


@cache
def _finder(is_ascii: bool) -> re.Pattern[str]:
    # Compiling the wide ranges takes milliseconds, which most queries need not pay.
    return re.compile(_ASCII_WORD if is_ascii else _WORD)


def words(text: str) -> list[str]:
    """Words, whole identifiers such as `read_file.py` or `--dry-run`, and runs of unspaced script."""
    text = unicodedata.normalize("NFKC", text)
    return _finder(text.isascii()).findall(text)


def is_unspaced(word: str) -> bool:
    first = word[0]
    return (
        "\u3040" <= first <= "\u30ff"
        or "\u3400" <= first <= "\u9fff"
        or "\uac00" <= first <= "\ud7af"
        or "\U00020000" <= first <= "\U0003134f"
    )


def parts(word: str) -> list[str]:
    """`parseHTMLFile` as parse, html and file; 任务包 as 任务 and 务包."""
    if is_unspaced(word):
        return [word[at : at + 2] for at in range(max(len(word) - 1, 1))]
    # In an id such as `TASK-8NWPG9DB`, a digit ends no word.
    return [part.casefold() for part in re.split(_BOUNDARY, word.lower() if word.isupper() else word)]


def option_term(word: str) -> str:
    """`--notes` is a much rarer thing than notes."""
    return "0option" + "".join(parts(word.lstrip("-")))


@lru_cache(maxsize=50_000)
def _terms(word: str) -> str:
    if word.startswith("--"):
        return f"{_terms(word[2:])} {option_term(word)}"
    pieces = parts(word)
    if is_unspaced(word):
        # Every character starts a term, so that a query of one character can be a prefix.
        return " ".join([*pieces, word[-1]] if len(word) > 1 else pieces)
    # Whoever types `github` means `GitHub` too. Words joined by a mark are found as a phrase.
    joined = ("".join(each) for each in map(parts, re.split(r"[-_.]", word)) if len(each) > 1)
    return " ".join([*pieces, *joined])


def terms(text: str) -> str:
    return " ".join(map(_terms, words(text)))
