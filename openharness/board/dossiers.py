"""Each package's dossier, made again only when its files or the code that reads them have changed."""

import os
from typing import Any

from openharness.board.progress import requirement_results
from openharness.model.findings import refusal
from openharness.model.layout import INFO
from openharness.model.memo import Memo, files_digest
from openharness.model.package import Files, Package
from openharness.repo.cache import Cache, stamp
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace


class Dossiers:
    def __init__(self, workspace: Workspace, rules: str) -> None:
        """`rules` stands for the policies in force, which decide whose reviews count."""
        self.workspace = workspace
        self.cache = workspace.memo if isinstance(workspace.memo, Cache) else None
        self.stamp = stamp(workspace.top, ("board", "memory", "team")) + rules

    def files(self, each: Standing) -> Files:
        names = os.listdir(self.workspace.absolute(each.location.folder))
        documents = sorted(name for name in names if name.lower().endswith(".md") and not name.startswith("."))
        if INFO not in (files := self.workspace.catalog.files(each.location, (INFO, *documents))):
            raise refusal("file-error", each.location.path(INFO), cause="another command has just moved it")
        return files

    def of(self, each: Standing, files: Files) -> dict[str, Any]:
        has_landed = each.evidence == "landed"
        digest = files_digest(files, self.stamp, has_landed)
        # One row for each folder, so that edits do not make the cache grow.
        known = self.cache and self.cache.get(key := f"board {each.location.folder!a}")
        if known and known["digest"] == digest:
            return dict(known)
        from openharness.board.dossier import dossier

        # Nothing here parses a landed package again, so keeping its parts would only take memory.
        info = Package(each.location, files, self.workspace.memo).info
        package = Package(each.location, files, Memo() if has_landed else self.workspace.memo, info)
        made: dict[str, Any] = dossier(package, self.workspace.memo) | {"digest": digest}
        if has_landed:
            made["facts"] |= requirement_results(self.workspace, package, each.evidence)
        if self.cache:
            self.cache.put(key, made)
        return made
