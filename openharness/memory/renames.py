"""The names that files had when earlier tasks changed them."""

import os
from collections.abc import Collection, Iterable, Mapping
from datetime import date, timedelta
from typing import TYPE_CHECKING

from openharness.repo.cache import Cache
from openharness.tasks.workspace import Workspace

if TYPE_CHECKING:
    from openharness.memory.archive import Archive
    from openharness.memory.records import Touch


def present_names(archive: Archive, touches: Iterable[Touch]) -> list[tuple[str, Touch]]:
    """Each change under the name that it recorded and, if that file has gone, under its later names too."""
    named = [(touch.path, touch) for touch in touches]
    dates: dict[str, str] = {}
    for path, touch in named:
        dates[path] = min(dates.get(path, "a"), archive.records[touch.record].date)
    later = _names_since(archive.workspace, dates)
    return named + [(name, touch) for path, touch in named for name in later.get(path, ())]


def renamed(workspace: Workspace, dates: Mapping[str, str]) -> dict[str, str]:
    """Returns the latest name of each of these files that has gone. Each comes with a day on which it was there."""
    return {path: names[-1] for path, names in _names_since(workspace, dates).items()}


def _names_since(workspace: Workspace, dates: Mapping[str, str]) -> dict[str, list[str]]:
    gone = {path for path in dates if not os.path.lexists(f"{workspace.top}/{path}")}
    if not gone or not workspace.place.in_git:
        return {}
    return _later_names(gone, _renames(workspace, min(dates[path] for path in gone)))


def former_names(workspace: Workspace, paths: Collection[str], oldest: str) -> set[str]:
    """What these files have been called since a date."""
    if not workspace.place.in_git:
        return set()
    renames = _renames(workspace, oldest)
    later = _later_names({old for old, _ in renames}, renames)
    return {old for old, names in later.items() if any(name in paths for name in names)}


def _renames(workspace: Workspace, oldest: str) -> list[list[str]]:
    return [*_committed(workspace, oldest), *staged_renames(workspace)]


def _later_names(paths: Collection[str], renames: list[list[str]]) -> dict[str, list[str]]:
    origins = {path: [path] for path in paths}  # By the name that they have reached.
    later: dict[str, list[str]] = {}
    for old, new in renames:
        for origin in origins.pop(old, []):
            origins.setdefault(new, []).append(origin)
            later.setdefault(origin, []).append(new)
    return later


def staged_renames(workspace: Workspace) -> list[list[str]]:
    return _pairs(workspace, "diff", "--cached")


def _committed(workspace: Workspace, oldest: str) -> list[list[str]]:
    """Oldest first. Commits never change, so only those since the last look are read."""
    from openharness.memory.lineage import PLAIN_LOG

    git = workspace.git
    if not git.head:
        return []
    try:
        # A task may be archived long after its last run, and clocks differ.
        since = [f"--since={date.fromisoformat(oldest) - timedelta(days=90)} 00:00 +0000"]
    except ValueError, OverflowError:
        since = []
    cache = workspace.memo if isinstance(workspace.memo, Cache) else None
    # Fetching more of a shallow clone changes the past without moving HEAD.
    key = f"renames {since}" if cache and not git.is_shallow else None
    seen, renames = (cache and key and cache.get(key)) or (None, [])
    if seen == git.head:
        return renames
    if not seen or git.ancestor_shared_with(seen) != seen:
        seen, renames = None, []
    commits = f"{seen}..{git.head}" if seen else git.head
    renames += _pairs(workspace, *PLAIN_LOG, "--format=", "--topo-order", "--reverse", *since, commits)
    if cache and key:
        cache.put(key, [git.head, renames])
    return renames


def _pairs(workspace: Workspace, *command: str) -> list[list[str]]:
    output = workspace.git.run(*command, "-M", "--diff-filter=R", "--name-status", "--no-relative", "-z", "--")
    fields = os.fsdecode(output).split("\0")
    return [[old, new] for old, new in zip(fields[1::3], fields[2::3], strict=False)]
