"""Does a change undo a task's work?"""

from collections import Counter

from openharness.gates.change import Change
from openharness.model.package import Package
from openharness.model.receipt import Entry, own_changes


def is_reverted(was: Package, change: Change) -> bool:
    changes = _changes(was)
    return bool(changes) and all(
        _other_edits(path, *entries, change=change) is not None for path, entries in changes.items()
    )


def exactly_undone(was: Package, change: Change) -> list[str]:
    """The paths of a reverted task in which nothing else changed."""
    if not is_reverted(was, change):
        return []
    return [path for path, entries in _changes(was).items() if _other_edits(path, *entries, change=change) == 0]


def _changes(was: Package) -> dict[str, tuple[Entry, Entry]]:
    changes = (own_changes(was.receipt) or was.receipt["footprint"]) if was.receipt else {}
    return {path: (before, after) for path, (before, after) in changes.items()}


def _other_edits(path: str, before: Entry, after: Entry, *, change: Change) -> int | None:
    """None unless the change takes out the task's lines and puts back those it removed; else how much more it does."""
    entries = (before, after, change.parents[0].snapshot.entry(path))
    is_as_before = change.snapshot.entry(path) == before
    if is_as_before and entries[2] in (before, after):
        return 0
    contents = [*map(change.snapshot.blob, entries), change.snapshot.read(path)]
    lines = [Counter(content.splitlines()) for content in contents if isinstance(content, bytes)]
    if len(lines) == len(contents):
        old, new, parent, now = lines
        if old != new and new - old <= parent - now and old - new <= now - parent:
            return (parent - now).total() + (now - parent).total() - (new - old).total() - (old - new).total()
    return 1 if is_as_before else None
