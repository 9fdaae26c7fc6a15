"""The forms of a word, by Snowball's stemmers.

Records do not say what language they are in, and mix several. So all that is decided is whether a text is English,
which SQLite stems by itself. Any other word is a form of another if some language gives both one stem.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

import Stemmer

from openharness.memory.text.tokens import is_unspaced

_ENGLISH_STEMMERS = ("english", "porter", "earlymodernenglish")
_ENGLISH_WORDS = frozenset(["the", "and", "of", "to", "with", "that", "this", "from", "for", "is", "it", "when"])
_ENGLISH_SHARE = 0.08  # English prose has about twice this many, and prose with a few English keywords half.
_LENGTHS = range(3, 41)


@cache
def _english() -> Stemmer.Stemmer:
    return Stemmer.Stemmer("english", 0)


@cache
def _others() -> dict[str, Stemmer.Stemmer]:
    return {name: Stemmer.Stemmer(name, 0) for name in Stemmer.algorithms() if name not in _ENGLISH_STEMMERS}


def english_stem(word: str) -> str:
    return str(_english().stemWord(word))


def has_forms(word: str) -> bool:
    return len(word) in _LENGTHS and not is_unspaced(word) and not any(map(str.isdigit, word))


@lru_cache(maxsize=1024)
def stems(word: str) -> frozenset[tuple[str, str]]:
    """Returns each language with the word's stem in it."""
    found = ((language, stemmer.stemWord(word)) for language, stemmer in _others().items())
    # Some language cuts almost any word down to three letters, which unrelated words share.
    return frozenset(pair for pair in found if len(pair[1]) >= max(3, min(4, len(word) - 2)))


def are_forms(word: str, other: str) -> bool:
    return not stems(word).isdisjoint(stems(other))


def forms_among(word: str, others: Iterable[str]) -> list[str]:
    """For words that are not indexed by stem. Only those that start alike are worth stemming."""
    start = word[:3]
    return [other for other in others if other.startswith(start) and are_forms(word, other)] if has_forms(word) else []


def root(word: str) -> str:
    """Returns the start that the word's forms have in common, whatever its language."""
    lengths = (_common_length(word, stem) for stem in {english_stem(word), *(stem for _, stem in stems(word))})
    return word[: min((length for length in lengths if length > 3), default=len(word))]


def _common_length(word: str, stem: str) -> int:
    return next((at for at, letter in enumerate(stem) if word[at : at + 1] != letter), len(stem))


def non_english_words(texts: Iterable[str]) -> set[str]:
    """Returns the words that none of these texts uses in English. Each text is the terms of one passage."""
    english: set[str] = set()
    others: set[str] = set()
    for terms in map(str.split, texts):
        is_english = sum(map(_ENGLISH_WORDS.__contains__, terms)) >= _ENGLISH_SHARE * len(terms)
        # The spaced words in Chinese prose are English names.
        (english if is_english or any(map(is_unspaced, terms[::5])) else others).update(terms)
    return set(filter(has_forms, others - english))
