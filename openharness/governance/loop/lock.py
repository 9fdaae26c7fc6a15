"""One loop to a working tree, and one to a task in all of a clone's worktrees."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from openharness.model.findings import refusal
from openharness.model.layout import INFO
from openharness.model.names import folder_name
from openharness.model.package import Package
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
                lock = held.enter_context(closing(sqlite3.connect(file, timeout=0.2, isolation_level=None)))
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise refusal("file-error", file, cause=error) from None
                raise refusal("loop-running", package.path(INFO), where=where) from None
        yield
