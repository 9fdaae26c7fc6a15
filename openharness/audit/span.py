"""Turns `BASE..HEAD` into the one change that the judge is asked about."""

import re
from functools import cache
from typing import NamedTuple

from openharness.gates.change import Change
from openharness.model.findings import Refusal, refusal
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


def resolve(workspace: Workspace, name: str) -> str:
    # A CI checkout has the target only as a remote branch.
    if commit := workspace.git.commit_id(name) or workspace.git.commit_id(f"refs/remotes/origin/{name}"):
        return commit
    raise refusal("clone-shallow" if workspace.git.is_shallow else "revision-unfetched", name=name)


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
    raise refusal("clone-shallow", name="the default branch") if workspace.git.is_shallow else refusal("base-needed")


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

    @cache
    def ancestor(commit: str) -> Commit | None:
        is_ancestor = git.text("merge-base", commit, tip_id, allowed=(0, 1, 128)) == commit
        return workspace.commit(commit) if is_ancestor else None

    parents = [(fork, tip.since(fork)) for fork in forks]
    change = Change(tip, parents, target, [workspace.commit(landed)], workspace.memo, signer_of, ancestor)
    return Span(target, forks[0], tip, change, tip_id in tips)


def _no_fork(workspace: Workspace, target: str, tip: str) -> Refusal:
    if workspace.git.is_shallow:
        return refusal("clone-shallow", name=f"the commit where {tip[:10]} left {target[:10]}")
    return refusal("histories-unrelated", base=target[:10], tip=tip[:10])
