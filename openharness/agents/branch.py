"""Which tasks belong to the work in hand."""

from collections.abc import Sequence
from contextlib import suppress

from openharness.model.findings import Refusal
from openharness.repo.catalog import Summary, summarise
from openharness.repo.git import split_paths
from openharness.repo.snapshots import Commit
from openharness.tasks.standing import Standing, standing
from openharness.tasks.workspace import Workspace

MOST_PATHSPECS = 50  # Git tries each one on every file.


def this_branchs(workspace: Workspace, open_tasks: Sequence[Summary]) -> list[Summary]:
    """The open tasks that differ from the branch that this one left, then the verified archives that it lacks."""
    base = workspace.commit(workspace.fork_point or workspace.git.head)
    touched = _touched(workspace, base, open_tasks) if open_tasks else set()
    own = [task for task in open_tasks if task.name in touched]
    # An archive that has landed is never work in hand, so git need not look into thousands of them.
    for name in workspace.catalog.names(True)[0]:
        if not base.has((location := workspace.layout.location(True, name)).folder):
            with suppress(Refusal):  # `check` judges that.
                if (task := summarise(location, workspace.catalog.load(location).info)).verified:
                    own.append(task)
    return own


def _touched(workspace: Workspace, base: Commit, tasks: Sequence[Summary]) -> set[str]:
    """Not asked of `git diff`, which may lock and rewrite the index while the agent's own git needs it."""
    git, shelf = workspace.git, f":(literal){workspace.layout.shelf(False)}"
    paths = ["--", *(f"{shelf}/{task.name}" for task in tasks)] if len(tasks) <= MOST_PATHSPECS else ["--", shelf]
    asked = [
        git.start("ls-files", "-z", "--others", "--exclude-standard", *paths),
        git.start("ls-files", "-z", "--modified", *paths),
        git.start("diff-index", "-z", "--name-only", "--cached", base.revision, *paths),
    ]
    touched = (path for each in asked for path in split_paths(git.finish(each)))
    return {location.name for location in map(workspace.layout.locate, touched) if location}


def standing_of(workspace: Workspace, task: Summary) -> Standing:
    location = workspace.layout.location(task.archived, task.name)
    if task.run in (None, "failed"):
        return Standing(task, location, task.run or "none")
    try:
        return standing(workspace, workspace.catalog.load(location))
    except Refusal as refused:
        return Standing(task, location, "stale", tuple(refused.findings))
