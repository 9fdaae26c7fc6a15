"""Tasks that exist only on other branches."""

from typing import NamedTuple

from openharness.model.findings import Finding, Refusal, as_warning
from openharness.model.layout import ACTIVE, ARCHIVE, INFO, Location
from openharness.model.names import comparable
from openharness.model.package import Package
from openharness.repo.catalog import Summary, summarise
from openharness.repo.snapshots import Commit
from openharness.tasks.workspace import Workspace


class Elsewhere(NamedTuple):
    task: Summary  # As the branch with the newest commit has it.
    branches: list[str]


def tasks_elsewhere(workspace: Workspace) -> tuple[list[Elsewhere], list[Finding]]:
    git, head = workspace.git, workspace.head
    listing = git.text(
        "for-each-ref", "--sort=-committerdate", "--format=%(objectname) %(refname:lstrip=2) %(symref)",
        *(["--no-merged=HEAD"] if git.head else []), "refs/heads", "refs/remotes",
    )  # fmt: skip
    branches: dict[str, list[str]] = {}
    # A branch's name may hold any space but the ASCII ones.
    for tip, name, is_alias in (line.split(" ") for line in listing.split("\n") if line):
        branches.setdefault(tip, []).extend([] if is_alias else [name])
    found: dict[str, Elsewhere] = {}
    findings: list[Finding] = []
    for commit_id, names in branches.items():
        commit = Commit(git, workspace.objects, commit_id)  # Not the workspace's, which would keep every tree.
        for archived, shelf in ((False, workspace.root + ACTIVE), (True, workspace.root + ARCHIVE)):
            for name in commit.unlike(head, shelf):
                try:
                    task = _summary(workspace, commit, Location(workspace.root, archived, name))
                except Refusal as refused:
                    findings += [
                        as_warning(item._replace(message=f"{names[0]}: {item.message}")) for item in refused.findings
                    ]
                    continue
                if task and not workspace.catalog.named(task.id):
                    found.setdefault(comparable(task.id), Elsewhere(task, [])).branches.extend(names)
    return sorted(found.values(), key=lambda each: each.task.name), findings


def _summary(workspace: Workspace, commit: Commit, location: Location) -> Summary | None:
    if (entry := commit.entry(path := location.path(INFO))) is None:
        return None

    def work_out() -> Summary:
        return summarise(location, Package(location, {INFO: commit.read(path) or b""}, workspace.memo).info)

    return Summary._make(workspace.memo.recall("summary", ascii((entry, location)).encode(), work_out))
