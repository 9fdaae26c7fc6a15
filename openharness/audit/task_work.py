"""Which of a range's changes are one task's."""

from openharness.audit.landed_work import landed_work
from openharness.gates.change import Change
from openharness.model.package import Package
from openharness.model.receipt import Entry, own_changes
from openharness.model.snapshot import Difference
from openharness.proof.gathering import earlier_tasks_work
from openharness.tasks.footprint import is_work


def changes_nothing(package: Package) -> bool:
    """Whether it is a parent or describes existing code, and so stands for no change of the code."""
    return package.info.has_parts or package.progress.is_existing


def changes_of(package: Package, verified: list[Package], change: Change, *, has_parts: bool) -> Difference:
    """Returns the files of the range, less what only another task claims, without this task and with it."""
    policy, base, tip = change.policy(package.location.root), change.parents[0].snapshot, change.snapshot

    def counts(path: str, before: Entry) -> bool:
        return policy.binds(path) and is_work(policy, path, before)

    others = [each.receipt for each in verified if each.receipt and each is not package]
    theirs = {path for receipt in others for path in own_changes(receipt)}
    mine = own_changes(package.receipt) if package.receipt else {}
    paths = [path for path in sorted(change.paths) if counts(path, base.entry(path))]
    if has_parts or package.progress.is_existing:
        own, landed = [path for path in paths if path in mine], {}
    else:
        own = [path for path in paths if path in mine or path not in theirs]
        landed = {path: entry for path, entry in landed_work(package, change).items() if counts(path, entry)}
        # A second task for the same files has none of its own, and shares the first one's proof.
        own = own if own or landed else paths
    pairs = {path: (base.entry(path), tip.entry(path)) for path in own}
    last_to_edit = {path for path in pairs if path in mine and mine[path][1] == tip.entry(path)}
    changes = earlier_tasks_work(pairs, others, last_to_edit, lambda entry: tip.blob(entry) is not None)
    return changes | {path: (entry, tip.entry(path)) for path, entry in landed.items()}


def declared_change(package: Package, verified: list[Package]) -> str | None:
    """Old tests run on the tip, so they also meet what another task declared for the same files."""
    sharing = (each for each in verified if not each.footprint.keys().isdisjoint(package.footprint))
    return next(filter(None, (each.progress.declared_change for each in (package, *sharing))), None)
