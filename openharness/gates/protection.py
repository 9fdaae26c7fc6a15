"""Rule 4, for a range: protected paths and the policy itself change only with a verified task."""

from collections.abc import Iterator
from typing import NamedTuple

from openharness.gates.binding import MAX_PATHS_NAMED
from openharness.gates.change import Change
from openharness.gates.lineage import deleted_packages
from openharness.gates.reverts import exactly_undone
from openharness.model.branches import USUAL_NAMES, is_long_lived
from openharness.model.findings import Finding, finding
from openharness.model.layout import CONFIG, enclosing_roots, is_bookkeeping, is_config
from openharness.model.package import Package
from openharness.model.policy import PROVE_LEVELS, Policy
from openharness.model.snapshot import policy_in
from openharness.model.text import listed

_DEMANDS, _ALLOWANCES = (
    ("always", "require_verified", "approvals", "suite"),
    ("ignore", "tests", "default_branch", "chores"),
)


class PolicyChange(NamedTuple):
    path: str
    before: Policy | None  # What governed that folder, which for a new root is the root around it.
    after: Policy
    loosened: list[str]


def governing(change: Change) -> list[Policy]:
    """The policies of the target that lie around a changed path."""
    folders = {
        root for folder in {path[: path.rfind("/") + 1] for path in change.paths} for root in enclosing_roots(folder)
    }
    return [change.policy(root) for root in sorted(folders) if change.authority.entry(root + CONFIG)]


def policy_changes(change: Change) -> Iterator[PolicyChange]:
    for path in sorted(path for path in change.paths if is_config(path)):
        root = path.removesuffix(CONFIG)
        before = policy_in(change.parents[0].snapshot, root, change.memo)
        after = policy_in(change.snapshot, root, change.memo) or Policy(root, {})
        is_data = before and before.root != root and before.ignores(root)
        yield PolicyChange(path, before, after, _loosened(before, after) if before and not is_data else [])


def _loosened(before: Policy, after: Policy) -> list[str]:
    def gained(key: str, old: Policy, new: Policy) -> bool:
        return any(item not in old.values(key) for item in new.values(key))

    def exempts_more(key: str) -> bool:
        # Order matters among patterns once one of them takes paths out.
        has_exception = any(item.startswith("!") for item in (*before.values(key), *after.values(key)))
        return has_exception and before.values(key) != after.values(key)

    keys = {key: gained(key, after, before) for key in _DEMANDS} | {
        key: gained(key, before, after) for key in _ALLOWANCES
    }
    keys |= {key: keys[key] or exempts_more(key) for key in ("require_verified", "ignore", "tests", "chores")}
    # The audit goes on guarding the archive of the usual default branch, so naming `develop` thaws nothing.
    if before.default_branch in (None, *USUAL_NAMES) and is_long_lived(after.default_branch or ""):
        keys["default_branch"] = False
    keys["reviewers"] = not set(before.reviewers) <= set(after.reviewers)
    keys["signers"] = bool(before.values("signers")) and (
        gained("signers", before, after) or not after.values("signers")
    )
    keys["lines"] = any(before.owner_of(line) not in (None, after.owner_of(line)) for line in before.lines)
    keys["prove"] = PROVE_LEVELS.index(after.prove) < PROVE_LEVELS.index(before.prove)
    return [key for key, is_looser in keys.items() if is_looser]


def unaccounted(change: Change, verified: list[Package]) -> list[str]:
    """Changed paths whose final content no task's run recorded, and no revert explains."""
    receipts = [receipt for package in verified if (receipt := package.receipt)]
    withdrawn = [was for package in change.packages if package.progress.outcome for _, was in change.earlier(package)
                 if was.progress.is_verified]  # fmt: skip
    undone = {path for was in (*deleted_packages(change), *withdrawn) for path in exactly_undone(was, change)}
    return [
        path
        for path in sorted(change.paths - undone)
        if not is_bookkeeping(path) and not any(change.accounts_for(each, path) for each in receipts)
    ]


def protecting(change: Change, paths: list[str]) -> dict[str, list[Policy]]:
    """Returns those of the paths that are under `require_verified`, each with the policies that say so."""
    policies = [policy for policy in governing(change) if policy.values("require_verified")]
    found: dict[str, list[Policy]] = {}
    for path in paths:
        for policy in policies:
            if policy.matches(policy.values("require_verified"), path) and not policy.ignores(path):
                found.setdefault(path, []).append(policy)
    return found


def protection_findings(change: Change, loose: list[str]) -> list[Finding]:
    """`loose` is what no verified task accounts for."""
    protected = list(protecting(change, loose))
    more = f" (as do {listed(protected[MAX_PATHS_NAMED:], 1)})" if protected[MAX_PATHS_NAMED:] else ""
    findings = [
        finding("unverified-change", path, more=more if at == MAX_PATHS_NAMED else "")
        for at, path in enumerate(protected[:MAX_PATHS_NAMED], 1)
    ]
    for path, _before, _after, loosened in policy_changes(change):
        if loosened and path in loose:
            findings.append(finding("policy-loosened", path, keys=", ".join(loosened)))
        else:
            findings.append(finding("policy-changed", path, how=f", loosening {', '.join(loosened)}" * bool(loosened)))
    return findings
