"""`memory search`: the records that answer a query."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from openharness.memory.archive import Archive, newest_first
from openharness.memory.paths import is_within
from openharness.memory.records import Record, Touch
from openharness.memory.renames import present_names
from openharness.memory.text.index import Passage, document_of
from openharness.memory.text.query import Concept
from openharness.memory.text.ranking import DEPTH, ENOUGH, Hit, Scope, rank

NEIGHBOUR = 0.1  # What a record gains of the score of the best one that it is linked with.
FALLEN = 0.5  # Work that no longer stands comes after any that answers half as well.
_OPENING = ("Summary", "Problem", "Goal")


class Filters(NamedTuple):
    paths: Sequence[str] = ()
    since: str | None = None
    until: str | None = None
    outcomes: Sequence[str] = ()
    sections: Sequence[str] = ()


class Match(NamedTuple):
    record: Record
    score: float
    passage: Passage


def search(archive: Archive, concepts: list[Concept], filters: Filters, limit: int) -> list[Match]:
    hits = ranked(
        archive, concepts, allowed(archive, filters), _passages(archive, filters.sections), max(DEPTH, limit)
    )[:limit]
    return _standing_first([Match(archive.records[hit.document], hit.score, _shown(archive, hit)) for hit in hits])


def ranked(
    archive: Archive,
    concepts: list[Concept],
    keys: set[int],
    passages: set[int] | None = None,
    depth: int = DEPTH,
    enough: float = ENOUGH,
) -> list[Hit]:
    if passages is not None:
        keys = keys & set(map(document_of, passages))
    hits = {hit.document: hit for hit in rank(archive.index, concepts, Scope(keys, passages, _OPENING), depth, enough)}
    support = dict.fromkeys(hits, 0.0)
    for pair in archive.neighbours(hits):
        for one, other in (pair, pair[::-1]):
            support[one] = max(support[one], min(hits[other].score, hits[one].score))
    # Equal scores must not be ordered by the accident of what was indexed first.
    order = (hits[record.key] for record in newest_first(archive.records[key] for key in hits))
    boosted = [hit._replace(score=hit.score + NEIGHBOUR * support[hit.document]) for hit in order]
    return sorted(boosted, key=lambda hit: -round(hit.score, 6))


def allowed(archive: Archive, filters: Filters) -> set[int]:
    records = list(archive.records.values())
    if filters.since or filters.until:
        records = [each for each in records if (filters.since or "0") <= each.date <= (filters.until or "a")]
    if filters.outcomes:
        records = [each for each in records if not set(filters.outcomes).isdisjoint(each.outcomes)]
    keys = {record.key for record in records}
    if filters.paths:
        keys &= {touch.record for place in filters.paths for touch in _touches_in(archive, place)}
    return keys


def _touches_in(archive: Archive, place: str) -> list[Touch]:
    named = present_names(archive, archive.touches)
    return archive.touching(place) + [
        touch for name, touch in named if is_within(name, place) or fnmatchcase(name, place)
    ]


def _passages(archive: Archive, sections: Sequence[str]) -> set[int] | None:
    """A section is named by its heading, in either language, or by its file."""
    if not sections:
        return None
    from openharness.model.sections import section_named

    wanted = {(section_named(section) or section).casefold() for section in sections}
    files = {f"{name.removesuffix('.md')}.md" for name in wanted if not section_named(name)}
    places = archive.index.places()
    return {passage for passage, file, section in places if section.casefold() in wanted or file.casefold() in files}


def _shown(archive: Archive, hit: Hit) -> Passage:
    passages = archive.index.passages(hit.document)
    # The last passage only lists ids and paths, which say little to a reader.
    best = next((passage for passage in hit.passages if passage != max(passages)), next(iter(hit.passages), None))
    return passages[best] if best else passages[min(passages)]._replace(text=archive.records[hit.document].goal)


def _standing_first(matches: list[Match]) -> list[Match]:
    scores = {match.record.id: match.score for match in matches}

    def place(match: Match) -> tuple[float, bool]:
        if match.record.stands:
            return -match.score, False
        successors = [scores[name] for name in match.record.superseded_by if name in scores]
        return -min([match.score * FALLEN, *successors]), True

    return sorted(matches, key=place)
