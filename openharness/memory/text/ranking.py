"""Ranks documents by their whole text, their best passage and their title together."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from heapq import nlargest
from typing import NamedTuple

from openharness.memory.text.index import TextIndex, document_of, passage_id
from openharness.memory.text.query import Concept

DEPTH = 60  # How many documents get their passages scored.
PASSAGE, TITLE = 0.5, 0.25
ENOUGH = 0.34  # The part of a question that a document must hold to be an answer.


class Hit(NamedTuple):
    document: int
    score: float
    passages: dict[int, float]  # Those that match, best first, without the title.


class _Found(NamedTuple):
    """A concept as the index knows it."""

    weights: dict[str, float]  # By expression.
    documents: dict[int, float]
    share: float


def rank(
    index: TextIndex,
    concepts: list[Concept],
    documents: Collection[int],
    passages: Collection[int] | None = None,
    depth: int = DEPTH,
    enough: float = ENOUGH,
) -> list[Hit]:
    """The relevant ones among some documents, best first. With `passages`, only what those say counts."""
    found = [_find(index, concept) for concept in concepts]
    whole = _summed(each.documents for each in found)
    candidates = [document for document in whole if document in documents]
    if passages is None:
        candidates = nlargest(
            depth, _answering(found, [each.documents for each in found], candidates, enough), whole.__getitem__
        )
    by_concept = [_in_passages(index, each, candidates, passages) for each in found]
    if passages is not None:
        candidates = _answering(found, [set(map(document_of, each)) for each in by_concept], candidates, enough)
    scores: dict[int, dict[int, float]] = defaultdict(dict)
    for passage, score in sorted(_summed(by_concept).items(), key=lambda pair: (-pair[1], pair[0])):
        scores[document_of(passage)][passage] = score
    hits = []
    for document in candidates:
        title = scores[document].pop(passage_id(document, 0), 0)
        best = max(scores[document].values(), default=0)
        hits.append(Hit(document, whole[document] + PASSAGE * max(best, title) + TITLE * title, scores[document]))
    return sorted(hits, key=lambda hit: -hit.score)


def _rarity(holders: int, total: int) -> float:
    return math.log(1 + (total - holders + 0.5) / (holders + 0.5))


def _find(index: TextIndex, concept: Concept) -> _Found:
    holders = {wording.match: index.in_documents(wording.match) for wording in concept.wordings}
    own = _rarity(len(holders[concept.wordings[0].match]), index.document_count)
    together = _rarity(len(set().union(*holders.values())), index.document_count)
    weights: dict[str, float] = {}
    for at, (match, weight, _) in enumerate(concept.wordings):
        if holders[match] and match not in weights:
            # A rare synonym of a common word says no more than the word does.
            rarity = min(own, _rarity(len(holders[match]), index.document_count))
            weights[match] = weight * (rarity if at == 0 else (rarity + together) / 2)
    documents = _strongest((weights[match], holders[match]) for match in weights)
    return _Found(weights, documents, concept.share * math.sqrt(1 + together))


def _in_passages(
    index: TextIndex, found: _Found, documents: list[int], allowed: Collection[int] | None
) -> dict[int, float]:
    holders = [document for document in documents if document in found.documents]
    scores = _strongest(
        (weight, index.in_passages(match, holders)) for match, weight in found.weights.items() if holders
    )
    return scores if allowed is None else {passage: score for passage, score in scores.items() if passage in allowed}


def _strongest(wordings: Iterable[tuple[float, dict[int, float]]]) -> dict[int, float]:
    """Saying one thing in three ways counts once."""
    best: dict[int, float] = {}
    for weight, strengths in wordings:
        for row, strength in strengths.items():
            if (score := weight * strength) > best.get(row, 0):
                best[row] = score
    return best


def _summed(concepts: Iterable[dict[int, float]]) -> dict[int, float]:
    total: dict[int, float] = defaultdict(float)
    for scores in concepts:
        for row, score in scores.items():
            total[row] += score
    return total


def _answering(
    found: list[_Found], holders: Iterable[Collection[int]], candidates: list[int], enough: float
) -> list[int]:
    held = _summed(dict.fromkeys(rows, each.share) for each, rows in zip(found, holders, strict=True))
    least = enough * sum(each.share for each in found)
    return [document for document in candidates if document in held and held[document] >= least]
