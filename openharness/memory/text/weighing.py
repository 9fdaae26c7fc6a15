"""How much each way of saying a thing tells about a document that says it."""

import math
from collections.abc import Collection, Iterable
from typing import NamedTuple

from openharness.memory.text.index import TextIndex
from openharness.memory.text.query import Concept
from openharness.memory.text.tokens import is_unspaced

# Less than BM25's 1: in a question put in someone's own words, the rarest word is often an accident.
RARITY_POWER = 0.6


class Found(NamedTuple):
    """A concept as the index knows it."""

    weights: dict[str, float]  # By expression.
    documents: dict[int, float]
    share: float


def find(index: TextIndex, concept: Concept) -> Found:
    concept = concept.with_forms(index.forms(concept.word))
    holders = {wording.match: index.in_documents(wording.match) for wording in concept.wordings}
    typed, total = concept.wordings[0].match, index.document_count
    own = _rarity_in_language(index, typed, holders[typed], typed)
    together = _rarity(len(set().union(*holders.values())), total)
    weights: dict[str, float] = {}
    for match, weight, _ in concept.wordings:
        if holders[match] and match not in weights:
            rarity = _rarity_in_language(index, match, holders[match], typed)
            if _is_chinese(match) == _is_chinese(typed):
                rarity = min(rarity, own)  # A rare synonym of a common word says no more than the word does.
            weights[match] = weight * (rarity if match == typed else (rarity + together) / 2) ** RARITY_POWER
    documents = strongest(
        (document, weight * strength)
        for match, weight in weights.items()
        for document, strength in holders[match].items()
    )
    # That a small collection lacks a word says little, so it counts like one that a single document has.
    return Found(weights, documents, concept.share * math.sqrt(1 + min(together, _rarity(min(total, 1), total))))


def strongest(scores: Iterable[tuple[int, float]]) -> dict[int, float]:
    """Saying one thing in three ways counts once."""
    best: dict[int, float] = {}
    for row, score in scores:
        if score > best.get(row, 0):
            best[row] = score
    return best


def _is_chinese(match: str) -> bool:
    return any(map(is_unspaced, match))


def _rarity(holders: int, total: int) -> float:
    return math.log(1 + (total - holders + 0.5) / (holders + 0.5))


def _rarity_in_language(index: TextIndex, match: str, holders: Collection[int], typed: str) -> float:
    """Among mixed documents, a word that every Chinese one has is not rare for being absent from the English ones."""
    total, chinese = index.document_count, index.unspaced
    if not (_is_chinese(match) or _is_chinese(typed)) or len(chinese) in (0, total):
        return _rarity(len(holders), total)
    in_chinese = len(chinese.intersection(holders))
    if not _is_chinese(match):
        return _rarity(len(holders) - in_chinese, total - len(chinese))
    return _rarity(in_chinese, len(chinese))
