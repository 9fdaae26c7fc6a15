"""Finds the packages whose files have changed since they were indexed."""

import os
import sqlite3
import time
from collections.abc import Collection
from typing import NamedTuple

from openharness.model.findings import Finding, finding
from openharness.model.layout import ACTIVE, ARCHIVE, INFO, Location
from openharness.repo.catalog import SETTLED_NS
from openharness.tasks.workspace import Workspace

INFO_NAMES = (INFO, "STATUS.yaml")  # The second is from the first generation of the original tool.


class Folder(NamedTuple):
    location: Location
    files: list[str]
    state: str | None  # None while a second edit could still hide behind the same times.
    key: int | None
    digest: str | None


def refresh(
    workspace: Workspace, database: sqlite3.Connection, active: Collection[str] | None
) -> tuple[dict[int, tuple[bool, str]], list[Finding]]:
    """Brings the archive and these active packages (or all) up to date, and returns their shelves and names by key."""
    rows = database.execute("SELECT archived, name, key, state, digest FROM folders")
    known = {(bool(archived), os.fsdecode(name)): rest for archived, name, *rest in rows}
    settled_before = time.time_ns() - SETTLED_NS
    current, changed, findings = {}, [], []
    for archived in (True, False):
        names, links = workspace.catalog.names(archived)
        findings += links
        shelf = f"{workspace.top}/{workspace.root}{ARCHIVE if archived else ACTIVE}"
        for name in names:
            if not archived and active is not None and name not in active:
                known.pop((archived, name), None)
                continue
            try:
                files, state = _look(f"{shelf}/{name}", settled_before)
            except FileNotFoundError:
                continue
            except OSError as error:
                folder = Location(workspace.root, archived, name).folder
                findings.append(finding("file-error", folder, cause=error.strerror))
                continue
            if INFO_NAMES[0] in files or INFO_NAMES[1] in files:
                key, old_state, digest = known.pop((archived, name), (None, None, None))
                if state and state == old_state:
                    current[key] = (archived, name)
                else:
                    changed.append(Folder(Location(workspace.root, archived, name), files, state, key, digest))
    if changed or known:
        from openharness.memory.indexing import update

        current |= update(workspace, database, changed, gone=[key for key, *_ in known.values()])
    return current, findings


def _look(folder: str, settled_before: int) -> tuple[list[str], str | None]:
    names, states, is_settled = [], [], True
    for entry in os.scandir(folder):
        name = entry.name
        if (name.lower().endswith(".md") and name[0] != ".") or name in INFO_NAMES:
            status = entry.stat(follow_symlinks=False)
            modified, touched = status.st_mtime_ns, status.st_ctime_ns
            is_settled = is_settled and modified < settled_before > touched
            names.append(name)
            states.append(f"{name!a} {modified} {touched} {status.st_size} {status.st_ino}")
    return names, "/".join(states) if is_settled else None
