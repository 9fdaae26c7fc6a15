"""Opens a repository with pygit2, for walks of history that would take too many git processes."""

import pygit2

from openharness.model.findings import refusal


def open_in_process(top: str) -> pygit2.Repository:
    """For commits only: pygit2 misreads the index and the working tree under filters and sparse checkouts."""
    try:
        return pygit2.Repository(top)
    except (pygit2.GitError, KeyError, ValueError, OSError) as error:
        raise refusal("format-unsupported", top, cause=error) from None
