"""A change as the judge sees it, with each package traced back to its earlier versions."""

from collections.abc import Callable, Sequence
from functools import cached_property

from openharness.model.findings import Refusal
from openharness.model.layout import CONFIG, INFO, Layout, Location, locate
from openharness.model.memo import Memo
from openharness.model.names import comparable
from openharness.model.package import Package
from openharness.model.policy import Policy, Rules, Verifier
from openharness.model.receipt import Entry, Receipt, records
from openharness.model.snapshot import Difference, Snapshot, package_in, policy_in


class Shelf:
    """The packages of one snapshot, each read once."""

    def __init__(self, snapshot: Snapshot, memo: Memo) -> None:
        self.snapshot, self.memo = snapshot, memo
        self.unreadable: dict[Location, Refusal] = {}
        self._packages: dict[Location, Package | None] = {}

    def at(self, location: Location) -> Package | None:
        if location not in self._packages:
            try:
                self._packages[location] = package_in(self.snapshot, location, self.memo)
            except Refusal as refused:
                self._packages[location], self.unreadable[location] = None, refused
        return self._packages[location]

    def layout(self, root: str) -> Layout:
        policy = policy_in(self.snapshot, root, self.memo)
        return policy.layout if policy and policy.root == root else Layout(root)

    def is_root(self, folder: str) -> bool:
        return self.snapshot.entry(folder + CONFIG) is not None

    def same_task_at(self, location: Location, package: Package) -> Package | None:
        other = self.at(location)
        return other if other and comparable(other.info.id) == comparable(package.info.id) else None

    def holders(self, root: str, ids: set[str], newer_than: str | None = None) -> list[Package]:
        packages = map(self.at, sorted(self.snapshot.holders(self.layout(root), ids, newer_than)))
        return [package for package in packages if package and comparable(package.info.id) in ids]

    def mentioning(self, root: str, words: Sequence[str]) -> list[Package]:
        return list(filter(None, map(self.at, sorted(self.snapshot.mentioning(self.layout(root), words)))))


class Parent(Shelf):
    def __init__(self, snapshot: Snapshot, difference: Difference, memo: Memo) -> None:
        super().__init__(snapshot, memo)
        self.difference = difference
        self.touched: dict[Location, dict[str, tuple[Entry, Entry]]] = {}
        for path, entries in difference.items():
            if location := self.locate(path):
                self.touched.setdefault(location, {})[path[len(location.folder) + 1 :]] = entries

    def locate(self, path: str) -> Location | None:
        return locate(path, lambda folder: folder + CONFIG in self.difference or self.is_root(folder))


class Change:
    """A snapshot, its parents, the snapshot that sets the policy, and the tips of the default branch."""

    def __init__(
        self,
        snapshot: Snapshot,
        parents: Sequence[tuple[Snapshot, Difference]],
        authority: Snapshot,
        trunk: Sequence[Snapshot],
        memo: Memo,
        verifier: Verifier,
        ancestor: Callable[[str], Snapshot | None] = lambda _commit: None,
        *,
        targets: Callable[[], Sequence[Snapshot]] = tuple,
        is_same_change: Callable[[str, Sequence[Entry], Sequence[Entry]], bool] = lambda _path, _then, _now: False,
        is_promotion: bool = False,
    ) -> None:
        self.snapshot, self.authority, self.memo, self._verifier = snapshot, authority, memo, verifier
        self.ancestor = ancestor  # Finds a commit by its id, if the snapshot descends from it.
        self.now = Shelf(snapshot, memo)
        self.parents = [Parent(parent, difference, memo) for parent, difference in parents]
        self.trunk = [Shelf(tip, memo) for tip in trunk]
        self.is_promotion = is_promotion  # One long-lived branch goes into another, with work that needed no task.
        self._targets, self._is_same_change = targets, is_same_change
        self._policies: dict[str, Policy] = {}
        self._departed: dict[Parent, dict[str, list[Package]]] = {}

    @cached_property
    def targets(self) -> list[Shelf]:
        """The default branch, and any other that the change will be merged into."""
        return [*self.trunk, *(Shelf(each, self.memo) for each in self._targets())]

    @cached_property
    def paths(self) -> set[str]:
        """What the change itself touches: in a merge, what differs from every parent."""
        return set.intersection(*(set(parent.difference) for parent in self.parents))

    @cached_property
    def locations(self) -> list[Location]:
        touched = set.intersection(*(set(parent.touched) for parent in self.parents))
        return sorted(location for location in touched if not self.is_foreign(location))

    @cached_property
    def packages(self) -> list[Package]:
        return [package for location in self.locations if (package := self.now.at(location))]

    def has_merged(self, path: str, recorded: Sequence[Entry]) -> bool:
        """Whether a file is the clean merge of a recorded change with what others did to it."""
        bases = {shelf.snapshot.entry(path) for shelf in (*self.parents, *self.targets)}
        return any(self._is_same_change(path, recorded, (base, self.snapshot.entry(path))) for base in bases)

    def accounts_for(self, receipt: Receipt, path: str) -> bool:
        """Whether a run saw this file as it is, or saw all that its task does to it."""
        if records(receipt, path, self.snapshot.entry(path)):
            return True
        return path in receipt["footprint"] and self.has_merged(path, receipt["footprint"][path])

    def locate(self, path: str) -> Location | None:
        return self.parents[0].locate(path)

    def policy(self, root: str) -> Policy:
        if root not in self._policies:
            found = policy_in(self.authority, root, self.memo) or policy_in(self.snapshot, root, self.memo)
            self._policies[root] = found or Policy(root, {})
        return self._policies[root]

    def policy_over(self, path: str) -> Policy:
        return self.policy(path[: path.rfind("/") + 1])

    def rules(self, root: str) -> Rules:
        return Rules([self.policy(root)], self._verifier)

    def is_foreign(self, location: Location) -> bool:
        """Whether the package is only data here, such as a fixture or part of a vendored project."""
        if location.layout == Layout(""):
            return False
        policy = self.policy(location.root)
        if location.layout != self.now.layout(location.root) and policy.ignores(location.path(INFO)):
            return True
        return policy.root != location.root and policy.ignores(location.root)

    def departed(self, parent: Parent) -> dict[str, list[Package]]:
        """A parent's packages that are no longer in their folder, by id."""
        if parent not in self._departed:
            self._departed[parent] = {}
            for location, files in parent.touched.items():
                was = parent.at(location) if INFO in files and not self.is_foreign(location) else None
                if was and not self.now.same_task_at(location, was) and location not in self.now.unreadable:
                    self._departed[parent].setdefault(comparable(was.info.id), []).append(was)
        return self._departed[parent]

    def earlier(self, package: Package) -> list[tuple[Parent, Package]]:
        """The package as each parent has it. It is known by its id, so its folder may have moved."""
        return [(parent, was) for parent in self.parents if (was := self._earlier_in(parent, package))]

    def _earlier_in(self, parent: Parent, package: Package) -> Package | None:
        if was := parent.same_task_at(package.location, package):
            return was
        if moved := self.departed(parent).get(comparable(package.info.id)):
            return min(
                moved,
                key=lambda was: (
                    was.location.root != package.location.root,
                    was.location.name != package.location.name,
                ),
            )
        # Giving one of two packages a new id is how a clash of ids is settled.
        was = parent.at(package.location)
        return was if was and self.still_held(was) else None

    def still_held(self, was: Package) -> bool:
        return bool(self.now.holders(was.location.root, {comparable(was.info.id)}))

    def was_unreadable(self, location: Location) -> bool:
        return any(parent.at(location) is None and location in parent.unreadable for parent in self.parents)


def landed_archive(package: Package, trunk: Sequence[Shelf]) -> Package | None:
    """The package as the default branch has it, if its archive has landed."""
    copies = (tip.same_task_at(package.location, package) for tip in trunk if package.location.archived)
    return next(filter(None, copies), None)


def run_has_landed(package: Package, trunk: Sequence[Shelf]) -> bool:
    """Whether the default branch has this task verified by the same run."""
    if not package.progress.is_verified:
        return False
    before_archiving = package.location.name.removesuffix(f"-{package.info.id.lower()}")
    places = {package.location, package.location.layout.location(False, before_archiving)}
    copies = [copy for tip in trunk for place in places if (copy := tip.same_task_at(place, package))]
    return any(copy.progress.is_verified and copy.progress.proof == package.progress.proof for copy in copies)
