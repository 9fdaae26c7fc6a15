"""A file that belongs to the project as much as to us: its links, mode, BOM and line endings are kept."""

import os
from functools import cached_property
from pathlib import Path

from openharness.agents.json_style import json_style
from openharness.model.findings import Finding, Refusal, refusal
from openharness.model.json_text import JsonStyle
from openharness.model.text import decode_resolved
from openharness.repo.files import local_folder, read_file, write_file
from openharness.repo.git import split_paths
from openharness.tasks.workspace import Workspace

_BOM = "\ufeff"


class SharedFiles:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.top = workspace, Path(workspace.top)

    @cached_property
    def _links_as_text(self) -> set[str]:
        """Where git makes no links, it checks each out as a file holding the target's name."""
        if self.workspace.git.answer("config", "--type=bool", "core.symlinks") != "false":
            return set()
        entries = split_paths(self.workspace.git.run("ls-files", "--stage", "-z"))
        return {entry.partition("\t")[2] for entry in entries if entry.startswith("120000")}

    @cached_property
    def json_style(self) -> JsonStyle:
        return json_style(self.top, self.top / self.workspace.root)

    def real(self, path: str) -> Path:
        return Path(os.path.realpath(self.top / self.workspace.root / path))

    def open(self, path: str) -> SharedFile:
        shown = self.workspace.root + path
        for step in reversed([Path(shown), *Path(shown).parents[:-1]]):
            real = Path(os.path.realpath(self.top / step))
            if not real.is_relative_to(self.top) or ".git" in str(real.relative_to(self.top)).lower().split(os.sep):
                raise refusal("wiring-linked", step.as_posix(), cause="it leads outside the project's files")
            if step.as_posix() in self._links_as_text and real.is_file() and not (self.top / step).is_symlink():
                raise refusal("wiring-linked", step.as_posix(), cause="git has checked it out as plain text")
        content = read_file(str(self.top), self.real(path).relative_to(self.top).as_posix())
        if isinstance(content, Finding):
            raise Refusal([content])
        return SharedFile(self.workspace, self.real(path), shown, content)


class SharedFile:
    def __init__(self, workspace: Workspace, location: Path, shown: str, content: bytes | None) -> None:
        self._workspace = workspace
        self.location, self.shown, self.exists = location, shown, content is not None
        decode_resolved(content or b"", shown)
        text = (content or b"").decode()
        self._bom = _BOM * text.startswith(_BOM)
        # Mixed line endings stay as they are.
        self._newline = "\r\n" if 0 < text.count("\r\n") == text.count("\n") else "\n"
        self.text = self.original = text.removeprefix(_BOM).replace(self._newline, "\n")

    def save(self) -> None:
        content = (self._bom + self.text.replace("\n", self._newline)).encode()
        if self.exists and not os.access(self.location, os.W_OK):
            raise refusal("file-error", self.shown, cause="it is read-only")
        self.location.parent.mkdir(parents=True, exist_ok=True)
        write_file(str(self.location), content, local_folder(self._workspace.top, self._workspace.root))
