"""The folder that is imported from. It is only read, and never through a link."""

import os
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from openharness.memory.importing.dates import day_meant
from openharness.memory.importing.fields import read_fields
from openharness.memory.importing.passages import Outline, outline
from openharness.memory.importing.record import Record, content_digest, digest_of, text_of
from openharness.model.escaping import as_fence
from openharness.model.findings import Finding, Refusal, as_warning, finding, refusal
from openharness.model.front_matter import split_front_matter
from openharness.model.text import MIB, decode

MAX_FILE = 16 * MIB
MAX_TEXT = MIB // 2
MAX_DEPTH = 16
_CLUTTER = {".ds_store", "thumbs.db", "desktop.ini", ".gitkeep", ".keep", "__pycache__"}
_SETTINGS = (".openspec.yaml", ".config.kiro")
_CROWDED = ("", "docs")  # Folders in which most links have nothing to do with records.
# Moving a card on a board rewrites these lines, and nothing that a reader cares for.
_BOOKKEEPING = re.compile(rb"(?m)^(?:ordinal|updated_date|updated_at):.*\n")

# A record that was found and is still to be read. It may turn out to hold nothing.
Pending = Callable[[], Record | None]


class Source:
    """Paths are relative to the folder and use forward slashes."""

    def __init__(self, typed: str) -> None:
        self.typed, self.top = typed, os.path.realpath(os.path.expanduser(typed))
        if not os.path.isdir(self.top):
            raise refusal("file-error", typed, cause="there is no such folder")
        self.findings: list[Finding] = []
        self.skipped: dict[str, str] = {}  # By the path as it is shown, why no package was made of it.
        self.parts: dict[str, bytes] = {}  # Records that share a file, by a path such as `issues.jsonl:7`.
        self._entries = lru_cache(maxsize=None)(self._list)

    def shown(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.typed, path)).replace(os.sep, "/")

    def warn(self, code: str, path: str, **values: object) -> None:
        self.findings.append(finding(code, self.shown(path), None, **values))

    def skip(self, path: str, reason: str) -> None:
        self.skipped.setdefault(self.shown(path), reason)

    def fail(self, refused: Refusal) -> None:
        """One record that cannot be read costs no other."""
        self.findings += refused.findings
        self.skipped.setdefault(refused.findings[0].path or self.typed, "it could not be read")

    def _list(self, folder: str) -> dict[str, bool]:
        """Whether each name is a folder. The way to `folder` is walked too, so that no link on it is followed."""
        above, _, name = folder.rpartition("/")
        if folder and not self._entries(above).get(name):
            if above in _CROWDED and os.path.islink(f"{self.top}/{folder}"):
                self.warn("import-left-out", folder, cause="it is a link")
            return {}
        try:
            entries = sorted(os.scandir(os.path.join(self.top, folder)), key=lambda entry: entry.name)
        except OSError as error:
            self.warn("file-error", folder, cause=error.strerror)
            return {}
        plain = {entry.name: entry.is_dir() for entry in entries if _is_plain(entry)}
        for entry in entries:
            if entry.name not in plain and folder not in _CROWDED:
                self.warn(
                    "import-left-out",
                    f"{folder}/{entry.name}",
                    cause="it is a link or a special file, or its name is not UTF-8",
                )
        return plain

    def folders(self, folder: str) -> list[str]:
        return [name for name, is_folder in self._entries(folder).items() if is_folder and not name.startswith(".")]

    def files(self, folder: str) -> list[str]:
        return [name for name, is_folder in self._entries(folder).items() if not is_folder]

    def tree(self, folder: str) -> dict[str, str]:
        """The files of a record's folder: each one's path by its name there."""
        return {path[len(folder) + 1 :]: path for path in self._walk(folder, MAX_DEPTH)}

    def _walk(self, folder: str, depth: int) -> Iterator[str]:
        for name, is_folder in self._entries(folder).items():
            path = f"{folder}/{name}"
            if name.lower() in _CLUTTER:
                continue
            # Hidden files are where credentials live, and the source may never have committed them.
            if name == "node_modules" or (name.startswith(".") and name not in _SETTINGS):
                self.warn("import-left-out", path, cause="it is hidden, or holds installed packages")
            elif is_folder and not depth:
                self.warn("import-left-out", path, cause=f"it lies more than {MAX_DEPTH} folders deep")
            elif is_folder:
                yield from self._walk(path, depth - 1)
            elif os.path.getsize(f"{self.top}/{path}") > MAX_FILE:
                self.warn("import-left-out", path, cause=f"it is larger than {MAX_FILE // MIB} MiB")
            else:
                yield path

    def read(self, path: str, limit: int = MAX_FILE) -> bytes:
        if path in self.parts:
            return self.parts[path]
        try:
            if os.path.getsize(location := f"{self.top}/{path}") > limit:
                raise refusal("file-too-large", self.shown(path), limit=f"{limit // MIB} MiB")
            with open(location, "rb") as file:
                return file.read()
        except OSError as error:
            raise refusal("file-error", self.shown(path), cause=error.strerror) from None

    def text(self, path: str) -> str:
        return decode(self.read(path), self.shown(path))

    def fields(self, path: str) -> dict[str, Any]:
        return read_fields(self.text(path), self.shown(path))

    def settings(self, path: str) -> dict[str, Any]:
        """Like `fields`, for a file that the records can do without."""
        try:
            return self.fields(path)
        except Refusal as refused:
            self.findings += map(as_warning, refused.findings)
            return {}

    def outline(self, path: str, text: str | None = None) -> Outline:
        """An empty one for a file that can only be kept as it is."""
        try:
            text = _with_front_matter_last(self.text(path)) if text is None else text
            if len(text.encode()) <= MAX_TEXT:
                return outline(text)
            cause = f"it is larger than {MAX_TEXT // 1024} KiB"
        except Refusal as refused:
            if refused.findings[0].code != "not-utf8":
                raise
            cause = "it is not UTF-8 text"
        self.warn("import-kept-only", path, cause=cause)
        return Outline("", [])

    def digest(self, originals: dict[str, str]) -> str:
        return digest_of(sorted(content_digest(_BOOKKEEPING.sub(b"", self.read(path))) for path in originals.values()))

    def date(self, value: object, path: str) -> str:
        typed = text_of(value)
        if day := day_meant(typed):
            return day
        if any(map(str.isdigit, typed)):  # A template's `YYYY-MM-DD` is simply no date.
            self.warn("import-date-unclear", path, value=typed)
        return ""


def _with_front_matter_last(text: str) -> str:
    """At the top it would read as a heading, and hide the title and the fields below it."""
    front, body = split_front_matter(text)
    return f"{body}\n\n## Front matter\n\n{as_fence(front, 'yaml')}" if re.match(r"[\w-]+:", front) else text


def _is_plain(entry: os.DirEntry[str]) -> bool:
    if re.search(r"[\ud800-\udfff]", entry.name):
        return False
    if entry.is_dir(follow_symlinks=False):
        return os.path.realpath(entry.path) == os.path.abspath(entry.path)  # A Windows junction leads elsewhere.
    return entry.is_file(follow_symlinks=False)
