"""What `memory why` is asked about: a file, a folder or a line."""

import os
import re
from typing import NamedTuple

from openharness.memory.lineage import Revision, file_revisions, line_commits
from openharness.memory.paths import repository_path
from openharness.memory.renames import staged_renames
from openharness.model.findings import Finding, Refusal, as_warning, finding, refusal
from openharness.tasks.workspace import Workspace


class Target(NamedTuple):
    """A file, a folder or a line, with what git knows of it."""

    path: str
    line: int | None = None
    text: bytes = b""
    revisions: tuple[Revision, ...] = ()
    commits: tuple[str, ...] = ()  # Those that changed the line.
    gaps: tuple[Finding, ...] = ()  # What git could not tell of it.

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else self.path or "the repository"


def find_target(workspace: Workspace, typed: str) -> Target:
    path, line = repository_path(workspace, typed), None
    # Editors and compilers add a column.
    if not os.path.lexists(workspace.absolute(path)) and (
        found := re.fullmatch(r"(.+?)[:：](\d{1,9})(?::\d*)?", typed)
    ):
        path, line = repository_path(workspace, found[1]), int(found[2])
    place = workspace.absolute(path)
    if line is None and (os.path.isdir(place) or not workspace.place.in_git):
        return Target(path)
    text = b"" if line is None else _line_of(place, path, line)
    committed = path if workspace.head.entry(path) else {new: old for old, new in staged_renames(workspace)}.get(path)
    is_a_file = os.path.isfile(place) and not os.path.islink(place)
    present = f"100644 {workspace.git.text('hash-object', '--', path)}" if is_a_file else None
    revisions = file_revisions(workspace.git, path, committed or path, present)
    commits = line_commits(workspace.git, path, committed, line) if line else []
    return _as_far_as_known(workspace, Target(path, line, text, tuple(revisions), tuple(commits)))


def _as_far_as_known(workspace: Workspace, target: Target) -> Target:
    """The commit at which a shallow clone ends seems to have written every line."""
    edge = workspace.git.shallow_commits if target.commits else set()
    if edge.isdisjoint(target.commits):
        return target
    gap = finding("clone-shallow", name=f"the earlier history of {target}")
    if not (known := tuple(commit for commit in target.commits if commit not in edge)):
        raise Refusal([gap])
    return target._replace(commits=known, gaps=(as_warning(gap),))


def _line_of(place: str, path: str, line: int) -> bytes:
    if not os.path.isfile(place):
        raise refusal("line-unknown", path, line, cause="there is no such file")
    count = 0
    with open(place, "rb") as file:
        for count, text in enumerate(file, 1):
            if count == line:
                return text.strip()
    raise refusal("line-unknown", path, line or None, cause=f"its lines are 1 to {count}" if count else "it is empty")
