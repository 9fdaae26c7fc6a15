"""What memory says without being asked: related tasks at `new`, and the decisions that a change comes near."""

from collections.abc import Callable
from typing import NamedTuple

from openharness.memory.archive import Archive, newest_first
from openharness.memory.records import Decision, Record
from openharness.model.receipt import Entry
from openharness.tasks.standing import Standing

RELATED, DEPTH = 3, 30
ENOUGH = 0.25  # A plan says more than a query does, so less of it will be found again.


class Concern(NamedTuple):
    record: Record
    decision: Decision
    paths: list[str]


def related(archive: Archive, title: str, plan: str) -> list[tuple[Record, str]]:
    """The nearest earlier tasks, each dead end with the reason for giving it up."""
    from openharness.memory.search import ranked
    from openharness.memory.text.query import parse_query

    keys: dict[int, None] = {}
    # A long plan can drown what its title says.
    for text in dict.fromkeys((plan, title)):
        if len(keys) < RELATED:
            hits = ranked(archive, parse_query(text), set(archive.records), depth=DEPTH, enough=ENOUGH)
            keys |= dict.fromkeys(hit.document for hit in hits)
    records = [archive.records[key] for key in keys][:RELATED]
    return [(record, _why_given_up(archive, record) if record.outcome else "") for record in records]


def _why_given_up(archive: Archive, record: Record) -> str:
    endings = [each for each in archive.decisions(record.key).values() if not each.file.endswith(".md")]
    return endings[-1].reason if endings else ""


def concerns(archive: Archive, result: Standing, footprint: Callable[[], dict[str, Entry]]) -> list[Concern]:
    """The decisions of tasks that changed the same files, and those that name one."""
    from openharness.memory.renames import present_names

    own = [record for record in archive.records.values() if record.id == result.task.id]
    ended = own[0].at if own and result.evidence == "landed" else "a"
    earlier = {key for key in archive.deciding if archive.records[key] not in own and archive.records[key].at <= ended}
    touches = [touch for touch in archive.touches if touch.record in earlier]
    named = [row for row in archive.named_files if row[0] in earlier]
    if not (touches or named) or not (changed := footprint()):
        return []
    # On a branch with several tasks, a file that is as an earlier one left it is not this one's work.
    for touch in archive.touches:
        is_anothers = archive.records[touch.record].verified and archive.records[touch.record] not in own
        if is_anothers and touch.after and changed.get(touch.path) == touch.after and not result.outcomes:
            del changed[touch.path]
    shared: dict[int, set[str]] = {}
    for name, touch in present_names(archive, touches) if changed else ():
        if name in changed:
            shared.setdefault(touch.record, set()).add(name)
    endings = {"/".join(path.split("/")[at:]): path for path in changed for at in range(path.count("/") + 1)}
    naming: dict[int, dict[int, set[str]]] = {}
    for key, passage, name in named:
        if name in endings:
            naming.setdefault(key, {}).setdefault(passage, set()).add(endings[name])
    found = []
    for record in newest_first(archive.records[key] for key in shared.keys() | naming.keys()):
        for turn, (passage, decision) in enumerate(archive.decisions(record.key).items()):
            if paths := (names_it := naming.get(record.key, {}).get(passage)) or shared.get(record.key):
                # Each task gets its first decision heard before any gets its second.
                order = (
                    bool(record.superseded_by),
                    not (names_it and record.key in shared),
                    0 if names_it else turn,
                    not record.stands,
                )
                found.append((order, Concern(record, decision, sorted(paths))))
    return [concern for _, concern in sorted(found, key=lambda pair: pair[0])]
