"""The earlier decisions that a change comes near."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from openharness.memory.archive import Archive, consult, newest_first
from openharness.memory.glance import Changes
from openharness.memory.paths import endings
from openharness.memory.records import Decision, Record
from openharness.memory.refresh import Folder
from openharness.memory.renames import present_names
from openharness.repo.catalog import Summary
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace

WIDE = 50  # The decisions of a task that changed more files are seldom about any one of them.


class Concern(NamedTuple):
    record: Record
    decision: Decision
    paths: list[str]


def concerns(
    workspace: Workspace, open_tasks: list[Summary], result: Standing, footprint: Callable[[], Changes]
) -> list[Concern]:
    """The decisions of tasks that changed the same files, and those that name one."""

    def skim(folders: list[Folder]) -> list[Folder]:
        from openharness.memory.skim import naming

        return naming(workspace, folders, footprint())

    # After a run of the checks there is time to complete the index.
    return consult(
        workspace, lambda archive: _concerns(archive, result, footprint), open_tasks, None if result.outcomes else skim
    )


def _concerns(archive: Archive, result: Standing, footprint: Callable[[], Changes]) -> list[Concern]:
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
    meant = {ending: path for path in changed for ending in endings(path)}
    naming: dict[int, dict[int, set[str]]] = {}
    for key, passage, name in named:
        if name in meant:
            naming.setdefault(key, {}).setdefault(passage, set()).add(meant[name])
    widths = Counter(touch.record for touch in touches)
    found = []
    for record in newest_first(archive.records[key] for key in shared.keys() | naming.keys()):
        for turn, (passage, decision) in enumerate(archive.decisions(record.key).items()):
            if paths := (names_it := naming.get(record.key, {}).get(passage)) or shared.get(record.key):
                # Each task gets its first decision heard before any gets its second.
                order = (
                    bool(record.superseded_by),
                    not (names_it and record.key in shared),
                    not names_it and widths[record.key] > WIDE,
                    0 if names_it else turn,
                    not record.stands,
                )
                found.append((order, Concern(record, decision, sorted(paths))))
    return [concern for _, concern in sorted(found, key=lambda pair: pair[0])]
