"""`scan secrets`: what should not be published."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import IO, NamedTuple, cast

from openharness.governance.scans import tree
from openharness.governance.scans.private_data import export_kind, home_paths
from openharness.model.findings import Finding, finding, refusal
from openharness.model.layout import package_folder
from openharness.model.text import MIB
from openharness.repo.files import read_file
from openharness.repo.git import split_paths
from openharness.repo.root import locate_on_disk
from openharness.repo.snapshots import blob_of, index_changes
from openharness.tasks.leaks import (
    Alarm,
    alarms_at,
    credential_alarms,
    false_alarms,
    fingerprint,
    searchable,
)
from openharness.tasks.workspace import Workspace

Source = tuple[str, Callable[[], bytes]]  # A file as messages name it, and how to read it.


class Scanned(NamedTuple):
    files: int
    allowed: int
    findings: list[Finding]


def scan_files(workspace: Workspace, paths: Iterable[str]) -> Scanned:
    files = dict.fromkeys(file for path in paths for file in _files(workspace, path))
    sources = [(tree.shown(file, workspace.top), partial(tree.read, file)) for file in files]
    return _scan(workspace, sources, partial(read_file, workspace.top))


def scan_staged(workspace: Workspace) -> Scanned:
    def read(entry: str) -> bytes:
        if (content := blob_of(workspace.objects, entry)) is None:
            with workspace.git.start("cat-file", "blob", entry.split()[1]) as git:
                raise tree.Unreadable("it is larger than 16 MiB", cast(IO[bytes], git.stdout).read(MIB))
        return content

    staged = {path: entry for path, (_, entry) in index_changes(workspace.head).items() if entry}
    sources = [(path, partial(read, entry)) for path, entry in staged.items() if not entry.startswith("160")]
    return _scan(workspace, sources, lambda path: read(staged[path]) if path in staged else workspace.head.read(path))


def _files(workspace: Workspace, path: str) -> Iterable[str]:
    """What git would commit of a folder. One that git ignores, or that is another repository, is read whole."""
    if not os.path.exists(path):
        raise refusal("file-error", tree.shown(path, workspace.top), cause="there is no such file or folder")
    if workspace.place.in_git and os.path.isdir(path) and f"{path}{os.sep}".startswith(workspace.top + os.sep):
        listing = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", f":(literal){path}")
        known = sorted(map(workspace.absolute, split_paths(workspace.git.run(*listing))))
        if files := [file for file in known if os.path.islink(file) or os.path.isfile(file)]:
            return files
    return tree.walk(path)


def alarms_in(path: str, read: Callable[[], bytes]) -> tuple[list[tuple[str, Alarm]], str | None]:
    """Each alarm with its code, and why the file could not be read. Of a large one, the start tells an export."""
    try:
        content, unread = read(), None
    except tree.Unreadable as cause:
        content, unread = cause.start, str(cause)
    alarms = [("raw-export", Alarm(kind, 1, fingerprint(path)))] if (kind := export_kind(path, content)) else []
    if not unread and (not tree.is_binary(content) or package_folder(path)):
        text = searchable(content)
        alarms += [("secret-found", alarm) for alarm in credential_alarms(text)]
        alarms += [("local-path", alarm) for alarm in alarms_at(text, home_paths(text))]
    return alarms, unread


def list_for(workspace: Workspace, path: str) -> str:
    """The list of false alarms that covers a file."""
    location = None if os.path.isabs(path) else locate_on_disk(workspace.top, path)
    return (location.layout if location else workspace.layout).false_alarms


def _scan(
    workspace: Workspace, sources: Sequence[Source], read_list: Callable[[str], bytes | Finding | None]
) -> Scanned:
    called_false = cache(lambda path: false_alarms(read_list(path)))
    findings, allowed = [], 0
    for done, (path, read) in enumerate(sources):
        workspace.watcher.counting("files", done, len(sources))
        alarms, unread = alarms_in(path, read)
        findings += [finding("not-scanned", path, cause=unread)] if unread else []
        for code, alarm in alarms:
            if alarm.fingerprint in called_false(list_for(workspace, path)):
                allowed += 1
            else:
                findings.append(finding(code, path, alarm.line, kind=alarm.kind, number=alarm.line))
    workspace.watcher.idle()
    return Scanned(len(sources), allowed, list(dict.fromkeys(findings)))
