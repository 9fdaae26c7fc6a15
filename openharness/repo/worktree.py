"""The working tree as git would store it. It works on a copy of the index and writes nothing to `.git`."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from openharness.model.receipt import Entry
from openharness.model.snapshot import Difference
from openharness.repo.git import Git, join_paths, split_paths
from openharness.repo.snapshots import Commit, Overlay, compose, index_changes

_UNSTAGED = ("diff-files", "-z", "--name-status", "--no-renames", "--ignore-submodules=dirty")
_HASH = ("update-index", "--info-only", "--add", "--remove", "--replace", "-z", "--stdin")


class WorkingTree:
    """One look at the disk. Untracked files are hashed only when asked for: an old data folder may be huge."""

    def __init__(self, head: Commit) -> None:
        self.head, self.git = head, head.git
        listings = (("ls-files", "-z", "-o", "--exclude-standard"), ("ls-files", "-z", "-v"), _UNSTAGED)
        untracked, tagged, unstaged = map(self.git.finish, [self.git.start(*listing) for listing in listings])
        self.untracked = [path.rstrip("/") for path in split_paths(untracked) if self._can_be_added(path)]
        self.tracked_changes = self._tracked_changes(self._hidden(tagged), unstaged)
        self._tagged = tagged
        self._hashed: dict[str, Entry] = {}

    def named(self, ending: str) -> list[str]:
        """The tracked and untracked paths that end in these whole path segments."""
        records = (record for record in self._tagged.split(b"\0") if record.endswith(os.fsencode(ending)))
        paths = [*(os.fsdecode(record[2:]) for record in records), *self.untracked]
        return sorted({path for path in paths if f"/{path}".endswith(f"/{ending}")})

    def with_untracked(self, paths: Iterable[str]) -> Overlay:
        added = {path: (self.head.entry(path), entry) for path, entry in self.entries(paths).items()}
        changes = {path: pair for path, pair in compose(self.tracked_changes, added).items() if pair[0] != pair[1]}
        return Overlay(self.head, changes, on_disk=True)

    def entries(self, untracked: Iterable[str]) -> dict[str, Entry]:
        paths = list(untracked)
        if missing := [path for path in paths if path not in self._hashed]:
            with _scratch_index(self.git, copy=False) as index:
                self.git.run(*_HASH, feed=join_paths(missing), index=index)
                listed = split_paths(self.git.run("ls-files", "-s", "-z", index=index))
            self._hashed |= dict.fromkeys(missing)
            self._hashed |= {path: record[:-2] for record, path in (line.split("\t", 1) for line in listed)}
        return {path: self._hashed[path] for path in paths}

    def _can_be_added(self, path: str) -> bool:
        """A folder is listed only if it is a repository, and git can store one only as its commit."""
        if not path.endswith("/"):
            return True
        return bool(
            self.git.text(f"--git-dir={path}.git", "rev-parse", "--quiet", "--verify", "HEAD", allowed=(0, 1, 128))
        )

    def _hidden(self, tagged: bytes) -> list[str]:
        """Files on disk whose edits git was told to overlook. Those outside a sparse checkout are not on disk."""
        marked = ((tag, os.fsdecode(path)) for tag, path in re.findall(rb"\0([a-zS]) ([^\0]+)", b"\0" + tagged))
        return [path for tag, path in marked if tag not in b"Ss" or os.path.lexists(f"{self.git.top}/{path}")]

    def _tracked_changes(self, hidden: list[str], unstaged: bytes) -> Difference:
        if not hidden and not unstaged:
            return index_changes(self.head)
        with _scratch_index(self.git, copy=True) as index:
            if hidden:
                for flag in ("--no-assume-unchanged", "--no-skip-worktree"):
                    self.git.run("update-index", flag, "-z", "--stdin", feed=join_paths(hidden), index=index)
                unstaged = self.git.run(*_UNSTAGED, index=index)
            fields = split_paths(unstaged)
            statuses = dict(zip(fields[1::2], fields[::2], strict=True))
            # Deletions go first, for a file and a folder that swapped places.
            if deleted := [path for path, status in statuses.items() if status == "D"]:
                self.git.run("update-index", "--force-remove", "-z", "--stdin", feed=join_paths(deleted), index=index)
            if others := [path for path, status in statuses.items() if status != "D"]:
                self.git.run(*_HASH, feed=join_paths(others), index=index)
            return index_changes(self.head, index)


@contextmanager
def _scratch_index(git: Git, *, copy: bool) -> Iterator[str]:
    import shutil
    import tempfile

    with tempfile.TemporaryDirectory(prefix="openharness-") as folder:
        index = os.path.join(folder, "index")
        if copy:
            # With its mtime, or git would miss a same-size edit made within one clock tick.
            shutil.copy2(git.own_path("index"), index)
        yield index
