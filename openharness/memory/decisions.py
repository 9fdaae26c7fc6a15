"""`memory decisions`: what was decided, with what stands above what does not."""

from itertools import islice
from typing import NamedTuple

from openharness.memory.archive import Archive, newest_first
from openharness.memory.records import Decision, Record
from openharness.memory.search import Filters, allowed, ranked
from openharness.memory.text.query import Concept
from openharness.memory.text.ranking import DEPTH

CONTEXT = 0.1  # What the rest of its task adds to a decision's own words.


class Decided(NamedTuple):
    record: Record
    decision: Decision


def decisions(
    archive: Archive, concepts: list[Concept] | None, filters: Filters, limit: int
) -> tuple[list[Decided], bool]:
    """The first `limit` of them, and whether there are more."""
    keys = allowed(archive, filters) & archive.deciding
    if concepts is None:
        records = sorted(newest_first(archive.records[key] for key in keys), key=lambda record: not record.stands)
        every = (Decided(record, each) for record in records for each in archive.decisions(record.key).values())
        return list(islice(every, limit)), next(every, None) is not None
    scored = []
    for hit in ranked(archive, concepts, keys, depth=max(DEPTH, limit)):
        own = archive.decisions(hit.document)
        # Where no decision has the query's words, the task is about them and so are all of its decisions.
        for passage in [passage for passage in own if passage in hit.passages] or own:
            score = hit.passages.get(passage, 0) + CONTEXT * hit.score
            scored.append((score, Decided(archive.records[hit.document], own[passage])))
    best = [decided for _, decided in sorted(scored, key=lambda pair: -pair[0])[:limit]]
    return sorted(best, key=lambda decided: not decided.record.stands), len(scored) > limit
