"""The one reminder that an agent gets when it stops with work that no passing run has seen."""

import os
from hashlib import sha256

from openharness.agents.branch import standing_of, this_branchs
from openharness.model.findings import Refusal
from openharness.repo.files import local_folder
from openharness.tasks.footprint import has_work
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace

MOST_NEVER_RUN = 3


def due_reminder(workspace: Workspace, conversation: str) -> list[Standing]:
    """This branch's tasks that are not as done as they may look, unless this conversation has heard so already."""
    git, open_tasks = workspace.git, workspace.catalog.summaries(False)[0]
    own = this_branchs(workspace, open_tasks)
    # On the default branch a committed task differs from nothing, so its owner's edits are taken as work on it.
    if workspace.trunk.is_checked_out:
        begun = (task for task in open_tasks if task.run or task.status in ("implementing", "verifying"))
        mine = [task for task in begun if task.owner == git.user and task not in own]
        own += mine if mine and git.run("status", "--porcelain", "--untracked-files=no") else []
    standings = [standing_of(workspace, task) for task in own if task.run]
    due = [each for each in standings if each.evidence in ("failed", "stale")]
    # Work that another task's run has seen is not work on a task that is only planned.
    if not any(each.evidence == "fresh" for each in standings):
        never_run = [standing_of(workspace, task) for task in own if not task.run and not task.has_parts][
            :MOST_NEVER_RUN
        ]
        due += [each for each in never_run if _has_work(workspace, each)]
    return [each for each in due if _is_news(workspace, conversation, each)]


def _has_work(workspace: Workspace, result: Standing) -> bool:
    try:
        return has_work(workspace, workspace.catalog.load(result.location))
    except Refusal:
        return False


def _is_news(workspace: Workspace, conversation: str, result: Standing) -> bool:
    runs = sum(event["event"] == "run" for event in workspace.catalog.load(result.location).info.history)
    name = sha256(f"{conversation} {result.task.id} {runs}".encode(errors="replace")).hexdigest()[:24]
    try:
        # Cursor may run the hook twice at once; only one of them can make the file.
        open(os.path.join(local_folder(workspace.top, workspace.root, "reminded"), name), "x").close()
    except OSError:
        return False
    return True
