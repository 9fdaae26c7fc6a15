"""Reads history with pygit2, for walks that would take too many git processes."""

import os
from collections.abc import Collection, Iterable, Iterator

import pygit2

from openharness.model.findings import Finding
from openharness.model.layout import Layout, Location
from openharness.model.receipt import Entry
from openharness.model.snapshot import Difference
from openharness.repo.git import Git
from openharness.repo.objects import FOLDER, Tree
from openharness.repo.snapshots import blob_of, holders_in, mentioning_in, read_entry


def open_in_process(top: str) -> pygit2.Repository | None:
    """For commits only: pygit2 misreads the index and the working tree under filters and sparse checkouts.

    Returns None for a repository that it cannot open, such as one with sha256 or reftable.
    """
    try:
        return pygit2.Repository(top)
    except pygit2.GitError, KeyError, ValueError, OSError:
        return None


class WalkedCommit:
    """A commit as a snapshot, or with None the empty state before the first one."""

    def __init__(self, repository: pygit2.Repository, commit_id: str | None, git: Git) -> None:
        commit = repository[commit_id].peel(pygit2.Commit) if commit_id else None
        self._objects, self._commit, self._git = _Objects(repository, git), commit, git
        self._repository, self._tree = repository, str(commit.tree_id) if commit else ""

    def entry(self, path: str) -> Entry:
        try:
            found = self._commit.tree[path] if self._commit else None
        except KeyError, pygit2.GitError:
            return None
        return None if found is None or found.type_str == "tree" else f"{found.filemode:o} {found.id}"

    def read(self, path: str) -> bytes | Finding | None:
        return read_entry(self._objects, self.entry(path), path)

    def blob(self, entry: Entry) -> bytes | None:
        return blob_of(self._objects, entry)

    def holders(self, layout: Layout, ids: Collection[str], newer_than: str | None) -> Iterable[Location]:
        return holders_in(self._git, [self._tree], layout, ids) if self._tree else ()

    def mentioning(self, layout: Layout, words: Collection[str]) -> Iterable[Location]:
        return mentioning_in(self._git, [self._tree], layout, words) if self._tree else ()

    def since(self, earlier: WalkedCommit) -> Difference:
        """libgit2's own diff visits every file; this one passes over each folder that is the same."""
        return dict(self._differences("", earlier._tree, self._tree))

    def _differences(self, folder: str, old: str, new: str) -> Iterator[tuple[str, tuple[Entry, Entry]]]:
        was, now = (Tree((self._objects.read(tree) or b"") if tree else b"", len(tree) // 2) for tree in (old, new))
        before, after = was.not_in(now), now.not_in(was)
        for name in before.keys() | after.keys():
            pair = (before.get(name, ""), after.get(name, ""))
            trees = [entry.removeprefix(FOLDER) if entry.startswith(FOLDER) else "" for entry in pair]
            files = [None if tree else entry or None for entry, tree in zip(pair, trees, strict=True)]
            if any(trees):
                yield from self._differences(f"{folder}{name}/", *trees)
            if any(files):
                yield folder + name, (files[0], files[1])


class _Objects:
    def __init__(self, repository: pygit2.Repository, git: Git) -> None:
        self._repository, self._git = repository, git

    def read(self, object_id: str, limit: int | None = None) -> bytes | None:
        try:
            content: bytes = self._repository.odb.read(object_id)[1]
        except KeyError:
            # In a partial clone, only git can fetch it.
            content = self._git.run("cat-file", "--batch", feed=os.fsencode(object_id)).partition(b"\n")[2][:-1]
        return content if limit is None or len(content) <= limit else None
