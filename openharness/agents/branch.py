"""Which tasks belong to the work in hand."""

from contextlib import suppress

from openharness.model.findings import Finding, Refusal
from openharness.model.layout import ACTIVE, ARCHIVE, Location, locate
from openharness.repo.catalog import Summary, summarise
from openharness.repo.git import split_paths
from openharness.tasks.standing import Standing, standing
from openharness.tasks.workspace import Workspace


def touched_packages(workspace: Workspace) -> set[Location]:
    """The packages that differ from the default branch, whether or not that is committed."""
    git = workspace.git
    shelves = [f":(literal){workspace.root}{shelf}" for shelf in (ACTIVE, ARCHIVE)]
    base = workspace.trunk.fork_point or git.head
    new = git.start("ls-files", "-z", "--others", "--exclude-standard", *([] if base else ["--cached"]), "--", *shelves)
    options = ("--name-only", "-z", "--no-renames", "--no-relative", "--no-ext-diff")
    changed = git.run("diff", *options, base, "--", *shelves) if base else b""
    return {location for path in split_paths(git.finish(new) + changed) if (location := locate(path))}


def standing_of(workspace: Workspace, task: Summary) -> Standing:
    location = Location(workspace.root, task.archived, task.name)
    if task.run in (None, "failed"):
        return Standing(task, location, task.run or "none")
    try:
        return standing(workspace, workspace.catalog.load(location))
    except Refusal as refused:
        return Standing(task, location, "stale", tuple(refused.findings))


def tasks_in_hand(workspace: Workspace) -> tuple[list[Summary], list[Summary], list[Finding]]:
    """This branch's tasks, archived ones included; the other open tasks; and the packages that cannot be read."""
    touched = touched_packages(workspace)
    open_tasks, findings = workspace.catalog.summaries(False)
    own = [task for task in open_tasks if Location(workspace.root, False, task.name) in touched]
    names = {task.name for task in own}
    for location in sorted(touched):
        with suppress(Refusal):  # Moved or deleted on this branch; `check` judges that.
            if location.archived and (task := summarise(location, workspace.catalog.load(location).info)).verified:
                own.append(task)
    return own, [task for task in open_tasks if task.name not in names], findings
