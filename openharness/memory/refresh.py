"""Finds the packages whose files have changed since they were indexed."""

import os
import sqlite3
import sys
from collections.abc import Callable, Collection
from typing import NamedTuple

from openharness.model.findings import Finding, finding
from openharness.model.layout import INFO, Location
from openharness.repo.signs import is_settled, settled_time, signs_of
from openharness.tasks.workspace import Workspace

INFO_NAMES = (INFO, "STATUS.yaml")  # The second is from the first generation of the original tool.
BACKLOG = 40  # Up to this many new packages are parsed about as quickly as they are skimmed.


class Folder(NamedTuple):
    location: Location
    files: list[str]
    state: int | None  # None while a second edit could still hide behind the same times.
    key: int | None
    digest: str | None


Skim = Callable[[list[Folder]], list[Folder]]  # Of packages never indexed, those that a question needs.


def refresh(
    workspace: Workspace, database: sqlite3.Connection, active: Collection[str] | None, skim: Skim | None
) -> tuple[dict[int, tuple[bool, str]], list[Finding]]:
    """Brings the archive and these active packages (or all) up to date, and returns their shelves and names by key."""
    rows = database.execute("SELECT archived, name, key, files, state, digest FROM folders")
    known = {(bool(row[0]), os.fsdecode(row[1])): row[2:] for row in rows}
    settled_before = settled_time()
    current, changed, findings, gone = {}, [], [], []
    for archived in (True, False):
        names, links = workspace.catalog.names(archived)
        findings += links
        shelf = f"{workspace.top}/{workspace.layout.shelf(archived)}"
        for name in names:
            key, listed, old_state, digest = known.pop((archived, name), (None, b"", None, None))
            if not archived and active is not None and name not in active:
                continue
            if old_state is not None and _is_unchanged(f"{shelf}/{name}", os.fsdecode(listed).split("/"), old_state):
                current[key] = (archived, name)
                continue
            location, files, state = workspace.layout.location(archived, name), list[str](), None
            try:
                files, state = _look(f"{shelf}/{name}", settled_before)
            except FileNotFoundError:
                pass  # Another command has just moved it.
            except OSError as error:
                findings.append(finding("file-error", location.folder, cause=error.strerror))
            if any(file in files for file in INFO_NAMES):
                changed.append(Folder(location, files, state, key, digest))
            elif key is not None:
                gone.append(key)
    gone += [row[0] for row in known.values()]
    if skim and len(new := [folder for folder in changed if folder.key is None]) > BACKLOG:
        changed = [folder for folder in changed if folder.key is not None] + skim(new)
    if changed or gone:
        from openharness.memory.indexing import update

        current |= update(workspace, database, changed, gone)
    return current, findings


def _is_unchanged(folder: str, files: list[str], state: int) -> bool:
    """A folder's own times tell whether a file was added, which saves listing it. On Windows they may not."""
    try:
        if sys.platform == "win32" and _files(folder) != files:
            return False
        return hash(tuple([signs_of(os.lstat(f"{folder}/{name}")) for name in ("", *files)])) == state
    except OSError:
        return False


def _files(folder: str) -> list[str]:
    names = os.listdir(folder)
    return sorted(name for name in names if name in INFO_NAMES or (name.lower().endswith(".md") and name[0] != "."))


def _look(folder: str, settled_before: int) -> tuple[list[str], int | None]:
    signs = [signs_of(os.lstat(f"{folder}/"))]
    files = _files(folder)
    signs += [signs_of(os.lstat(f"{folder}/{name}")) for name in files]
    return files, hash(tuple(signs)) if all(is_settled(each, settled_before) for each in signs) else None
