"""Brings a project's files in line with a list of pieces, and keeps the ledger of it.

One more generated file is one more call: `installation.sync("ci", [Piece(path, text)])`.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath

from openharness.agents import json_edit
from openharness.agents.editors import containers, editor_for, fingerprint
from openharness.agents.ledger import Ledger
from openharness.agents.pieces import BLOCK, FILE, Piece
from openharness.agents.shared_file import SharedFile, SharedFiles
from openharness.model.findings import Finding, Refusal, finding
from openharness.tasks.workspace import Workspace

# What a file that `init` began holds once its pieces are gone, without spaces.
_STARTS = ("", "{}", '{"version":1}', "#Agents", "#Claude")


def condition(file: SharedFile, piece: Piece, recorded: str | None) -> str:
    """One of current, outdated, edited, deleted and absent."""
    present = editor_for(piece.path, piece.key).read(file.text, piece.key)
    if present is None:
        return "deleted" if recorded else "absent"
    found = fingerprint(piece.path, present)
    return "current" if found == fingerprint(piece.path, piece.value) else "outdated" if found == recorded else "edited"


def described(key: str) -> str:
    return {FILE: "the text", BLOCK: "the OpenHarness block"}.get(key) or f"the entry `{key.removesuffix('[]')}`"


class Installation:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.files = workspace, SharedFiles(workspace)
        self.ledger = Ledger(self.files)
        self.written: list[str] = []
        self.removed: list[str] = []
        self.findings: list[Finding] = []

    @contextmanager
    def guarded(self, path: str) -> Iterator[None]:
        """One bad file is reported, and stops no other."""
        shown, found = self.workspace.root + path, []
        try:
            yield
        except Refusal as refused:
            found = refused.findings
        except OSError as error:
            found = [finding("file-error", shown, cause=error.strerror)]
        except (ValueError, RecursionError) as error:
            found = [finding("wiring-unreadable", shown, cause=error)]
        self.findings += [item for item in found if item not in self.findings]

    def sync(
        self, group: str, pieces: Sequence[Piece], *, restore: Sequence[Piece] | None = None, command: str = ""
    ) -> None:
        """Adds and updates the pieces, and removes the group's others. Edits are kept, and so is a deletion unless
        the piece is in `restore`, as all are by default. `command` writes them, if the agents' `init` does not."""
        recorded, ledger_before = self.ledger.pieces.setdefault(group, {}), self.ledger.file.text
        for path in dict.fromkeys([*(piece.path for piece in pieces), *recorded]):
            with self.guarded(path):
                file, keys, created = self.files.open(path), dict(recorded.get(path, {})), set(self.ledger.created)
                wanted = [piece for piece in pieces if piece.path == path]
                for piece in wanted:
                    self._put(file, piece, keys, created, restore is None or piece in restore, command)
                for key in sorted(keys.keys() - {piece.key for piece in wanted}):
                    self._take_out(file, path, key, keys.pop(key), created)
                if file.text != file.original:
                    names = [path, *(f"{folder}/" for folder in PurePosixPath(path).parents)]
                    created |= {name for name in names if not self.files.real(name).exists()}
                    created |= {f"{path}#"} if file.exists and not file.original else set()
                if keys.keys() - recorded.get(path, {}).keys():
                    self._record_ahead(recorded, path, keys, created - ({path} if FILE in keys else set()))
                self._save(file, path, created, is_left=not keys)
                recorded[path], self.ledger.created = keys, created - ({path} if FILE in keys else set())
        self._prune_folders()
        self.ledger.save()
        if self.ledger.file.text != ledger_before:
            (self.written if self.ledger.file.text else self.removed).append(self.ledger.file.shown)

    def _record_ahead(
        self, recorded: dict[str, dict[str, str]], path: str, keys: dict[str, str], new: set[str]
    ) -> None:
        """After a crash, what the ledger lacks would pass for the user's own, and `uninstall` would leave it."""
        before = recorded.get(path, {}), self.ledger.created
        recorded[path], self.ledger.created = keys | before[0], new
        try:
            self.ledger.save()
        finally:
            recorded[path], self.ledger.created = before

    def _put(
        self, file: SharedFile, piece: Piece, keys: dict[str, str], created: set[str], restore: bool, command: str
    ) -> None:
        path, value, key, start = piece
        state = condition(file, piece, keys.get(key))
        if state == "edited" or (state == "deleted" and not restore):
            code = "wiring-edited" if state == "edited" else "wiring-deleted"
            self.findings.append(
                finding(code, file.shown, part=described(key), init=command or self.ledger.init_command)
            )
            return
        if state != "current":
            editor = editor_for(path, key)
            created |= {f"{path}#{name}" for name in containers(path, key) if editor.read(file.text, name) is None}
            text = file.text if file.text.strip() else start or file.text
            if editor is json_edit:
                file.text = json_edit.put(text, key, value, self.files.json_style)
            else:
                file.text = editor.put(text, key, value)
        if state != "current" or key in keys or piece.is_plainly_ours:
            keys[key] = fingerprint(path, value)

    def _take_out(self, file: SharedFile, path: str, key: str, recorded: str, created: set[str]) -> None:
        editor = editor_for(path, key)
        if (present := editor.read(file.text, key)) is not None:
            if fingerprint(path, present) != recorded:
                self.findings.append(finding("wiring-kept", file.shown, part=described(key)))
                return
            file.text = editor.remove(file.text, key)
        for name in containers(path, key):
            if f"{path}#{name}" in created and editor.read(file.text, name) in ({}, []):
                file.text = editor.remove(file.text, name)
        if key == FILE:
            created.add(path)

    def _save(self, file: SharedFile, path: str, created: set[str], *, is_left: bool) -> None:
        is_empty = "".join(file.text.split()) in _STARTS
        if is_left and is_empty and f"{path}#" in created:
            file.text = ""
        if is_left and is_empty and path in created and file.exists:
            os.remove(file.location)
            self.removed.append(file.shown)
        elif file.text != file.original:
            file.save()
            self.written.append(file.shown)
        if is_left:
            created -= {name for name in created if name.partition("#")[0] == path}

    def _prune_folders(self) -> None:
        for name in sorted((name for name in self.ledger.created if name.endswith("/")), reverse=True):
            if (folder := self.files.real(name)).is_relative_to(self.files.top):
                with suppress(OSError):
                    folder.rmdir()
                    self.ledger.created.remove(name)
