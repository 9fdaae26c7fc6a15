"""`memory why`: the tasks that changed a file, or one line of it."""

import os
from typing import NamedTuple

from openharness.memory.archive import Archive, newest_first
from openharness.memory.authorship import authors
from openharness.memory.decisions import Decided
from openharness.memory.lineage import blob
from openharness.memory.paths import is_within
from openharness.memory.records import Record, Touch
from openharness.memory.renames import present_names
from openharness.memory.target import Target
from openharness.tasks.workspace import Workspace


class Cause(NamedTuple):
    record: Record
    paths: list[str]  # As the task knew them.
    commits: list[str]
    decisions: list[Decided]  # Its own, and those of the tasks that it is a part of.
    parents: list[Record]


def why(workspace: Workspace, archive: Archive, target: Target) -> list[Cause]:
    touches = _touches(workspace, archive, target)
    commits: dict[int, list[str]] = {}
    if target.line:
        for commit in target.commits if touches else ():
            for key in authors(workspace, archive, target, touches, commit):
                commits.setdefault(key, []).append(commit)
        touches = [touch for touch in touches if touch.record in commits]
    paths: dict[int, set[str]] = {}
    for touch in touches:
        paths.setdefault(touch.record, set()).add(touch.path)
    # Times are kept to the second; within one, git knows the order.
    age = {revision.after: at for at, revision in reversed(list(enumerate(target.revisions)))}
    place = {touch.record: age.get(blob(touch.after), 0) for touch in touches}
    records = newest_first(archive.records[key] for key in paths)
    records.sort(key=lambda record: (record.at, -place[record.key]), reverse=True)
    return [
        Cause(
            record,
            sorted(paths[record.key]),
            [*filter(None, commits.get(record.key, []))],
            _decisions(archive, record, target),
            [archive.records[key] for key in archive.lineage(record.key)[1:]],
        )
        for record in records
    ]


def _decisions(archive: Archive, record: Record, target: Target) -> list[Decided]:
    name = target.path.rpartition("/")[2]
    keys = archive.lineage(record.key)
    decided = (Decided(archive.records[key], each) for key in keys for each in archive.decisions(key).values())
    return sorted(decided, key=lambda each: (bool(each.decision.ended), name not in each.decision.text))


def _touches(workspace: Workspace, archive: Archive, target: Target) -> list[Touch]:
    if not target.revisions:
        named = present_names(archive, archive.touches)
        return [touch for name, touch in named if is_within(name, target.path)] + archive.touching(target.path)
    contents = {content for revision in target.revisions for content in revision[2:] if content}
    former = {revision.path for revision in target.revisions} - {target.path}
    # A name that another file has taken since counts only where the content shows that it was this one.
    free = {path for path in former if not os.path.lexists(workspace.absolute(path))}
    own = archive.touching(target.path)
    # A task may have renamed the file without git having been told yet.
    moved = {(touch.record, touch.after) for touch in own if touch.after and not touch.before}
    free |= {touch.path for touch in archive.touches if not touch.after and (touch.record, touch.before) in moved}
    return own + [
        touch
        for touch in archive.touches
        if touch.path in free or (touch.path in former and (not touch.after or blob(touch.after) in contents))
    ]
