"""Turns `BASE..HEAD` into the one change that the judge is asked about."""

import re
from typing import NamedTuple

from openharness.gates.change import Change
from openharness.model.findings import Refusal, refusal
from openharness.model.package import Package
from openharness.model.receipt import own_changes
from openharness.model.snapshot import policy_in
from openharness.repo.signatures import signer_of
from openharness.repo.snapshots import Commit
from openharness.repo.trunk import Trunk
from openharness.tasks.workspace import Workspace


class Span(NamedTuple):
    target: Commit  # Its policy is the one in force.
    fork: Commit
    tip: Commit
    change: Change
    has_landed: bool  # The tip is on the default branch already.


def is_shallow(workspace: Workspace) -> bool:
    return workspace.git.text("rev-parse", "--is-shallow-repository") == "true"


def resolve(workspace: Workspace, name: str) -> str:
    # A CI checkout has the target only as a remote branch.
    if commit := workspace.git.commit_id(name) or workspace.git.commit_id(f"refs/remotes/origin/{name}"):
        return commit
    raise refusal("clone-shallow" if is_shallow(workspace) else "revision-unfetched", name=name)


def ends(workspace: Workspace, typed: str | None) -> tuple[str | None, str]:
    """The target and the tip. There is no target for the first push of the default branch."""
    base, _dots, head = (*re.split(r"(\.{2,3})", typed or "", maxsplit=1), "", "")[:3]
    tip = resolve(workspace, head or "HEAD")
    if base.strip("0"):
        return resolve(workspace, base), tip
    # No base, or the zeros that a host sends for a new branch.
    trunk = workspace.trunk
    others = [commit for commit in trunk.tips if commit != tip] if trunk.known_name else []
    if others:
        return workspace.git.text("merge-base", "--independent", *others).split()[0], tip
    if base and trunk.is_checked_out | (tip in trunk.tips):
        return None, tip
    raise refusal("clone-shallow", name="the default branch") if is_shallow(workspace) else refusal("base-needed")


def span_between(workspace: Workspace, target_id: str, tip_id: str) -> Span:
    git = workspace.git
    forks = [workspace.commit(each) for each in (git.answer("merge-base", "--all", target_id, tip_id) or "").split()]
    if not forks:
        raise _no_fork(workspace, target_id, tip_id)
    target, tip = workspace.commit(target_id), workspace.commit(tip_id)
    policy = policy_in(target, workspace.root, workspace.memo)
    tips = Trunk(git, policy.default_branch if policy else None).tips
    # The target of a stacked pull request has not landed, and its archives may still take review rounds.
    landed = (tips and target_id not in tips and git.answer("merge-base", target_id, *tips)) or target_id

    def ancestor(commit: str) -> Commit | None:
        is_ancestor = git.text("merge-base", commit, tip_id, allowed=(0, 1, 128)) == commit
        return workspace.commit(commit) if is_ancestor else None

    parents = [(fork, tip.since(fork)) for fork in forks]
    change = Change(tip, parents, target, [workspace.commit(landed)], workspace.memo, signer_of, ancestor)
    return Span(target, forks[0], tip, change, tip_id in tips)


def reaching_back(workspace: Workspace, span: Span, packages: list[Package]) -> Span:
    """For tasks whose code landed before them: their files alone, from where `--since` said that the work began."""
    receipts = [receipt for package in packages if (receipt := package.receipt) and receipt["run"]["since"]]
    named = {base for receipt in receipts if (base := receipt["run"]["base"])}
    if not (bases := [base for base in named if span.change.ancestor(base)]):
        return span
    if not (oldest := workspace.git.answer("merge-base", "--octopus", span.fork.revision, *bases)):
        return span
    fork, own = workspace.commit(oldest), {path for receipt in receipts for path in own_changes(receipt)}
    difference = {path: pair for path, pair in span.tip.since(fork).items() if path in own}
    return span._replace(
        fork=fork, change=Change(span.tip, [(fork, difference)], span.target, [], workspace.memo, signer_of)
    )


def _no_fork(workspace: Workspace, target: str, tip: str) -> Refusal:
    if is_shallow(workspace):
        return refusal("clone-shallow", name=f"the commit where {tip[:10]} left {target[:10]}")
    return refusal("histories-unrelated", base=target[:10], tip=tip[:10])
