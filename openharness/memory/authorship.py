"""From a commit to the tasks whose work it holds. Receipts name contents, never commits."""

import re

from openharness.memory.archive import Archive
from openharness.memory.lineage import PLAIN_LOG, UNCOMMITTED, Revision, blob
from openharness.memory.records import Touch
from openharness.memory.target import Target
from openharness.model.layout import EVIDENCE, locate
from openharness.model.text import MIB
from openharness.repo.git import split_paths
from openharness.tasks.workspace import Workspace

MAX_COMPARED = 16 * MIB


def authors(workspace: Workspace, archive: Archive, target: Target, touches: list[Touch], commit: str) -> set[int]:
    """The tasks whose work a commit holds: by the content that they recorded, or else by what came with it."""
    contents = {revision.after for revision in target.revisions}
    landed = [touch for touch in touches if touch.after and blob(touch.after) in contents]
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
    changes = [revision for revision in revisions if revision.before != revision.after]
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
    if not touch.before and len(commits) > 1 and changes[end].path != revisions[-1].path:
        # The task renamed the file: what was done under the old name is not its work.
        return [each.commit for each in changes if each.commit in commits and each.path == touch.path]
    reached_its_base = wanted in stops and (wanted is not None or not touch.before)
    return commits if reached_its_base else commits[:1]


def _described(workspace: Workspace, commit: str) -> tuple[str, set[str]]:
    """A commit's message, and the packages whose evidence it brings."""
    if commit == UNCOMMITTED:
        message, paths = "", [*workspace.worktree.untracked, *workspace.worktree.tracked_changes]
    else:
        options = ("-1", "-z", "--format=%B", "--name-only", "-M", "--diff-filter=AM", "--no-relative")
        message, *paths = split_paths(workspace.git.run(*PLAIN_LOG, *options, "--no-walk", commit, "--")) or [""]
        message = message if paths else workspace.git.text(*PLAIN_LOG, "-1", "--format=%B", commit, "--")
    places = (locate(path.strip()) for path in paths if path.endswith(f"/{EVIDENCE}"))
    return message, {place.name for place in places if place}


def _having_written(workspace: Workspace, text: bytes, touches: list[Touch], archive: Archive) -> list[Touch]:
    """Of several tasks in one commit, the first whose version has the line, as far as git still has the versions."""
    unknown = []
    for touch in sorted(touches, key=lambda touch: archive.records[touch.record].at):
        content = workspace.objects.read(after, MAX_COMPARED) if (after := _stored(workspace, touch)) else None
        if content is None:
            unknown.append(touch)
        elif text in map(bytes.strip, content.split(b"\n")):
            return [*unknown, touch]
    return unknown or touches


def _stored(workspace: Workspace, touch: Touch) -> str | None:
    after = blob(touch.after)
    return after and workspace.git.answer("rev-parse", "--quiet", "--verify", "--end-of-options", f"{after}^{{blob}}")
