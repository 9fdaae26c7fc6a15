"""What the shelves hold already: names, ids, and the packages of earlier imports."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from openharness.memory.importing.record import content_digest, digest_of, texts
from openharness.model.findings import Finding, Refusal
from openharness.model.history import Event
from openharness.model.info import Info
from openharness.model.layout import INFO, Location
from openharness.model.names import comparable
from openharness.model.package import Package
from openharness.tasks.workspace import Workspace

NOTE = "import"  # The key of `task-info.yaml` under which a later import finds what it needs.


class Earlier(NamedTuple):
    location: Location
    id: str
    title: str
    history: list[Event]
    supersedes: list[str]
    note: dict[str, Any]


class Shelved:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.names: set[str] = set()
        self.ids: set[str] = set()
        self.packages: set[tuple[str, str]] = set()  # The id and the name of each.
        self.unreadable: dict[str, list[Finding]] = {}
        self.imported: dict[tuple[str, str], list[Earlier]] = {}  # By tool and key.

    def locations(self) -> list[Location]:
        workspace = self.workspace
        return [
            workspace.layout.location(archived, name)
            for archived in (True, False)
            for name in workspace.catalog.names(archived)[0]
        ]

    def add(self, location: Location) -> None:
        # An empty folder, which git leaves behind on another branch's behalf, is free.
        if any(files for _, _, files in os.walk(self.workspace.absolute(location.folder))):
            self.names.add(comparable(location.name))
        try:
            info = self._info(location)
        except Refusal as refused:
            self.unreadable[comparable(location.name)] = refused.findings
            return
        if info is None:
            return
        self.ids.add(comparable(info.id))
        self.packages.add((info.id, location.name))
        note = info.data.get(NOTE)
        if info.history and info.history[0]["event"] == "imported" and isinstance(note, dict):
            earlier = Earlier(location, info.id, info.title, info.history, texts(info.data.get("supersedes")), note)
            self.imported.setdefault((info.history[0]["source"], str(note.get("key"))), []).append(earlier)

    def _info(self, location: Location) -> Info | None:
        files = self.workspace.catalog.files(location, (INFO,))
        return Package(location, files, self.workspace.memo).info if files else None

    def contents(self, location: Location) -> dict[str, bytes]:
        top = self.workspace.absolute(location.folder)
        contents = {}
        for folder, folders, names in os.walk(top):
            for path in (os.path.join(folder, name) for name in (*folders, *names) if name != ".DS_Store"):
                name = os.path.relpath(path, top).replace(os.sep, "/")
                if os.path.islink(path):
                    contents[name] = b""
                elif os.path.isfile(path):
                    with open(path, "rb") as file:
                        contents[name] = file.read()
        return contents

    def is_untouched(self, earlier: Earlier) -> bool:
        """Whether the package is as the import left it, so that replacing it loses nobody's work."""
        return earlier.note.get("written") == written_digest(self.contents(earlier.location))


def written_digest(files: Mapping[str, bytes]) -> str:
    """Of a whole package, less the line that holds this digest."""
    info = b"".join(line for line in files[INFO].splitlines(keepends=True) if not line.startswith(b"  written: "))
    return digest_of(sorted(content_digest(content) for content in {**files, INFO: info}.values()))
