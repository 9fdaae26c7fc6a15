"""One loop to a working tree, and one to a task in all of a clone's worktrees."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from openharness.model.findings import Refusal, refusal
from openharness.model.layout import INFO
from openharness.model.names import folder_name
from openharness.model.package import Package
from openharness.repo.lock import exclusive
from openharness.repo.root import shared_git_folder
from openharness.tasks.workspace import Workspace


@contextmanager
def only_loop(workspace: Workspace, package: Package) -> Iterator[None]:
    """The locks end with the process. They are in the git folder, where a builder's `git clean` leaves them."""
    of_task = os.path.join(shared_git_folder(workspace.top), f"openharness-loop-{folder_name(package.info.id)}")
    with ExitStack() as held:
        for file, where in (
            (of_task, "on this task"),
            (workspace.git.own_path("openharness-loop"), "in this worktree"),
        ):
            try:
                held.enter_context(exclusive(file, seconds=0.2))
            except Refusal as refused:
                if refused.findings[0].code != "busy":
                    raise
                raise refusal("loop-running", package.path(INFO), where=where) from None
        yield
