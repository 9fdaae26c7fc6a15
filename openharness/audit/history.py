"""`audit --history`: rules 1 and 2 for each first-parent commit."""

from collections.abc import Callable, Iterator

from openharness.audit.result import Audit
from openharness.audit.span import resolve
from openharness.gates.change import Change
from openharness.gates.judge import record_findings
from openharness.model.findings import Finding, errors, refusal
from openharness.model.history import keeps
from openharness.model.layout import INFO, package_folder
from openharness.model.memo import Memo
from openharness.repo.git import Link
from openharness.repo.in_process import WalkedCommit, open_in_process
from openharness.repo.root import shared_git_folder
from openharness.repo.signatures import signer_of
from openharness.repo.snapshots import Commit
from openharness.tasks.workspace import Workspace


def audit_history(workspace: Workspace, since: str | None, tip: str | None = None) -> Audit:
    git, tip = workspace.git, tip or resolve(workspace, "HEAD")
    chain = git.first_parents(tip, [resolve(workspace, since)] if since else [])
    if chain and not chain[0].parents and git.is_shallow:
        raise refusal("clone-shallow", name=f"the history before {chain[0].id[:10]}")
    if repository := open_in_process(shared_git_folder(workspace.top)):
        findings = _judged(workspace, tip, chain, lambda commit: WalkedCommit(repository, commit, git))
    else:
        findings = _judged(workspace, tip, chain, lambda commit: Commit(git, workspace.objects, commit))
    return Audit(findings, commits=len(chain))


def _judged[T: (WalkedCommit, Commit)](
    workspace: Workspace, tip: str, chain: list[Link], snapshot_of: Callable[[str | None], T]
) -> list[Finding]:
    git, tips = workspace.git, workspace.trunk.tips
    unlanded = {commit.id for commit in git.first_parents(tip, tips)} if tips else set()
    fork = git.answer("merge-base", tip, *tips) if unlanded else None
    findings: list[Finding] = []
    memo = Memo()
    parent = snapshot_of(chain[0].parents[0] if chain and chain[0].parents else None)
    for done, commit in enumerate(chain):
        workspace.watcher.counting("commits", done, len(chain))
        snapshot = snapshot_of(commit.id)
        if any(map(package_folder, difference := snapshot.since(parent))):
            parents, trunk = [(parent, difference)], [parent]
            if commit.id in unlanded:
                # What a branch merges in from the default branch is judged in that branch's own history.
                merged = [snapshot_of(each) for each in commit.parents[1:] if not git.first_parents(each, tips)]
                parents += [(other, snapshot.since(other)) for other in merged]
                trunk = [snapshot_of(fork)] if fork else []
            change = Change(snapshot, parents, parent, trunk, memo, signer_of)
            findings += _attributed(_allowing_review_rounds(change), commit.id[:10])
        parent = snapshot
    workspace.watcher.idle()
    return findings


def _allowing_review_rounds(change: Change) -> list[Finding]:
    """After a fast-forward, git cannot tell a pull request's second run from one made after landing."""
    findings = record_findings(change)
    if not any(item.code in ("archive-frozen", "archive-edited") for item in findings):
        return findings
    reworked = {
        package.location: package
        for package in change.packages
        for _parent, was in change.earlier(package)
        if was.location.archived and not keeps(package.info.history, was.info.history)
        and all(event["event"] != "corrected" for event in package.info.history)
    }  # fmt: skip
    return [
        reworked[place].finding("archive-reworked", INFO)
        if item.code in ("archive-frozen", "archive-edited")
        and (place := change.locate(item.path or "")) in reworked
        and place
        else item
        for item in findings
    ]


def _attributed(findings: list[Finding], commit: str) -> Iterator[Finding]:
    fix = (
        f"see `git show {commit}`; once it is repaired, audit from there: openharness audit --history --since {commit}"
    )
    for item in dict.fromkeys(findings):
        yield item._replace(message=f"{commit}: {item.message}", fix=fix if errors([item]) else f"git show {commit}")
