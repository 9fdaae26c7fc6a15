"""Ranks documents by their whole text, their best passage and their opening together."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from heapq import nlargest
from typing import NamedTuple

from openharness.memory.text.index import TextIndex, document_of, passage_id
from openharness.memory.text.query import Concept
from openharness.memory.text.weighing import Found, find, strongest

DEPTH = 100  # How many documents get their passages scored.
PASSAGE = 1.5  # Words that stand together say more than words that are merely in one document.
ENOUGH = 0.33  # The part of a question that a document must hold to be an answer.


class Scope(NamedTuple):
    documents: Collection[int]
    passages: Collection[int] | None = None  # If given, only what these say counts.
    opening: Collection[str] = ()  # The sections that say, like the title, what a document is about.


class Hit(NamedTuple):
    document: int
    score: float
    passages: dict[int, float]  # Those that match, best first, without the title.


def rank(
    index: TextIndex, concepts: list[Concept], scope: Scope, depth: int = DEPTH, enough: float = ENOUGH
) -> list[Hit]:
    """The relevant documents, best first."""
    found = [find(index, concept) for concept in concepts]
    whole = _summed(each.documents for each in found)
    candidates = [document for document in whole if document in scope.documents]
    candidates = _answering(found, [each.documents for each in found], candidates, enough)
    if scope.passages is None:
        candidates = nlargest(depth, candidates, whole.__getitem__)
    by_concept = [_in_passages(index, each, candidates, scope.passages) for each in found]
    if scope.passages is not None:
        candidates = _answering(found, [set(map(document_of, each)) for each in by_concept], candidates, enough)
    opening = index.openings(candidates, scope.opening)
    about = _summed(
        strongest((document_of(passage), each[passage]) for passage in opening & each.keys()) for each in by_concept
    )
    scores: dict[int, dict[int, float]] = defaultdict(dict)
    for passage, score in sorted(_summed(by_concept).items(), key=lambda pair: (-pair[1], pair[0])):
        scores[document_of(passage)][passage] = score
    hits = []
    for document in candidates:
        best = max(scores[document].values(), default=0)
        scores[document].pop(passage_id(document, 0), None)
        hits.append(Hit(document, whole[document] + PASSAGE * best + about[document], scores[document]))
    return sorted(hits, key=lambda hit: -hit.score)


def _in_passages(
    index: TextIndex, found: Found, documents: list[int], allowed: Collection[int] | None
) -> dict[int, float]:
    holders = [document for document in documents if document in found.documents]
    return strongest(
        (passage, weight * strength)
        for match, weight in found.weights.items()
        if holders
        for passage, strength in index.in_passages(match, holders).items()
        if allowed is None or passage in allowed
    )


def _summed(concepts: Iterable[dict[int, float]]) -> dict[int, float]:
    total: dict[int, float] = defaultdict(float)
    for scores in concepts:
        for row, score in scores.items():
            total[row] += score
    return total


def _answering(
    found: list[Found], holders: Iterable[Collection[int]], candidates: list[int], enough: float
) -> list[int]:
    held = _summed(dict.fromkeys(rows, each.share) for each, rows in zip(found, holders, strict=True))
    least = enough * sum(each.share for each in found)
    return [document for document in candidates if held[document] >= least and held[document] > 0]
