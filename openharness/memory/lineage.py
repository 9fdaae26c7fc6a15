"""What git knows of one file's past, and of one line's. The git program reads every kind of repository."""

import os
import re
from typing import NamedTuple

from openharness.model.receipt import Entry
from openharness.repo.git import Git, split_paths

# Whatever the user's config says about logs and diffs.
PLAIN_LOG = (
    "-c",
    "log.showRoot=true",
    "-c",
    "log.follow=false",
    "log",
    "--no-show-signature",
    "--no-notes",
    "--no-color",
)
_DIFF = ("--no-ext-diff", "--no-textconv", "--no-color", "--no-relative", "-M")
UNCOMMITTED = ""


class Revision(NamedTuple):
    commit: str
    path: str
    before: str | None  # Content ids.
    after: str | None


def blob(entry: Entry) -> str | None:
    return entry and entry.partition(" ")[2]


def literal(path: str) -> str:
    return f":(top,literal){path}"


def file_revisions(git: Git, path: str, committed_path: str, present: Entry) -> list[Revision]:
    """Each version of a file, newest first, under whatever name it had."""
    if not git.head:
        return [Revision(UNCOMMITTED, path, None, blob(present))]
    options = ("--follow", "--raw", "-z", "--no-abbrev", "--format=%H", *_DIFF)
    fields = iter(split_paths(git.run(*PLAIN_LOG, *options, "HEAD", "--", literal(committed_path))))
    revisions, commit = [], ""
    for field in map(str.strip, fields):
        if not field.startswith(":"):
            commit = field
            continue
        *_, before, after, status = field.split()
        names = [next(fields) for _ in range(2 if status[0] in "RC" else 1)]
        is_new = status[0] in "AC"
        revisions.append(Revision(commit, names[-1], None if is_new else before, None if status == "D" else after))
        if status[0] == "C":
            break  # Git would go on with the file that this one resembles.
        if status[0] == "R":
            revisions.append(Revision(commit, names[0], before, before))
    latest = revisions[0].after if revisions else None
    return [Revision(UNCOMMITTED, path, latest, blob(present)), *revisions] if blob(present) != latest else revisions


def line_commits(git: Git, path: str, committed_path: str | None, line: int) -> list[str]:
    """The commits that changed a line of the working tree, newest first."""
    if committed_path is None:
        return [UNCOMMITTED]
    sides = (f"HEAD:{committed_path}", "--", path) if path != committed_path else ("HEAD", "--", literal(path))
    patch = git.run("diff", "-U0", "--inter-hunk-context=0", "--text", *_DIFF, *sides)
    first = last = line
    commits = []
    for numbers in re.findall(rb"(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", patch):
        old, removed, new, added = (int(number or 1) for number in numbers)
        if new <= line < new + added:
            commits, first, last = [UNCOMMITTED], old, old + removed - 1
            if removed == added:
                first = last = old + line - new
            break
        if new + max(added, 1) <= line:
            first = last = first + removed - added
    if first > last:
        return commits
    log = git.run(*PLAIN_LOG, f"-L{first},{last}:{committed_path}", "--format=%H", "--no-patch", *_DIFF, "HEAD")
    return commits + re.findall(r"(?m)^[0-9a-f]{40,64}$", os.fsdecode(log))
