"""Puts other versions of files into the working tree, as git would check them out. The index is left alone."""

import os
import tempfile
from collections.abc import Mapping
from contextlib import suppress

from openharness.model.receipt import Entry
from openharness.repo.git import Git, join_paths, split_paths


def put(git: Git, entries: Mapping[str, Entry]) -> None:
    for path in (path for path, entry in entries.items() if entry is None):
        remove(git.top, path)
    if records := [f"{entry}\t{path}" for path, entry in entries.items() if entry]:
        with tempfile.TemporaryDirectory(prefix="openharness-") as folder:
            index = os.path.join(folder, "index")
            git.run("update-index", "-z", "--index-info", feed=join_paths(records), index=index)
            git.run("checkout-index", "--force", "--all", index=index)


def remove(top: str, path: str) -> None:
    """Removes a file, and the folders that it leaves empty."""
    location = os.path.join(top, path)
    if os.path.islink(location) or os.path.isfile(location):
        os.remove(location)
    with suppress(OSError):
        os.removedirs(os.path.dirname(location))


def ignored(git: Git) -> set[str]:
    """Ignored files, with a wholly ignored folder as one entry that ends in a slash."""
    status = git.run("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignored=matching")
    return {record[3:] for record in split_paths(status) if record.startswith("!! ")}
