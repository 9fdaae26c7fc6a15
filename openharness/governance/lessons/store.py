"""Lessons on disk, a YAML file each: preferences stay in this clone, and method cards are committed."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from openharness.evidence.credentials import find_credentials
from openharness.governance.lessons.lesson import ENABLED, METHOD, PREFERENCE, Lesson
from openharness.governance.lessons.reading import from_data, invalid, lower_keys
from openharness.model.findings import Finding, Refusal
from openharness.model.layout import LOCAL
from openharness.model.memo import Memo
from openharness.model.text import decode_resolved, encode_like, size_limit
from openharness.model.yaml_read import read_yaml
from openharness.repo.files import local_folder, read_file, require_no_link, too_large, write_file

FOLDERS = {METHOD: ".harness/lessons", PREFERENCE: f"{LOCAL}/lessons"}


class Store:
    def __init__(self, top: str, root: str, memo: Memo) -> None:
        self.top, self.root, self.memo = top, root, memo

    def path(self, name: str, kind: str) -> str:
        require_no_link(self.top, folder := self.root + FOLDERS[kind])
        return f"{folder}/{name}.yaml"

    def names(self) -> list[tuple[str, str]]:
        """Each lesson's name and kind."""
        folders = {kind: f"{self.top}/{self.root}{folder}" for kind, folder in FOLDERS.items()}
        files = (
            (file, kind) for kind, folder in folders.items() if os.path.isdir(folder) for file in os.listdir(folder)
        )
        return sorted((file.removesuffix(".yaml"), kind) for file, kind in files if file.endswith(".yaml"))

    def all(self) -> tuple[list[Lesson], list[Finding]]:
        lessons, findings = [], []
        for name, kind in self.names():
            try:
                lessons.append(self.load(name, kind))
            except Refusal as refused:
                findings += refused.findings
        return lessons, findings

    def load(self, name: str, kind: str) -> Lesson:
        path = self.path(name, kind)
        text = decode_resolved(content := self._content(path), path)
        if find_credentials(text):
            raise invalid(name, kind, path, "seems to hold a credential")
        return from_data(self.memo.recall("lesson", content, lambda: read_yaml(text, path)["data"]), name, kind, path)

    def _content(self, path: str) -> bytes:
        if isinstance(content := read_file(self.top, path), Finding):
            raise Refusal([content])
        return content or b""

    @contextmanager
    def editing(self, name: str, kind: str) -> Iterator[Any]:
        """The file's data, written back with its comments and unknown keys. The caller holds the lock."""
        from ruamel.yaml import YAML

        earlier, yaml = self._content(path := self.path(name, kind)), YAML()
        yaml.width, yaml.preserve_quotes = 1000, True
        data = yaml.load(decode_resolved(earlier, path)) or {"format": 1, "status": ENABLED, "versions": []}
        yield lower_keys(data)
        yaml.dump(data, text := io.StringIO())
        if len(content := encode_like(text.getvalue(), earlier)) > size_limit(path):
            raise Refusal([too_large(path)])
        os.makedirs(os.path.dirname(location := f"{self.top}/{path}"), exist_ok=True)
        write_file(location, content, local_folder(self.top, self.root))
