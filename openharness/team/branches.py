"""Tasks that exist only on other branches."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from openharness.model.findings import Finding, Refusal, as_warning
from openharness.model.layout import INFO, Location
from openharness.model.names import comparable
from openharness.model.package import Package
from openharness.model.text import listed
from openharness.repo.catalog import Summary, summarise
from openharness.repo.git import Git
from openharness.repo.objects import FOLDER, Tree
from openharness.repo.snapshots import read_entry
from openharness.tasks.workspace import Workspace


class Elsewhere(NamedTuple):
    task: Summary  # As the branch with the newest commit has it.
    branches: list[str]


def tasks_elsewhere(workspace: Workspace) -> tuple[list[Elsewhere], list[Finding]]:
    # Branches mostly share their packages, so each version of one is read once.
    holders: dict[tuple[Location, str], list[str]] = {}
    branches = _unmerged(workspace.git)
    for archived in (False, True):
        for version, names in _versions(workspace, branches, archived):
            holders.setdefault(version, []).extend(names)
    newest_first = {name: at for at, name in enumerate(branches)}.__getitem__
    found: dict[str, Elsewhere] = {}
    findings: list[Finding] = []
    for (location, tree), names in sorted(holders.items(), key=lambda each: newest_first(each[1][0])):
        try:
            if (task := _summary(workspace, location, tree)) and not workspace.catalog.named(task.id):
                found.setdefault(comparable(task.id), Elsewhere(task, [])).branches.extend(names)
        except Refusal as refused:
            where = listed(names, 1)
            findings += [as_warning(item._replace(message=f"{where}: {item.message}")) for item in refused.findings]
    for each in found.values():
        each.branches.sort(key=newest_first)
    return sorted(found.values(), key=lambda each: each.task.name), findings


def _unmerged(git: Git) -> dict[str, str]:
    """Each branch's tip, newest first."""
    listing = git.text(
        "for-each-ref", "--sort=-committerdate", "--format=%(objectname) %(refname:lstrip=2) %(symref)",
        *(["--no-merged=HEAD"] if git.head else []), "refs/heads", "refs/remotes",
    )  # fmt: skip
    # A branch's name may hold any space but the ASCII ones.
    rows = (line.split(" ") for line in listing.split("\n") if line)
    return {name: tip for tip, name, is_alias in rows if not is_alias}


def _versions(
    workspace: Workspace, branches: dict[str, str], archived: bool
) -> Iterator[tuple[tuple[Location, str], list[str]]]:
    """Each package on a shelf that differs from `HEAD`, with its tree, and the branches whose shelf that is."""
    shelf = workspace.layout.shelf(archived)
    asked = os.fsencode("".join(f"{commit}:{shelf}\n" for commit in ("HEAD", *branches.values())))
    answers = workspace.git.run("cat-file", "--batch-check=%(objecttype) %(objectname)", feed=asked).splitlines()
    ours, *theirs = (line[5:].decode() if line.startswith(b"tree ") else "" for line in answers)
    sharing: dict[str, list[str]] = {}
    for name, tree in zip(branches, theirs, strict=True):
        if tree not in ("", ours):
            sharing.setdefault(tree, []).append(name)
    here = _tree(workspace, ours if sharing else "")
    for tree, names in sharing.items():
        for folder, entry in _tree(workspace, tree).not_in(here).items():
            if entry.startswith(FOLDER):
                yield (workspace.layout.location(archived, folder), entry.removeprefix(FOLDER)), names


def _tree(workspace: Workspace, tree: str) -> Tree:
    return Tree((workspace.objects.read(tree) or b"") if tree else b"", len(tree) // 2)


def _summary(workspace: Workspace, location: Location, tree: str) -> Summary | None:
    def work_out() -> Summary | tuple[()]:
        content = read_entry(workspace.objects, _tree(workspace, tree).get(INFO), location.path(INFO))
        return () if content is None else summarise(location, Package(location, {INFO: content}, workspace.memo).info)

    fields = workspace.memo.recall("package on a branch", ascii((tree, location)).encode(), work_out)
    return Summary._make(fields) if fields else None
