"""The one reminder that an agent gets when it stops with failing or stale evidence."""

import os
from hashlib import sha256

from openharness.agents.branch import standing_of, this_branchs
from openharness.repo.files import local_folder
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace


def due_reminder(workspace: Workspace, conversation: str) -> list[Standing]:
    """This branch's tasks that are not as done as they may look, unless this conversation has heard so already."""
    git, have_run = workspace.git, [task for task in workspace.catalog.summaries(False)[0] if task.run]
    own = this_branchs(workspace, have_run)
    # On the default branch a committed task differs from nothing, so its owner's edits are taken as work on it.
    if workspace.trunk.is_checked_out:
        mine = [task for task in have_run if task.owner == git.user and task not in own]
        own += mine if mine and git.run("status", "--porcelain", "--untracked-files=no") else []
    due = [each for task in own if (each := standing_of(workspace, task)).evidence in ("failed", "stale")]
    return [each for each in due if _is_news(workspace, conversation, each)]


def _is_news(workspace: Workspace, conversation: str, result: Standing) -> bool:
    runs = sum(event["event"] == "run" for event in workspace.catalog.load(result.location).info.history)
    name = sha256(f"{conversation} {result.task.id} {runs}".encode(errors="replace")).hexdigest()[:24]
    try:
        # Cursor may run the hook twice at once; only one of them can make the file.
        open(os.path.join(local_folder(workspace.top, workspace.root, "reminded"), name), "x").close()
    except OSError:
        return False
    return True
