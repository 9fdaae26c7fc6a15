"""From a commit to the tasks whose work it holds. Receipts name contents, never commits."""

import re

from openharness.memory.archive import Archive
from openharness.memory.lineage import PLAIN_LOG, UNCOMMITTED, Revision, blob
from openharness.memory.records import Touch
from openharness.memory.target import Target
from openharness.model.findings import Refusal
from openharness.model.layout import EVIDENCE, package_folder
from openharness.model.receipt import Entry
from openharness.model.text import MIB
from openharness.repo.git import split_paths
from openharness.tasks.workspace import Workspace

MAX_COMPARED = 16 * MIB


def authors(workspace: Workspace, archive: Archive, target: Target, touches: list[Touch], commit: str) -> set[int]:
    """The tasks whose work a commit holds: by the content that they recorded, or else by what came with it."""
    contents = {(revision.path, revision.after) for revision in target.revisions}
    landed = [touch for touch in touches if touch.after and (touch.path, blob(touch.after)) in contents]
    exact = [touch for touch in landed if commit in _commits_of(touch, target.revisions, landed)]
    # A squash or a rebase leaves some tasks' content in no commit.
    unplaced = [touch for touch in touches if not any(touch.record == other.record for other in landed)]
    if unplaced:
        message, folders = _described(workspace, commit)
        for touch in unplaced:
            record = archive.records[touch.record]
            names = "|".join(re.escape(name) for name in (record.id, record.source_id) if name)
            is_named = re.search(rf"(?i)(?<![\w-])(?:{names})(?![\w-]|\.\d)", message)
            if is_named or (touch.after and record.name in folders and record.outcome != "abandoned"):
                exact.append(touch)
    if len({touch.record for touch in exact}) > 1 and commit == target.commits[0]:
        exact = _having_written(workspace, target.text, exact, archive)
    return {touch.record for touch in exact}


def _commits_of(touch: Touch, revisions: tuple[Revision, ...], others: list[Touch]) -> list[str]:
    """From the commit with the task's final content back to its base, or to where another task ended."""
    stops = {blob(touch.before), None, *(blob(other.after) for other in others if other.record != touch.record)}
    changes = [revision for revision in revisions if revision.path == touch.path and revision.before != revision.after]
    ends = [at for at, revision in enumerate(changes) if revision.after == blob(touch.after)]
    if not ends or blob(touch.before) == blob(touch.after):
        return []
    # The same content may come twice, as after a revert.
    end = next((at for at in ends if changes[at].before == blob(touch.before)), ends[-1])
    commits, wanted = [], blob(touch.after)
    for revision in changes[end:]:
        if revision.after == wanted:
            commits.append(revision.commit)
            if (wanted := revision.before) in stops:
                break
    reached_its_base = not touch.before or (wanted is not None and wanted in stops)
    return commits if reached_its_base else commits[:1]


def _described(workspace: Workspace, commit: str) -> tuple[str, set[str]]:
    """A commit's message, and the packages whose evidence it brings."""
    if commit == UNCOMMITTED:
        message, paths = "", [*workspace.worktree.untracked, *workspace.worktree.tracked_changes]
    else:
        options = ("-z", "--name-only", "--format=", "-M", "--diff-filter=AM", "--no-relative", "--no-walk")
        paths = split_paths(workspace.git.run(*PLAIN_LOG, *options, commit, "--"))
        message = workspace.git.text(*PLAIN_LOG, "--no-walk", "--format=%B", commit, "--")
    places = (package_folder(path) for path in paths if path.endswith(f"/{EVIDENCE}"))
    return message, {place.rpartition("/")[2] for place in places if place}


def _having_written(workspace: Workspace, text: bytes, touches: list[Touch], archive: Archive) -> list[Touch]:
    """Of several tasks in one commit, the first whose version has the line, as far as git still has the versions."""
    versions = {touch: _lines(workspace, touch.after) for touch in touches}

    def order(touch: Touch) -> tuple[str, int]:
        # Within one second, the later task is the one that has come further from the base.
        return archive.records[touch.record].at, len(
            (versions[touch] or set()) ^ (_lines(workspace, touch.before) or set())
        )

    unknown = []
    for touch in sorted(touches, key=order):
        if (lines := versions[touch]) is None:
            unknown.append(touch)
        elif text in lines:
            return [*unknown, touch]
    return unknown or touches


def _lines(workspace: Workspace, entry: Entry) -> set[bytes] | None:
    try:
        content = workspace.objects.read(content_id, MAX_COMPARED) if (content_id := blob(entry)) else None
    except Refusal:
        return None  # No commit ever held this version.
    return None if content is None else set(map(bytes.strip, content.split(b"\n")))
