"""Reads from git and the disk what the questions need to know of a change."""

import os
import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path, PurePosixPath

from openharness.model.checks import Check
from openharness.model.layout import DEPENDENCY_FOLDERS, is_bookkeeping
from openharness.model.receipt import Entry, Receipt, own_changes
from openharness.model.snapshot import Difference
from openharness.model.source_files import is_code
from openharness.proof.inquiry import Unrecorded
from openharness.proof.work import MAX_FILES_PARSED, ChangedFile, Work, needs_reading
from openharness.repo.copying import ignored_entries
from openharness.repo.git import Git
from openharness.repo.snapshots import Commit
from openharness.repo.versions import Stored, file_by_file, git_of, uncommitted_in_submodules
from openharness.repo.virtualenvs import is_virtualenv

MAX_IGNORED_SEARCHED = 200  # An ignored folder with more files than this is no one's handwork.
_MADE_BY_TOOLS = re.compile(
    rf"(?:^|/)(?:{'|'.join(DEPENDENCY_FOLDERS)}|dist|build|out|bin|obj|coverage|htmlcov|\.[^/]+|[^/]+\.(?:egg|dist)-info)/"
    r"|(?:^|/)\.[^/]*$|\.(?:env|lock|log|pyc|so|pyd|dylib|dll|o|a|class|jar|node|wasm|mo|map|tsbuildinfo)$|lock\.\w+$"
)
_GENERATED = re.compile(rb"(?i)generated|do not edit")
_INSTALLS = re.compile(r"\b(?:install|ci|sync|download|fetch|update|restore|venv|corepack)\b")


def earlier_tasks_work(
    pairs: Difference, others: Iterable[Receipt], own: Collection[str], has_blob: Callable[[Entry], bool]
) -> dict[str, tuple[Entry, Entry]]:
    """Returns a task's changes. In a file that another task edited first, that one's work stays, if git has it."""
    in_order = sorted(others, key=lambda receipt: receipt["run"]["at"])
    theirs = {path: after for receipt in in_order for path, (_before, after) in own_changes(receipt).items()}
    changes = {}
    for path, (before, after) in pairs.items():
        is_last = path in own and theirs.get(path, after) != after
        changes[path] = (theirs[path] if is_last and has_blob(theirs[path]) else before, after)
    return changes


def changed_files(head: Commit, changes: Difference, read: Callable[[str], bytes | None]) -> list[ChangedFile]:
    """`read` gives a file as it is with the change."""
    files, room = [], MAX_FILES_PARSED
    for path, (before, after) in sorted(file_by_file(head.git, changes).items()):
        file = ChangedFile(path, before, after is not None)
        is_plain = all(each.entry.startswith("100") for each in (before, after) if each)
        if room and is_plain and needs_reading(path):
            room -= 1
            file = file._replace(old=before and _content(head, before), new=after and read(path))
        files.append(file)
    return files


def _content(head: Commit, stored: Stored) -> bytes | None:
    if not stored.repository:
        return head.blob(stored.entry)
    return git_of(head.git, stored.repository).run("cat-file", "blob", stored.entry.partition(" ")[2])


def unrecorded_files(git: Git, untracked: Iterable[str]) -> dict[str, Unrecorded]:
    """Returns the untracked files that the task does not count, and what submodules have not committed."""
    loose = (path for path in untracked if not _MADE_BY_TOOLS.search(path) and os.path.isfile(f"{git.top}/{path}"))
    files = dict.fromkeys(loose, Unrecorded("untracked", None))
    return files | {path: Unrecorded("submodule", stored) for path, stored in uncommitted_in_submodules(git).items()}


def ignored_handwork(git: Git, work: Work, started_at: float) -> dict[str, Unrecorded]:
    """Returns the ignored files that look written by hand for this task: saved since it began, or newly named by it."""
    added = " ".join(
        change.new.text.split("\n")[line - 1] for change in work.syntax.values() for line in change.added_lines
    )
    words = set(re.findall(r"\w+", added))
    handwork = {}
    for path in (path for entry in ignored_entries(git) for path in _files_in(git.top, entry)):
        file = Path(git.top, path)
        is_named = is_code(path) and PurePosixPath(path).stem in words
        if not is_bookkeeping(path) and file.is_file() and (is_named or file.stat().st_mtime >= started_at):
            with file.open("rb") as content:
                if not _GENERATED.search(content.read(400)):
                    handwork[path] = Unrecorded("ignored", None)
    return handwork


def _files_in(top: str, entry: str) -> list[str]:
    if _MADE_BY_TOOLS.search(entry) or is_virtualenv(f"{top}/{entry}"):
        return []
    if not entry.endswith("/"):
        return [entry]
    paths = []
    for folder, _folders, names in os.walk(f"{top}/{entry}"):
        paths += [Path(folder, name).relative_to(top).as_posix() for name in names]
        if len(paths) > MAX_IGNORED_SEARCHED:
            return []
    return [path for path in paths if not _MADE_BY_TOOLS.search(path)]


def builds_something(setup: Iterable[Check]) -> bool:
    """Whether `setup` does more than install."""
    steps = (step for check in setup for step in re.split(r"&&|[;\n]", check["command"]))
    return any(step.strip() and not _INSTALLS.search(step) for step in steps)
