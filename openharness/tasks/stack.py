"""Tasks on a branch that was made from another, and will be merged into that one."""

from typing import TYPE_CHECKING, NamedTuple

from openharness.model.history import Event
from openharness.model.package import Package
from openharness.repo.snapshots import Commit

if TYPE_CHECKING:
    from openharness.tasks.workspace import Workspace


class Below(NamedTuple):
    """The branch under a task's own."""

    tips: list[str]  # Empty once it has been deleted.
    fork: str


def where_made(workspace: Workspace) -> Event:
    """Returns what a new task records of its branch. Only this clone's reflog knows, so others need it written down."""
    trunk = workspace.trunk
    if trunk.is_checked_out or not trunk.present_branch or not workspace.git.head:
        return {}
    made: Event = {"branch": workspace.masker.line(trunk.present_branch)}
    if (onto := trunk.made_from()) and (fork := trunk.fork_with(trunk.tips_of(onto))) and fork != trunk.fork_point:
        made |= {"onto": workspace.masker.line(onto), "fork": fork}
    return made


def branch_below(workspace: Workspace, package: Package) -> Below | None:
    created, trunk = next(iter(package.info.history), Event()), workspace.trunk
    name, fork = created.get("onto"), created.get("fork")
    if (made_on := created.get("branch")) and trunk.present_branch not in (None, made_on):
        # `new` may come before `git switch -c`, and then the package was never committed where it was made.
        tips = [workspace.commit(tip) for tip in trunk.tips_of(made_on)]
        if tips and not any(has_package(tip, package) for tip in tips):
            name, fork = made_on, created.get("base")
        elif not tips and not name and package.receipt and not package.since:
            # That branch is gone, as after a squash, and the latest run still knows where this one left it.
            name, fork = made_on, package.receipt["run"]["base"]
    if not name or name == trunk.present_branch or trunk.is_checked_out:
        return None
    below = trunk.tips_of(name)
    fork = trunk.fork_with([*below, *filter(None, [fork and workspace.git.commit_id(fork), trunk.fork_point])])
    return Below(below, fork) if fork else None


def has_package(commit: Commit, package: Package) -> bool:
    return any(commit.has(package.location._replace(archived=shelf).folder) for shelf in (False, True))


def branches_below(workspace: Workspace) -> list[Below]:
    """Returns those under the tasks that have not landed."""
    if workspace.trunk.is_checked_out or not workspace.trunk.fork_point:
        return []
    fork, catalog = workspace.commit(workspace.trunk.fork_point), workspace.catalog
    places = (workspace.layout.location(shelf, name) for shelf in (False, True) for name in catalog.names(shelf)[0])
    packages = filter(None, (catalog.load_readable(place) for place in places if not fork.has(place.folder)))
    return list(filter(None, (branch_below(workspace, package) for package in packages)))
