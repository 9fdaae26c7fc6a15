"""The earlier tasks and promises that are nearest to a new task, by its words."""

from collections.abc import Sequence
from typing import NamedTuple

from openharness.memory.archive import Archive, consult
from openharness.memory.records import Record
from openharness.memory.refresh import Folder
from openharness.memory.search import ranked
from openharness.memory.text.query import Concept, parse_query
from openharness.promises.specification import Promise
from openharness.repo.catalog import Summary
from openharness.tasks.workspace import Workspace

RELATED, DEPTH = 3, 30
ENOUGH = 0.25  # A plan says more than a query does, so less of it will be found again.
TASKS_SEARCHED, SENTENCES_COMPARED = 10, 12


class Related(NamedTuple):
    tasks: list[tuple[Record, str]]  # Each dead end comes with the reason for giving it up.
    promises: list[Promise]


def related(workspace: Workspace, open_tasks: list[Summary], title: str, sentences: Sequence[str]) -> Related:
    """`sentences` are the rest of the plan."""
    # A long plan can drown what its title says.
    queries = list(map(parse_query, dict.fromkeys((" ".join([title, *sentences]), title))))

    def skim(folders: list[Folder]) -> list[Folder]:
        from openharness.memory.skim import closest

        return closest(workspace, folders, [concept for query in queries for concept in query])

    def ask(archive: Archive) -> Related:
        keys = _nearest(archive, queries)
        records = [archive.records[key] for key in keys[:RELATED]]
        tasks = [(record, _why_given_up(archive, record) if record.outcome else "") for record in records]
        return Related(tasks, _alike(archive.promises_of(keys[:TASKS_SEARCHED])[1], [title, *sentences]))

    return consult(workspace, ask, open_tasks, skim)


def _nearest(archive: Archive, queries: list[list[Concept]]) -> list[int]:
    keys: dict[int, None] = {}
    for query in queries:
        if len(keys) < RELATED:
            hits = ranked(archive, query, set(archive.records), depth=DEPTH, enough=ENOUGH)
            keys |= dict.fromkeys(hit.document for hit in hits)
    return list(keys)


def _why_given_up(archive: Archive, record: Record) -> str:
    endings = [each for each in archive.decisions(record.key).values() if not each.file.endswith(".md")]
    return endings[-1].reason if endings else ""


def _alike(promises: list[Promise], sentences: Sequence[str]) -> list[Promise]:
    """Returns those that have enough of the words of some sentence, the closest first."""
    if not promises:
        return []
    from openharness.memory.text.matching import shares_held

    shares = shares_held([each.text for each in promises], list(map(parse_query, sentences[:SENTENCES_COMPARED])))
    enough = max(ENOUGH, max(shares) / 2)
    close = [(share, promise) for share, promise in zip(shares, promises, strict=True) if share >= enough]
    return [promise for _share, promise in sorted(close, key=lambda pair: pair[0])][::-1]
