"""The earlier tasks that are nearest to a new one."""

from openharness.memory.archive import Archive, consult
from openharness.memory.records import Record
from openharness.memory.refresh import Folder
from openharness.memory.search import ranked
from openharness.memory.text.query import Concept, parse_query
from openharness.repo.catalog import Summary
from openharness.tasks.workspace import Workspace

RELATED, DEPTH = 3, 30
ENOUGH = 0.25  # A plan says more than a query does, so less of it will be found again.


def related(workspace: Workspace, open_tasks: list[Summary], title: str, plan: str) -> list[tuple[Record, str]]:
    """Each dead end comes with the reason for giving it up."""
    # A long plan can drown what its title says.
    queries = list(map(parse_query, dict.fromkeys((plan, title))))

    def skim(folders: list[Folder]) -> list[Folder]:
        from openharness.memory.skim import closest

        return closest(workspace, folders, [concept for query in queries for concept in query])

    return consult(workspace, lambda archive: _nearest(archive, queries), open_tasks, skim)


def _nearest(archive: Archive, queries: list[list[Concept]]) -> list[tuple[Record, str]]:
    keys: dict[int, None] = {}
    for query in queries:
        if len(keys) < RELATED:
            hits = ranked(archive, query, set(archive.records), depth=DEPTH, enough=ENOUGH)
            keys |= dict.fromkeys(hit.document for hit in hits)
    records = [archive.records[key] for key in keys][:RELATED]
    return [(record, _why_given_up(archive, record) if record.outcome else "") for record in records]


def _why_given_up(archive: Archive, record: Record) -> str:
    endings = [each for each in archive.decisions(record.key).values() if not each.file.endswith(".md")]
    return endings[-1].reason if endings else ""
