"""Did a step stay within bounds? This is found out afterwards; nothing here prevents or undoes a change."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from openharness.governance.loop.marks import HEAD, UNREADABLE
from openharness.governance.loop.picture import Picture, changes
from openharness.model.layout import CONFIG, INFO, Location, is_bookkeeping, is_config, package_folder
from openharness.model.notes import note_id
from openharness.model.receipt import Entry
from openharness.model.text import listed
from openharness.model.workflow_layout import DESCRIPTION, WORKFLOWS
from openharness.tasks.workspace import Workspace

# Given patterns to allow, patterns to forbid and a path: whether the first hold it and the second do not.
Holds = Callable[[Sequence[str], Sequence[str], str], bool]


class Bound(NamedTuple):
    """A claim or a grant."""

    name: str
    allow: list[str]
    forbid: list[str]
    is_foreign: bool = False  # Someone else's claim, to be kept out of.


class Boundary(NamedTuple):
    location: Location
    bounds: Sequence[Bound]
    named: Collection[str]
    holds: Holds
    is_test: Callable[[str], bool]
    start: Picture

    def breaches(
        self, workspace: Workspace, before: Picture, after: Picture, litter: Collection[str]
    ) -> dict[str, str]:
        """For each path, what is wrong."""
        if before.marks[HEAD] != after.marks[HEAD]:
            return {HEAD: f"moved from {before.marks[HEAD]} to {after.marks[HEAD]}".replace("refs/heads/", "")}
        if before.head and (not after.head or workspace.git.ancestor_shared_with(before.head) != before.head):
            return {f"commit {before.head[:10]}": "is no longer in the branch's history"}
        marked = {path: _role(path, mark) for path, mark in after.marks.items() if before.marks.get(path, mark) != mark}
        # A commit counts even if the files were put back after it.
        committed = workspace.commit(after.head).since(workspace.commit(before.head))
        changed = {path: (was, new) for path, (_, new) in committed.items()
                   if new != (was := before.entry(workspace, path))}  # fmt: skip
        changed |= changes(workspace, before, after)
        added = {new for was, new in changed.values() if not was}
        faults = ((path, self._fault(workspace, path, pair, added, litter)) for path, pair in changed.items())
        return marked | {path: fault for path, fault in faults if fault and path not in marked}

    def _fault(
        self, workspace: Workspace, path: str, pair: tuple[Entry, Entry], added: set[Entry], litter: Collection[str]
    ) -> str | None:
        (was, now), name = pair, path.rpartition("/")[2]
        if package := package_folder(path):
            if note_id(name):
                return "is an earlier note" if was else None
            return None if package == self.location.folder else "belongs to another task"
        if is_bookkeeping(path):
            return None
        if is_config(path):
            return "is the policy"
        if path not in self.named:
            if name in (".gitignore", ".gitattributes"):
                return "decides what git and the evidence can see"
            if was and name.lower() == DESCRIPTION and f"/{WORKFLOWS}/" in f"/{path}":
                return "declares a workflow's effects"
            is_deleted = not now and was not in added and path not in litter
            if is_deleted and self.is_test(path) and self.start.entry(workspace, path):
                return "is a test, and was deleted"
        if path in litter:
            return None
        for bound in self.bounds:
            if self.holds(bound.allow or ["*"], bound.forbid, path) == bound.is_foreign:
                return f"is {'inside' if bound.is_foreign else 'outside'} {bound.name}"
        return None


def _role(path: str, mark: str) -> str:
    if not package_folder(path):
        return "sets how git works" if path.startswith(".git/") else "is the policy" if CONFIG in path else "is private"
    if not path.endswith(f"/{INFO}"):
        return "is sealed"
    return "was moved, deleted or broken" if mark == UNREADABLE else "was changed by more than a run of the checks"


def breach_text(breaches: dict[str, str]) -> str:
    return listed([f"{path} {fault}" for path, fault in breaches.items()])
