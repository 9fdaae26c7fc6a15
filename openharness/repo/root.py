"""Finds the repository and the root that a command works in, without starting git."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from openharness.model.findings import refusal
from openharness.model.layout import CONFIG, Layout, Location, enclosing_roots, locate

CLAIMS_MARKER = "openharness-claims"  # In the git folder; the hook script looks for it too.


class Place(NamedTuple):
    top: str  # The repository's top level.
    root: str  # Relative to it: empty, or ending with a slash.
    in_git: bool = True
    start: str = ""  # Where the command was given, for paths typed in it.

    @property
    def is_initialised(self) -> bool:
        return os.path.lexists(f"{self.top}/{self.root}{CONFIG}")

    @property
    def has_shelves(self) -> bool:
        return any(os.path.lexists(f"{self.top}/{shelf}") for shelf in Layout(self.root).shelves)


def locate_on_disk(top: str, path: str) -> Location | None:
    return locate(path, lambda root: Place(top, root).is_initialised)


def shared_git_folder(top: str) -> str:
    """The folder that all worktrees of a clone share."""
    if os.path.isdir(folder := os.path.join(top, ".git")):
        return folder
    from openharness.repo.git import Git

    return Git(top).text("rev-parse", "--path-format=absolute", "--git-common-dir")


def has_claims(top: str) -> bool:
    """Whether this clone has ever made or followed a claim."""
    return os.path.exists(os.path.join(shared_git_folder(top), CLAIMS_MARKER))


def _upward(folder: str) -> Iterator[str]:
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        yield (folder := parent)


def exact_place(start: str) -> Place:
    """The folder itself as a root."""
    folder = os.path.realpath(start)
    if not os.path.isdir(folder):
        raise refusal("file-error", start, cause="there is no such folder")
    if "GIT_DIR" in os.environ:
        from openharness.repo.git import Git

        top: str | None = os.path.realpath(Git(folder).text("rev-parse", "--show-toplevel"))
    else:
        top = next((above for above in _upward(folder) if os.path.exists(os.path.join(above, ".git"))), None)
    if top is None:
        return Place(folder, "", in_git=False, start=folder)
    return Place(top, "" if folder == top else os.path.relpath(folder, top).replace(os.sep, "/") + "/", start=folder)


def place_or_folder(start: str) -> Place:
    """For commands that need no repository."""
    return find_place(start) if (here := exact_place(start)).in_git else here


def find_place(start: str) -> Place:
    """The nearest root at or above a folder; failing that, the top level."""
    here = exact_place(start)
    if here.in_git:
        places = [here._replace(root=root) for root in enclosing_roots(here.root)]
        return next((place for place in places if place.is_initialised or place.has_shelves), places[-1])
    # A copy of a repository of the original tool, which needs no git, can still be read.
    if here.has_shelves and not here.is_initialised:
        return here
    raise refusal("no-repository", here.top)
