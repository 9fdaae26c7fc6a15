"""Turns `BASE..HEAD` into the one change that the judge is asked about."""

import re
from functools import cache, partial
from typing import NamedTuple

from openharness.gates.change import Change
from openharness.model.branches import USUAL_NAMES
from openharness.model.findings import Refusal, refusal
from openharness.model.snapshot import policy_in
from openharness.repo.merging import is_same_change_on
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
    if tip == workspace.git.head and not trunk.is_checked_out and (fork := _other_target(workspace)):
        return fork, tip
    if others:
        return workspace.git.text("merge-base", "--independent", *others).split()[0], tip
    if base and trunk.is_checked_out | (tip in trunk.tips):
        return None, tip
    raise refusal("clone-shallow", name="the default branch") if workspace.git.is_shallow else refusal("base-needed")


def _other_target(workspace: Workspace) -> str | None:
    """Returns the tip of the long-lived branch that the present one left, unless that is the default branch."""
    trunk = workspace.trunk
    if (fork := trunk.fork_point) in (None, workspace.git.head, trunk.fork_with(trunk.tips)):
        return None
    return next((tip for _name, tip in trunk.long_lived if trunk.fork_with([tip]) == fork), None)


def span_between(workspace: Workspace, target_id: str, tip_id: str) -> Span:
    git = workspace.git
    forks = [workspace.commit(each) for each in (git.answer("merge-base", "--all", target_id, tip_id) or "").split()]
    if not forks:
        raise _no_fork(workspace, target_id, tip_id)
    target, tip = workspace.commit(target_id), workspace.commit(tip_id)
    policy = policy_in(target, workspace.root, workspace.memo)
    trunk = Trunk(git, policy.default_branch if policy else None)
    tips = trunk.tips
    # The target of a stacked pull request has not landed, and its archives may still take review rounds.
    is_stacked = tips and target_id not in (*tips, *_usual_tips(trunk))
    landed = (is_stacked and git.answer("merge-base", target_id, *tips)) or target_id

    @cache
    def ancestor(commit: str) -> Commit | None:
        is_ancestor = git.text("merge-base", commit, tip_id, allowed=(0, 1, 128)) == commit
        return workspace.commit(commit) if is_ancestor else None

    parents = [(fork, tip.since(fork)) for fork in forks]
    change = Change(
        tip, parents, target, [workspace.commit(landed)], workspace.memo, signer_of, ancestor,
        targets=lambda: [target], is_same_change=partial(is_same_change_on, target),
        is_promotion=_is_promotion(trunk, target_id, tip_id),
    )  # fmt: skip
    return Span(target, forks[0], tip, change, tip_id in tips)


def _usual_tips(trunk: Trunk) -> list[str]:
    """Returns those of the branches that would be the default one if the config named none."""
    if not trunk.configured:
        return []
    return [*Trunk(trunk.git, None).tips, *(tip for name in USUAL_NAMES for tip in trunk.tips_of(name))]


def _is_promotion(trunk: Trunk, target: str, tip: str) -> bool:
    into, out_of = ({name for name, at in trunk.long_lived if at == commit} for commit in (target, tip))
    return bool(into and out_of) and into.isdisjoint(out_of)


def _no_fork(workspace: Workspace, target: str, tip: str) -> Refusal:
    if workspace.git.is_shallow:
        return refusal("clone-shallow", name=f"the commit where {tip[:10]} left {target[:10]}")
    return refusal("histories-unrelated", base=target[:10], tip=tip[:10])
