"""A task's footprint: every path that differs between its base and the working tree."""

import os
from datetime import datetime
from typing import NamedTuple

from openharness.model.findings import refusal
from openharness.model.package import Package
from openharness.model.policy import Policy
from openharness.model.receipt import Entry
from openharness.repo.snapshots import Commit, Overlay, compose
from openharness.tasks.base import base_of
from openharness.tasks.leftovers import known_leftovers
from openharness.tasks.merged_files import merged_files
from openharness.tasks.workspace import Workspace


class Footprint(NamedTuple):
    base: Commit
    since: str | None
    snapshot: Overlay
    # Also holds, with two equal entries, each path put back as it was at the base: the next commit touches it.
    entries: dict[str, tuple[Entry, Entry]]

    @property
    def changed(self) -> list[str]:
        return [path for path, (before, after) in self.entries.items() if before != after]


def measure(workspace: Workspace, package: Package, since: str | None = None, *, to_record: bool = False) -> Footprint:
    since = _chosen_start(workspace, package, since)
    base = workspace.commit(base_of(workspace, package, since, to_record=to_record))
    snapshot = workspace.worktree.with_untracked(counted_untracked(workspace, package, base))
    merging = [workspace.commit(head) for head in workspace.git.merge_heads]
    entries = {
        path: (before, after)
        for path, (before, after) in sorted(compose(workspace.head.since(base), snapshot.changes).items())
        if workspace.rules.binds(path) and (before != after or all(other.entry(path) != after for other in merging))
    }
    return Footprint(base, since, snapshot, entries)


def as_reviewed(workspace: Workspace, package: Package, footprint: Footprint) -> dict[str, tuple[Entry, Entry]]:
    """Returns the entries that a review is about. What a clean merge has brought in since the run is not."""
    return footprint.entries | merged_files(workspace, package, footprint.entries)


def has_work(workspace: Workspace, package: Package, since: str | None = None) -> bool:
    footprint = measure(workspace, package, since, to_record=True)
    return any(footprint.entries[path][0] or not is_setting(path) for path in footprint.changed)


def counted_untracked(workspace: Workspace, package: Package, base: Commit) -> list[str]:
    """New code starts untracked, so it counts; old scratch files and the checks' own litter do not."""
    leftovers = known_leftovers(workspace, package)
    recorded = package.footprint
    oldest = min(base.time, started_at(package))
    return [
        path
        for path in workspace.worktree.untracked
        if path not in leftovers
        and workspace.rules.binds(path)
        and (path in recorded or is_setting(path) or _changed_at(workspace.absolute(path)) >= oldest)
    ]


def started_at(package: Package) -> float:
    try:
        return datetime.fromisoformat(package.info.history[0]["at"]).timestamp()
    except ValueError:
        return 0


def is_setting(path: str) -> bool:
    return "/.harness/" in f"/{path}" and "/.harness/rwp/workflows/" not in f"/{path}"


def is_work(policy: Policy, path: str, before: Entry) -> bool:
    """The files that `init` has just made are not work, though an edit of the policy is."""
    return bool(before) or not is_setting(path) or policy.is_test(path)


def _changed_at(path: str) -> float:
    try:
        return os.lstat(path).st_mtime
    except FileNotFoundError:
        return -1


def _chosen_start(workspace: Workspace, package: Package, since: str | None) -> str | None:
    if since is None:
        return package.since
    if commit := workspace.git.commit_id(since):
        return commit
    raise refusal("revision-unknown", name=since)
