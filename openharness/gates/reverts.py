"""Does a change undo a task's work?"""

from collections import Counter

from openharness.gates.change import Change
from openharness.model.package import Package
from openharness.model.receipt import Entry, own_changes


def is_reverted(was: Package, change: Change) -> bool:
    changes = (own_changes(was.receipt) or was.receipt["footprint"]) if was.receipt else {}
    return bool(changes) and all(_is_undone(path, before, after, change) for path, (before, after) in changes.items())


def _is_undone(path: str, before: Entry, after: Entry, change: Change) -> bool:
    if change.snapshot.entry(path) == before:
        return True
    # The file has later edits too, so this change must take out the task's lines and put back those it removed.
    entries = (before, after, change.parents[0].snapshot.entry(path))
    contents = [*map(change.snapshot.blob, entries), change.snapshot.read(path)]
    lines = [Counter(content.splitlines()) for content in contents if isinstance(content, bytes)]
    if len(lines) < len(contents):
        return False
    old, new, parent, now = lines
    return old != new and new - old <= parent - now and old - new <= now - parent
