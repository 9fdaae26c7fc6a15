"""`memory import`: read a source, plan, and write each package whole."""

import os
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import NamedTuple

from openharness.memory.importing import adr, backlog, beads, kiro, openspec, openspec_specs, original, speckit
from openharness.memory.importing.package import package_files
from openharness.memory.importing.plan import WRITING, Planner, Step
from openharness.memory.importing.record import Record
from openharness.memory.importing.shelved import Shelved
from openharness.memory.importing.source import Source
from openharness.memory.importing.survey import skip_inner_projects
from openharness.model.findings import Finding, Refusal, finding, refusal
from openharness.model.layout import CONFIG, INFO
from openharness.model.text import listed
from openharness.repo import transaction
from openharness.repo.git import split_paths
from openharness.tasks.workspace import Workspace

_READERS = (backlog.find, openspec.find, openspec_specs.find, speckit.find, kiro.find, beads.find, adr.find)


class Imported(NamedTuple):
    steps: list[Step]
    findings: list[Finding]
    skipped: dict[str, str]  # Why, by path.


def _counted[Item](workspace: Workspace, label: str, items: Sequence[Item]) -> Iterator[Item]:
    for done, item in enumerate(items):
        workspace.watcher.counting(label, done, len(items))
        yield item


def import_records(workspace: Workspace, path: str, *, dry_run: bool = False) -> Imported:
    workspace.require_usable()
    if not dry_run and not workspace.place.is_initialised and not workspace.place.has_shelves:
        raise refusal("not-initialised", workspace.root + CONFIG)
    source = Source(path)
    try:
        records = _records(workspace, source)
        with nullcontext() if dry_run else transaction.locked(workspace.top, workspace.root):
            shelved = Shelved(workspace)
            for location in _counted(workspace, "packages looked at", shelved.locations()):
                shelved.add(location)
            # Another checkout of this repository holds packages that are here already.
            records = [record for record in records if (record.source_id, record.origin) not in shelved.packages]
            steps = list(Planner(shelved, source).steps(records))
            taken = _counted(workspace, "records imported", steps)
            done = [step for step in taken if _take(workspace, source, step, dry_run)]
    finally:
        workspace.watcher.idle()
    if not dry_run:
        source.findings += _ignored(workspace, done)
    imported = {id(step.record) for step in done}
    for record in (record for record in records if id(record) not in imported):
        source.skip(record.path, f"no package could be written for {record.source_id}")
    return Imported(done, list(dict.fromkeys(source.findings)), dict(sorted(source.skipped.items())))


def _records(workspace: Workspace, source: Source) -> list[Record]:
    is_here = os.path.samefile(source.top, workspace.absolute(workspace.root))
    found = [read for reader in _READERS for read in reader(source)]
    found += original.find(source, is_here)
    skip_inner_projects(source)
    if not found:
        code = "import-already-here" if is_here and any(Shelved(workspace).locations()) else "import-nothing-found"
        source.warn(code, "")
    records: list[Record] = []
    first: dict[tuple[str, str], Record] = {}
    for read in _counted(workspace, "records read", found):
        try:
            record = read()
        except Refusal as refused:
            source.fail(refused)
            continue
        if record is None:
            continue
        records.append(record)
        if (other := first.setdefault((record.tool, record.source_id.lower()), record)) is not record:
            source.warn("import-id-repeated", record.path, id=record.source_id, other=source.shown(other.path))
    records = adr.with_superseded_dropped(records)
    tasks = {record.key: record.source_id for record in records if record.tool == backlog.TOOL}
    return [backlog.with_present_ids(record, tasks) if record.tool == backlog.TOOL else record for record in records]


def _ignored(workspace: Workspace, steps: list[Step]) -> list[Finding]:
    """A rule such as `source/` or `*.png` would keep part of a package out of the commit, unnoticed."""
    if not (written := {step.location for step in steps if step.action in WRITING}):
        return []
    shelves = workspace.layout.shelves
    ignored = split_paths(workspace.git.run("ls-files", "-z", "-o", "-i", "--exclude-standard", "--", *shelves))
    ours = [path for path in ignored if workspace.layout.locate(path) in written]
    return [finding("import-ignored", ours[0], files=listed(ours, 3))] if ours else []


def _take(workspace: Workspace, source: Source, step: Step, dry_run: bool) -> bool:
    if step.action == "kept":
        source.warn("import-diverged", step.record.path, folder=step.location.folder)
    elif step.action in WRITING:
        try:
            files, info = package_files(step, source)
            if not dry_run:
                replaced = step.earlier.location if step.earlier and step.action == "updated" else None
                transaction.put_folder(workspace.top, step.location, files, replaced)
                # The next command finds this file already parsed.
                workspace.memo.recall(INFO, files[INFO], lambda: info.parsed)
        except Refusal as refused:
            source.findings += refused.findings
            return False
        except OSError as error:
            source.findings.append(finding("file-error", step.location.folder, cause=error.strerror))
            return False
    return True
