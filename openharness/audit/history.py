"""`audit --history`: rules 1 and 2 for each first-parent commit."""

from collections.abc import Iterator

import pygit2

from openharness.audit.result import Audit
from openharness.audit.span import resolve
from openharness.gates.change import Change
from openharness.gates.judge import record_findings
from openharness.model.findings import Finding, errors, refusal
from openharness.model.history import keeps
from openharness.model.layout import INFO, package_folder
from openharness.model.memo import Memo
from openharness.repo.in_process import WalkedCommit, open_in_process
from openharness.repo.root import shared_git_folder
from openharness.repo.signatures import signer_of
from openharness.tasks.workspace import Workspace


def audit_history(workspace: Workspace, since: str | None, tip: str | None = None) -> Audit:
    git, tip = workspace.git, tip or resolve(workspace, "HEAD")
    # Opened in a linked worktree, libgit2 would not see that the clone is shallow.
    repository = open_in_process(shared_git_folder(workspace.top))
    start = since and resolve(workspace, since)
    chain = _first_parents(repository, tip, [start] if start else [])
    if chain and not chain[-1].parent_ids and workspace.git.is_shallow:
        raise refusal("clone-shallow", name=f"the history before {str(chain[-1].id)[:10]}")
    tips = workspace.trunk.tips
    unlanded = {commit.id for commit in _first_parents(repository, tip, tips)} if tips else set()
    fork = git.answer("merge-base", tip, *tips) if unlanded else None
    findings: list[Finding] = []
    memo = Memo()
    parent = WalkedCommit(repository, chain[-1].parents[0] if chain and chain[-1].parents else None, git)
    for done, commit in enumerate(reversed(chain)):
        workspace.watcher.counting("commits", done, len(chain))
        snapshot = WalkedCommit(repository, commit, git)
        if any(map(package_folder, difference := snapshot.since(parent))):
            parents, trunk = [(parent, difference)], [parent]
            if commit.id in unlanded:
                # What a branch merges in from the default branch is judged in that branch's own history.
                merged = (each for each in commit.parents[1:] if not _first_parents(repository, str(each.id), tips))
                parents += [(other := WalkedCommit(repository, each, git), snapshot.since(other)) for each in merged]
                trunk = [WalkedCommit(repository, repository[fork].peel(pygit2.Commit), git)] if fork else []
            change = Change(snapshot, parents, parent, trunk, memo, signer_of)
            findings += _attributed(_allowing_review_rounds(change), str(commit.id)[:10])
        parent = snapshot
    workspace.watcher.idle()
    return Audit(findings, commits=len(chain))


def _first_parents(repository: pygit2.Repository, tip: str, hidden: list[str]) -> list[pygit2.Commit]:
    """From the tip back, leaving out all that the hidden commits lead to."""
    walker = repository.walk(pygit2.Oid(hex=tip))
    for commit in hidden:
        walker.hide(pygit2.Oid(hex=commit))
    reached = {commit.id: commit for commit in walker}
    chain, at = [], reached.get(pygit2.Oid(hex=tip))
    while at:
        chain.append(at)
        at = reached.get(at.parent_ids[0]) if at.parent_ids else None
    return chain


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
