"""A commit as a snapshot, and the index or the working tree as changes laid over one."""

import os
import re
from collections.abc import Collection, Iterable
from functools import cached_property

from openharness.model.findings import Finding, Refusal, finding
from openharness.model.layout import INFO, Layout, Location
from openharness.model.names import comparable
from openharness.model.receipt import Entry
from openharness.model.snapshot import Difference
from openharness.model.text import MIB, size_limit
from openharness.repo.files import read_file, too_large
from openharness.repo.git import Git, split_paths
from openharness.repo.objects import FOLDER, ObjectStore, Tree

RAW_DIFF = ("--raw", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=dirty")
_QUICKER_THAN_A_SEARCH = 20  # Packages to parse.


def parse_raw_diff(output: bytes) -> dict[str, tuple[Entry, Entry]]:
    fields = split_paths(output)
    difference = {}
    for record, path in zip(fields[::2], fields[1::2], strict=True):
        old_mode, new_mode, old_id, new_id, _status = record[1:].split()
        difference[path] = (_entry(old_mode, old_id), _entry(new_mode, new_id))
    return difference


def _entry(mode: str, object_id: str) -> Entry:
    return None if mode == "000000" else f"{mode} {object_id}"


def compose(first: Difference, second: Difference) -> dict[str, tuple[Entry, Entry]]:
    """Two differences in a row as one. A path that ends as it began stays, with two equal entries."""
    return {**first, **{path: (first.get(path, pair)[0], pair[1]) for path, pair in second.items()}}


def read_entry(objects: ObjectStore, entry: Entry, path: str) -> bytes | Finding | None:
    if entry is None:
        return None
    if not entry.startswith("100"):
        return finding("not-a-file", path)
    content = objects.read(entry.partition(" ")[2], size_limit(path))
    return too_large(path) if content is None else content


def blob_of(objects: ObjectStore, entry: Entry) -> bytes | None:
    try:
        return objects.read(entry.partition(" ")[2], 16 * MIB) if entry else b""
    except Refusal:
        return None


def _search_infos(git: Git, source: list[str], layout: Layout, *options: str) -> bytes:
    escaped = (re.sub(r"[\\*?\[]", r"\\\g<0>", shelf) for shelf in layout.shelves)
    places = [f":(top,glob){shelf}/*/{INFO}" for shelf in escaped]
    plain = ("-z", "-a", "--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules")
    return git.run("grep", *plain, *options, *source, "--", *places, allowed=(0, 1))


def mentioning_in(git: Git, source: list[str], layout: Layout, words: Collection[str]) -> list[Location]:
    output = _search_infos(git, source, layout, "-l", "-F", *(f"-e{word}" for word in words))
    return list(filter(None, (layout.locate(path.removeprefix(f"{source[0]}:")) for path in split_paths(output))))


def holders_in(git: Git, source: list[str], layout: Layout, ids: Collection[str]) -> Iterable[Location]:
    """Narrows the search with `git grep`, since parsing every package would grow with the archive."""
    output = _search_infos(git, source, layout, "-E", "-e", "(^|[^A-Za-z_])id[\"']? *:")
    for path, line in re.findall(rb"([^\0]+)\0([^\n]*)\n", output):
        words = set(re.findall(r"[^\s\"',:{}]+", comparable(line.decode(errors="replace"))))
        is_on_a_later_line = len(words - {"|", ">", "|-", ">-"}) < 2
        location = layout.locate(os.fsdecode(path).removeprefix(f"{source[0]}:"))
        if location and (is_on_a_later_line or not words.isdisjoint(ids)):
            yield location


class Commit:
    """A commit, or with no id the empty state before the first one."""

    def __init__(self, git: Git, objects: ObjectStore, commit_id: str | None) -> None:
        self.git, self.objects, self.id = git, objects, commit_id
        self._folders: dict[str, Tree] = {}
        self._differences: dict[str | None, Difference] = {commit_id: {}}

    @cached_property
    def _header(self) -> dict[bytes, bytes]:
        lines = (self.objects.read(self.id) or b"").partition(b"\n\n")[0].split(b"\n") if self.id else []
        return {key: value for key, _, value in (line.partition(b" ") for line in lines)}

    @property
    def time(self) -> int:
        return int(self._header[b"committer"].split()[-2]) if self.id else 0

    @cached_property
    def revision(self) -> str:
        return self.id or self.git.text("hash-object", "-t", "tree", "--stdin")

    def _tree(self, folder: str) -> Tree:
        if folder not in self._folders:
            above, _, name = folder.rpartition("/")
            entry = self._tree(above).get(name) if folder else FOLDER + self._header.get(b"tree", b"").decode()
            tree = entry.removeprefix(FOLDER) if entry and entry.startswith(FOLDER) else ""
            self._folders[folder] = Tree((self.objects.read(tree) or b"") if tree else b"", len(tree) // 2)
        return self._folders[folder]

    def has(self, path: str) -> bool:
        """Whether there is a file or a folder here."""
        folder, _, name = path.rpartition("/")
        return self._tree(folder).get(name) is not None

    def paths(self) -> list[str]:
        return split_paths(self.git.run("ls-tree", "-r", "-z", "--name-only", "--full-tree", self.revision))

    def entry(self, path: str) -> Entry:
        folder, _, name = path.rpartition("/")
        entry = self._tree(folder).get(name)
        return None if entry is None or entry.startswith(FOLDER) else entry

    def read(self, path: str) -> bytes | Finding | None:
        return read_entry(self.objects, self.entry(path), path)

    def blob(self, entry: Entry) -> bytes | None:
        return blob_of(self.objects, entry)

    def holders(self, layout: Layout, ids: Collection[str], newer_than: str | None) -> Iterable[Location]:
        return holders_in(self.git, [self.revision], layout, ids)

    def mentioning(self, layout: Layout, words: Collection[str]) -> Iterable[Location]:
        return mentioning_in(self.git, [self.revision], layout, words)

    def since(self, earlier: Commit) -> Difference:
        if earlier.id not in self._differences:
            output = self.git.run("diff-tree", "-r", *RAW_DIFF, earlier.revision, self.revision)
            self._differences[earlier.id] = parse_raw_diff(output)
        return self._differences[earlier.id]


class Overlay:
    """The index, or the working tree, as its difference from `HEAD`."""

    def __init__(self, head: Commit, changes: Difference, *, on_disk: bool) -> None:
        self.head, self.changes, self.on_disk = head, changes, on_disk

    def entry(self, path: str) -> Entry:
        return self.changes[path][1] if path in self.changes else self.head.entry(path)

    def read(self, path: str) -> bytes | Finding | None:
        entry = self.entry(path)
        if entry and self.on_disk and path in self.changes:
            return read_file(self.head.git.top, path)
        return read_entry(self.head.objects, entry, path)

    def blob(self, entry: Entry) -> bytes | None:
        return self.head.blob(entry)

    def holders(self, layout: Layout, ids: Collection[str], newer_than: str | None) -> Iterable[Location]:
        git = self.head.git
        if newer_than and (newer_than == self.head.id or git.commit_id(newer_than) == newer_than):
            changed = self.since(Commit(git, self.head.objects, newer_than))
            places = {place for path in changed if path.endswith(INFO) and (place := layout.locate(path))}
            if len(places) <= _QUICKER_THAN_A_SEARCH:
                return places
        return holders_in(git, self._source, layout, ids)

    def mentioning(self, layout: Layout, words: Collection[str]) -> Iterable[Location]:
        return mentioning_in(self.head.git, self._source, layout, words)

    @property
    def _source(self) -> list[str]:
        return ["--untracked" if self.on_disk else "--cached"]

    def since(self, earlier: Commit) -> Difference:
        return {
            path: pair for path, pair in compose(self.head.since(earlier), self.changes).items() if pair[0] != pair[1]
        }


def index_changes(head: Commit, index: str | None = None) -> Difference:
    arguments = ("diff-index", "--cached", "--ita-invisible-in-index", *RAW_DIFF, head.revision, "--")
    return parse_raw_diff(head.git.run(*arguments, index=index))
