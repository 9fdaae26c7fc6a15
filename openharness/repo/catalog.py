"""The packages of one root on disk: listed from the cache, and loaded in full when needed."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from openharness.model.findings import Finding, Refusal, finding, refusal
from openharness.model.layout import INFO, PACKAGE_FILES, Layout, Location
from openharness.model.memo import Memo
from openharness.repo.files import read_file, require_no_link
from openharness.repo.signs import is_settled, settled_time, signs_of
from openharness.repo.sparse import sparse_findings

if TYPE_CHECKING:
    from openharness.model.info import Info
    from openharness.model.package import Files, Package


class Summary(NamedTuple):
    name: str
    archived: bool
    id: str
    title: str
    status: str
    summary: str
    owner: str
    task_type: str
    outcome: str | None
    run: str | None  # The result of the latest run.
    verified: bool
    imported: bool
    supersedes: Sequence[str]
    done: bool
    fields: dict[str, Any]
    source_id: str | None  # Of an imported record.
    parent: str | None
    has_parts: bool
    is_existing: bool

    @property
    def label(self) -> str:
        """The state as people read it: an archive that is no success never looks like one."""
        return self.outcome or ("imported" if self.imported else self.status)


def summarise(location: Location, info: Info) -> Summary:
    progress = info.progress
    return Summary(
        location.name, location.archived, info.id, info.title, info.state, info.text("summary"), info.text("owner"),
        progress.task_type, progress.outcome, progress.result, progress.is_verified,
        progress.is_imported, info.supersedes, info.is_done, info.fields,
        info.source_id, progress.parent, info.has_parts, progress.is_existing,
    )  # fmt: skip


def _signs(folder: str, files: Sequence[str]) -> tuple[tuple[int, ...], ...]:
    """Only the first file has to be there."""
    signs: list[tuple[int, ...]] = [signs_of(os.lstat(f"{folder}/{files[0]}"))]
    for name in files[1:]:
        try:
            signs.append(signs_of(os.lstat(f"{folder}/{name}")))
        except FileNotFoundError:
            signs.append(())
    return tuple(signs)


class Catalog:
    def __init__(self, top: str, layout: Layout, memo: Memo) -> None:
        self.top, self.layout, self.memo = top, layout, memo
        self._by_name: dict[str, Summary] | None = None

    def names(self, archived: bool) -> tuple[list[str], list[Finding]]:
        """The folders on a shelf, and a finding for each link that stands in for one, or for packages elsewhere."""
        require_no_link(self.top, shelf := self.layout.shelf(archived))
        findings = list(self.left_out) if not archived else []
        if (usual := Layout(self.layout.root).shelf(archived)) != shelf and self._has_folders(usual):
            findings.append(finding("packages-elsewhere", usual, None, **self.layout.words))
        try:
            entries = list(os.scandir(f"{self.top}/{shelf}"))
        except FileNotFoundError:
            return [], findings
        findings += [
            finding("not-a-file", f"{shelf}/{entry.name}") for entry in entries if entry.is_symlink() and entry.is_dir()
        ]
        return sorted(entry.name for entry in entries if entry.is_dir(follow_symlinks=False)), findings

    @cached_property
    def left_out(self) -> list[Finding]:
        return sparse_findings(self.top, self.layout)

    @property
    def has_archives(self) -> bool:
        return self._has_folders(self.layout.shelf(True))

    def _has_folders(self, shelf: str) -> bool:
        with suppress(OSError), os.scandir(f"{self.top}/{shelf}") as entries:
            return any(entry.is_dir() for entry in entries)
        return False

    def files(self, location: Location, names: tuple[str, ...] = PACKAGE_FILES) -> Files:
        folder = location.folder
        return {name: content for name in names if (content := read_file(self.top, f"{folder}/{name}")) is not None}

    def load(self, location: Location) -> Package:
        from openharness.model.package import Package

        require_no_link(self.top, location.folder)
        if INFO not in (files := self.files(location)):
            raise refusal("file-error", location.path(INFO), cause="another command has just moved it")
        return Package(location, files, self.memo)

    def load_readable(self, location: Location) -> Package | None:
        try:
            return self.load(location)
        except Refusal:
            return None

    def summaries(self, archived: bool, *, for_memory: bool = False) -> tuple[list[Summary], list[Finding]]:
        """One `stat` for each package that has not changed. A broken package hides no other.

        `for_memory`, a package that is plainly unverified and replaces no other may be left out unparsed.
        """
        rows, findings = self.derived(
            "shelf",
            archived,
            (INFO,),
            lambda location: self._summary(location, for_memory),
            retries_none=not for_memory,
        )
        return list(map(Summary._make, rows)), findings

    def derived[T](
        self, kind: str, archived: bool, files: Sequence[str], work_out: Callable[[Location], T | None], *,
        retries_none: bool = False,
    ) -> tuple[list[T], list[Finding]]:  # fmt: skip
        """Returns what `work_out` makes of each package, from the cache while `stat` says the same of these files."""
        names, findings = self.names(archived)
        shelf = f"{self.top}/{self.layout.shelf(archived)}"
        key = f"{kind} {self.layout.folder} {archived}"
        known: dict[str, list[Any]] = self.memo.get(key) or {}
        settled_before = settled_time()
        rows, values = {}, []
        for name in names:
            try:
                signs = _signs(f"{shelf}/{name}", files)
                row = known.get(name)
                if not row or row[0] != hash(signs) or (retries_none and row[1] is None):
                    row = [hash(signs), work_out(self.layout.location(archived, name))]
                    is_reusable = all(is_settled(each, settled_before) for each in signs if each)
                else:
                    is_reusable = True
            except FileNotFoundError:
                continue
            except OSError as error:
                path = self.layout.location(archived, name).path(INFO)
                findings.append(finding("file-error", path, cause=error.strerror))
            except Refusal as refused:
                findings += refused.findings
            else:
                if row[1] is not None:
                    values.append(row[1])
                if is_reusable:
                    rows[name] = row
        if rows != known:
            self.memo.put(key, rows)
        return values, findings

    def every_task(self) -> list[Summary]:
        return [*self.summaries(True)[0], *self.summaries(False)[0]]

    def named(self, name: str) -> Summary | None:
        """The task with this id, or else this name, as the shelves were when first asked."""
        from openharness.model.names import comparable

        if self._by_name is None:
            tasks = self.every_task()
            self._by_name = {comparable(task.name): task for task in tasks} | {
                comparable(task.id): task for task in tasks
            }
        return self._by_name.get(comparable(name))

    def _summary(self, location: Location, for_memory: bool) -> Summary | None:
        files = self.files(location, (INFO,))
        if (
            for_memory
            and isinstance(text := files.get(INFO), bytes)
            and b"verified" not in text
            and b"supersedes" not in text
        ):
            return None
        from openharness.model.package import Package

        return summarise(location, Package(location, files, self.memo).info)
