"""What the judge sees of a repository: the working tree, the index or a commit, behind one interface."""

from collections.abc import Collection, Iterable, Mapping
from typing import Protocol

from openharness.model.findings import Finding, Refusal
from openharness.model.layout import CONFIG, INFO, PACKAGE_FILES, Layout, Location, enclosing_roots
from openharness.model.memo import Memo
from openharness.model.package import Package
from openharness.model.policy import Policy
from openharness.model.receipt import Entry

# For each path that differs between two snapshots: its entry before, and after.
Difference = Mapping[str, tuple[Entry, Entry]]


class Snapshot(Protocol):
    def entry(self, path: str) -> Entry: ...

    def read(self, path: str) -> bytes | Finding | None:
        """A file's content, or the finding that says why it cannot be read, or None if there is no file."""

    def blob(self, entry: Entry) -> bytes | None:
        """The content that an entry names, if the repository has it and it is not huge."""

    def holders(self, layout: Layout, ids: Collection[str], newer_than: str | None) -> Iterable[Location]:
        """The packages of a root that may have one of these ids, which may be known to be newer than a commit."""

    def mentioning(self, layout: Layout, words: Collection[str]) -> Iterable[Location]:
        """The packages of a root whose `task-info.yaml` has one of these words."""


def package_in(snapshot: Snapshot, location: Location, memo: Memo) -> Package | None:
    if snapshot.entry(location.path(INFO)) is None:
        return None
    files = {name: content for name in PACKAGE_FILES if (content := snapshot.read(location.path(name))) is not None}
    return Package(location, files, memo)


def policy_in(snapshot: Snapshot, root: str, memo: Memo) -> Policy | None:
    """The policy of a root, or of the nearest root around it. One that cannot be read sets the defaults."""
    for candidate in enclosing_roots(root):
        if (content := snapshot.read(candidate + CONFIG)) is not None:
            try:
                if isinstance(content, Finding):
                    raise Refusal([content])
                return Policy.parse(candidate, content, memo)
            except Refusal as refused:
                # Otherwise the commit that repairs a broken config could never be made.
                return Policy(candidate, {}, str(refused))
    return None
