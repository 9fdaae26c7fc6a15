"""Any text as a query: the things that it asks for, each with the ways in which a document may say it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from openharness.memory.text.glossary import LONGEST_CHINESE_WORD, equivalents, is_listed
from openharness.memory.text.tokens import is_unspaced, option_term, parts, words

MAX_WORDS, MAX_CONCEPTS = 200, 64
FORM, SYNONYM, PAIR = 0.9, 0.7, 0.3  # Beside 1 for the word that was typed, or its translation.
_NEAR = 3
_ENGLISH_FILLER = """a about after again all also am an and any are as at be because been before being both but by can
could d did didn do does doesn doing don each either even ever for from get gets got had has have having he her here
his how i if in instead into is isn it its just let lets ll m may me might more most much must my no nor not of off on
once one only onto or other our out over own rather re really s same seem seems shall she should so some still such t
than that the their them then there these they this those though through to too up us ve very via want wanted wants was
wasn we were what when where whether which while who whom why will with without won would yet you your"""
_CHINESE_FILLER = """为什么 怎么样 是不是 能不能 有没有 什么 怎么 如何 为何 是否 哪些 哪个 哪里 我们 你们 他们 这个 那个
这些 那些 这样 一个 一些 一下 可以 应该 需要 已经 还是 或者 以及 而且 但是 因为 所以 如果 时候 之后 之前 以后
当初 当时 居然 没有 不是 而是 进行
的 了 吗 呢 吧 啊 是 在 把 被 和 与 或 也 都 就 还 又 我 你 它 这 那 要 会 让 给 从 里 时 却 很 太"""
_FILLER = frozenset(f"{_ENGLISH_FILLER} {_CHINESE_FILLER}".split())


class Wording(NamedTuple):
    match: str  # An FTS5 expression.
    weight: float
    text: str


class Concept(NamedTuple):
    wordings: list[Wording]  # The query's own comes first.
    share: float  # How much of the question it is; nothing for a bonus, such as two words side by side.
    word: str = ""  # If it is one word, which may have other forms.

    def with_forms(self, forms: Iterable[str]) -> Concept:
        return self._replace(wordings=[*self.wordings, *(Wording(_phrase(form), FORM, form) for form in forms)])


def parse_query(text: str) -> list[Concept]:
    typed = words(text)[:MAX_WORDS]
    concepts = [*_concepts(typed, _FILLER)] or [*_concepts(typed, frozenset())]
    return list({concept.wordings[0].match: concept for concept in concepts}.values())[:MAX_CONCEPTS]


def _phrase(word: str) -> str:
    # Terms hold only letters and digits, so nothing that was typed can be an operator.
    return f'"{" ".join(parts(word))}"' + ("*" if len(word) == 1 and is_unspaced(word) else "")


def _concepts(typed: list[str], filler: frozenset[str]) -> Iterator[Concept]:
    spaced: list[str] = []
    for word in typed:
        if is_unspaced(word):
            yield from _unspaced(word, filler)
            continue
        if word.startswith("--"):
            yield Concept([Wording(f'"{option_term(word)}"', 1, word)], 0)
        pieces = parts(word := word.lstrip("-"))
        kept = [piece for piece in pieces if piece not in filler]
        if len(pieces) > 1:
            spellings = [_phrase(word), _phrase("".join(pieces))]
            yield Concept([Wording(match, 1, word) for match in spellings] + _others("-".join(pieces)), 1)
        yield from (_word(piece, 1 / len(pieces)) for piece in kept)
        spaced += kept
    for first, second in pairwise(spaced):
        if first != second:
            near = Wording(f"NEAR({_phrase(first)} {_phrase(second)}, {_NEAR})", PAIR, "")
            # "check box" may be written `checkbox`, and "sign in" may have other names.
            yield Concept([near, Wording(_phrase(first + second), 1, first + second), *_others(f"{first}-{second}")], 0)


def _word(word: str, share: float) -> Concept:
    forms = [word]
    # The stemmer takes "status" for a plural, and so parts it from "statuses".
    if word.endswith(("us", "as")):
        forms.append(f"{word}es")
    elif word.endswith(("uses", "iases")) and len(word) > 6:
        forms.append(word[:-2])
    return Concept([*(Wording(_phrase(form), 1, form) for form in forms), *_others(word)], share, word)


def _others(word: str) -> list[Wording]:
    return [
        Wording(_phrase(other), SYNONYM if is_unspaced(other) == is_unspaced(word) else 1, other)
        for other in equivalents(word)
    ]


def _unspaced(run: str, filler: frozenset[str]) -> Iterator[Concept]:
    """The longest known words from the left, and then every pair of characters that they leave open."""
    known: dict[int, str] = {}  # For each character of a known word, that word.
    at = 0
    while at < len(run) <= MAX_WORDS:
        candidates = (run[at : at + size] for size in range(LONGEST_CHINESE_WORD, 0, -1))
        word = next((each for each in candidates if each in filler or is_listed(each)), "")
        known |= dict.fromkeys(range(at, at + len(word)), word)
        if word and word not in filler:
            yield _word(word, 1 if len(word) > 1 else 0.5)
        at += len(word) or 1
    for at, pair in enumerate(parts(run[:MAX_WORDS])):
        owners = [known.get(place, "") for place in range(at, at + len(pair))]
        if pair in owners or all(owner in filler for owner in owners):
            continue
        is_open = not any(owners)
        yield Concept([Wording(_phrase(pair), 1 if is_open else PAIR, pair)], 0.5 if is_open else 0)
