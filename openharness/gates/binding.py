"""Rule 3: a change that verifies a task holds the code that ran."""

from openharness.gates.change import Change, run_has_landed
from openharness.gates.proof import always_findings
from openharness.model.findings import Finding, finding
from openharness.model.package import Package
from openharness.model.receipt import records

MAX_PATHS_NAMED = 20


def verifies(package: Package, change: Change) -> bool:
    """Whether the change accepts a run as proof: at the `verified` gate, after it, or by archiving."""
    if not package.progress.is_verified or change.was_unreadable(package.location):
        return False
    proven = [was for _parent, was in change.earlier(package) if was.progress.has_seen(package.progress)]
    if not proven:
        return True
    is_being_archived = package.location.archived and not any(was.location.archived for was in proven)
    return is_being_archived and not any(run_has_landed(was, change.targets) for was in proven)


def binding_findings(verified: list[Package], change: Change) -> list[Finding]:
    runs = [
        (package, receipt, change.rules(package.location.root)) for package in verified if (receipt := package.receipt)
    ]
    if not runs:
        return []
    latest_first = sorted(runs, key=lambda run: run[1]["run"]["at"], reverse=True)
    touched = () if change.is_promotion else change.paths
    owners = {path: latest_first[0][0] for path in touched if all(rules.binds(path) for _, _, rules in runs)}
    for package, receipt, rules in reversed(latest_first):
        owners |= {path: package for path in receipt["footprint"] if rules.binds(path)}
    unseen = [
        path
        for path in sorted(owners)
        if not any(records(receipt, path, change.snapshot.entry(path)) for _, receipt, _ in runs)
    ]
    unseen = [path for path in unseen if not any(change.accounts_for(receipt, path) for _, receipt, _ in runs)]
    # A range on the default branch may hold commits from before the task began, and the run saw those too.
    for receipt in (receipt for _, receipt, _ in runs):
        if unseen and receipt["run"]["base"] and (base := change.ancestor(receipt["run"]["base"])):
            unseen = [
                path
                for path in unseen
                if path in receipt["footprint"] or base.entry(path) != change.snapshot.entry(path)
            ]
    findings = [item for package, receipt, rules in runs for item in always_findings(package, receipt, rules)]
    return findings + stale_findings({path: owners[path] for path in unseen})


def stale_findings(owners: dict[str, Package]) -> list[Finding]:
    named = list(owners)[:MAX_PATHS_NAMED]
    more = f" (as did {len(owners) - len(named)} more files)" if len(owners) > len(named) else ""
    return [
        finding("evidence-stale", path, task=owners[path].handle, more=more if path == named[-1] else "")
        for path in named
    ]
