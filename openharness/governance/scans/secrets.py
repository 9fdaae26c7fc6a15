"""`scan secrets` and `scan allow`: what should not be published."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from openharness.governance.scans import tree
from openharness.governance.scans.private_data import export_kind, home_paths
from openharness.model.findings import Finding, Refusal, finding, refusal
from openharness.model.layout import locate
from openharness.model.text import encode_like, one_line
from openharness.repo.files import local_folder, read_file, require_no_link, write_file
from openharness.repo.git import split_paths
from openharness.repo.snapshots import blob_of, index_changes
from openharness.repo.transaction import locked
from openharness.tasks.guards import masked
from openharness.tasks.leaks import (
    FALSE_ALARMS,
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
            raise tree.Unreadable("it is larger than 16 MiB")
        return content

    staged = {path: entry for path, (_, entry) in index_changes(workspace.head).items() if entry}
    sources = [(path, partial(read, entry)) for path, entry in staged.items() if not entry.startswith("160")]
    return _scan(workspace, sources, lambda path: read(staged[path]) if path in staged else workspace.head.read(path))


def _files(workspace: Workspace, path: str) -> Iterable[str]:
    """What git would commit of a folder. One that git ignores, or does not know, is read whole."""
    if not os.path.exists(path):
        raise refusal("file-error", tree.shown(path, workspace.top), cause="there is no such file or folder")
    if workspace.place.in_git and os.path.isdir(path) and f"{path}{os.sep}".startswith(workspace.top + os.sep):
        listing = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", f":(literal){path}")
        if known := sorted(map(workspace.absolute, split_paths(workspace.git.run(*listing)))):
            return [file for file in known if os.path.islink(file) or os.path.isfile(file)]
    return tree.walk(path)


def _alarms(path: str, content: bytes) -> Iterator[tuple[str, Alarm]]:
    if kind := export_kind(path, content):
        yield "raw-export", Alarm(kind, 1, fingerprint(path))
    if not tree.is_binary(content) or locate(path):
        text = searchable(content)
        yield from (("secret-found", alarm) for alarm in credential_alarms(text))
        yield from (("local-path", alarm) for alarm in alarms_at(text, home_paths(text)))


def _list_for(workspace: Workspace, path: str) -> str:
    return (location.root if (location := locate(path)) and not os.path.isabs(path) else workspace.root) + FALSE_ALARMS


def _scan(
    workspace: Workspace, sources: Sequence[Source], read_list: Callable[[str], bytes | Finding | None]
) -> Scanned:
    listed = cache(lambda path: false_alarms(read_list(path)))
    findings, allowed = [], 0
    for done, (path, read) in enumerate(sources):
        workspace.watcher.counting("files", done, len(sources))
        try:
            alarms = list(_alarms(path, read()))
        except tree.Unreadable as cause:
            findings.append(finding("not-scanned", path, cause=cause))
            continue
        for code, alarm in alarms:
            if alarm.fingerprint in listed(_list_for(workspace, path)):
                allowed += 1
            else:
                findings.append(finding(code, path, alarm.line, kind=alarm.kind, number=alarm.line))
    workspace.watcher.idle()
    return Scanned(len(sources), allowed, list(dict.fromkeys(findings)))


def allow(workspace: Workspace, file: str, line: int | None, reason: str) -> tuple[str, int]:
    """Records the alarms of one line, or of the whole file, as false. Returns the list's path and their number."""
    path = tree.shown(file, workspace.top)
    try:
        alarms = {alarm.fingerprint: alarm for _, alarm in _alarms(path, tree.read(file)) if line in (None, alarm.line)}
    except tree.Unreadable as cause:
        raise refusal("file-error", path, cause=cause) from None
    if not alarms:
        raise refusal("alarm-unknown", path, line)
    require_no_link(workspace.top, listing := _list_for(workspace, path))
    reason = masked(workspace, one_line(reason))
    with locked(workspace.top, workspace.root):
        if isinstance(earlier := read_file(workspace.top, listing) or b"", Finding):
            raise Refusal([earlier])
        known, name = false_alarms(earlier), one_line(path.rpartition("/")[2])
        text = "".join(f"{key} {alarm.kind} in {name}: {reason}\n" for key, alarm in alarms.items() if key not in known)
        text = "\n" * (earlier[-1:] not in b"\n") + text
        os.makedirs(os.path.dirname(location := workspace.absolute(listing)), exist_ok=True)
        content = earlier + encode_like(text, b"\r\n" if b"\r\n" in earlier else None)
        write_file(location, content, local_folder(workspace.top, workspace.root))
    return listing, len(alarms)
