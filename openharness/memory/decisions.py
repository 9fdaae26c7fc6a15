"""`memory decisions`: what was decided, with what stands above what does not."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from openharness.memory.archive import Archive, newest_first
from openharness.memory.records import Record
from openharness.memory.search import Filters, allowed, ranked
from openharness.memory.text.query import Concept
from openharness.memory.text.ranking import DEPTH
from openharness.model.decisions import Decision

CONTEXT = 0.1  # What the rest of its task adds to a decision's own words.


class Decided(NamedTuple):
    record: Record
    decision: Decision

    @property
    def stands(self) -> bool:
        return self.record.stands and not self.decision.ended


def decisions(
    archive: Archive, concepts: list[Concept] | None, filters: Filters, limit: int
) -> tuple[list[Decided], bool]:
    """The first `limit` of them, and whether there are more."""
    keys = allowed(archive, filters) & archive.deciding
    if concepts is None:
        records = newest_first(archive.records[key] for key in keys)

        def those(*, standing: bool) -> Iterator[Decided]:
            every = (Decided(record, each) for record in records for each in archive.decisions(record.key).values())
            return (decided for decided in every if decided.stands == standing)

        ordered = chain(those(standing=True), those(standing=False))
        return list(islice(ordered, limit)), next(ordered, None) is not None
    scored = []
    for hit in ranked(archive, concepts, keys, depth=max(DEPTH, limit)):
        own = archive.decisions(hit.document)
        # Where no decision has the query's words, the task is about them and so are all of its decisions.
        for passage in [passage for passage in own if passage in hit.passages] or own:
            score = hit.passages.get(passage, 0) + CONTEXT * hit.score
            scored.append((score, Decided(archive.records[hit.document], own[passage])))
    best = [decided for _, decided in sorted(scored, key=lambda pair: -pair[0])[:limit]]
    return sorted(best, key=lambda decided: not decided.stands), len(scored) > limit
