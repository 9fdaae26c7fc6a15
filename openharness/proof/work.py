"""A task's changed files, sorted by what they are, and the versions of them that experiments run."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from openharness.model.checks import Check
from openharness.model.source_files import is_code, is_prose
from openharness.repo.sandbox import File
from openharness.repo.versions import Stored
from openharness.runners import registry
from openharness.syntax import rewriting
from openharness.syntax.changes import SourceChange
from openharness.syntax.rewriting import Target
from openharness.syntax.source import language_of, parse

MAX_FILES_PARSED = 500
# Code that builds, documents or measures the project, and that its tests are not meant to run.
_TOOLING = re.compile(
    r"(?:^|/)(?:docs?|examples?|bench\w*|fuzz|tests?[-_]\w+|\.\w+)/|(?:^|/)(?:setup\.py|build\.rs|[^/]+\.config\.\w+|\.\w+rc\.\w+)$"
)
_MANIFEST = re.compile(r"(?:^|/)(?:go\.(?:mod|sum|work)|Cargo\.toml|tsconfig[^/]*\.json|[Jj]ustfile|[^/]*lock[^/]*)$")
_NAMED_LIKE_A_CHECK = re.compile(r"(?i)(?:^|[/_-])(?:checks?|tests?|verify|smoke|repro)(?:[/_.-]|$)")

Version = Mapping[str, File]


class ChangedFile(NamedTuple):
    path: str
    before: Stored | None
    exists: bool
    old: bytes | None = None  # The contents, of a file that `needs_reading`.
    new: bytes | None = None


def needs_reading(path: str) -> bool:
    return language_of(path) is not None or registry.may_hold_settings(path)


def _is_manifest(path: str) -> bool:
    return bool(_MANIFEST.search(path)) or registry.may_hold_settings(path)


class Work:
    def __init__(self, files: Sequence[ChangedFile], is_test: Callable[[str], bool], checks: Sequence[Check]) -> None:
        self.files = {file.path: file for file in files}
        self._words = {
            word.removeprefix("./") for check in checks for word in re.findall(r"[\w./-]+", check["command"])
        }
        self.syntax = _parsed(files)
        plain_tests = {path for path in self.files if is_test(path) or registry.is_settings_file(path)}
        others = [file for file in files if file.path not in plain_tests]
        self.check_scripts = {file.path for file in others if self._is_only_a_check(file, others)}
        self.tests = [file for file in files if file.path in plain_tests or file.path in self.check_scripts]
        # Everything that is taken out to run "without the change".
        self.others = [file for file in others if file.path not in self.check_scripts]
        self.sources = [self.syntax[file.path] for file in self.others if file.path in self.syntax]

    def is_run_by_a_check(self, path: str) -> bool:
        return is_code(path) and any(f"/{path}".endswith(f"/{word}") for word in self._words)

    def _is_only_a_check(self, file: ChangedFile, others: Sequence[ChangedFile]) -> bool:
        if not self.is_run_by_a_check(file.path):
            return False
        if _NAMED_LIKE_A_CHECK.search(file.path):
            return True
        rest = [each for each in others if each is not file and not is_prose(each.path)]
        is_used = any(PurePosixPath(file.path).stem.encode() in (each.new or b"") for each in rest)
        return file.before is None and any(is_code(each.path) for each in rest) and not is_used

    @cached_property
    def behaviour(self) -> list[ChangedFile]:
        """The changes that need proof: neither tests, nor prose, nor only comments and layout."""
        return [file for file in self.others if not is_prose(file.path) and not self._is_cosmetic(file.path)]

    def _is_cosmetic(self, path: str) -> bool:
        return (
            path in self.syntax
            and self.files[path].exists == bool(self.files[path].before)
            and not self.syntax[path].changes_code
        )

    @cached_property
    def test_syntax(self) -> list[SourceChange]:
        """The changed test files, and the source files that have tests inside them."""
        inline = [change for change in self.sources if change.old.inline_tests or change.new.inline_tests]
        return [*(self.syntax[file.path] for file in self.tests if file.path in self.syntax), *inline]

    @cached_property
    def changes_tests(self) -> bool:
        return bool(self.tests) or any(change.new_tests or change.old_tests for change in self.test_syntax)

    @property
    def adds_a_script(self) -> bool:
        """Whether a command may fail without the change only because there is nothing to run."""
        added = (file.path for file in self.others if file.before is None)
        return any(self.is_run_by_a_check(path) or _is_manifest(path) for path in added)

    @cached_property
    def targets(self) -> list[Target]:
        product = (change for change in self.sources if not _TOOLING.search(change.path))
        return [target for change in product for target in rewriting.targets_of(change)]

    @cached_property
    def changed_settings(self) -> list[ChangedFile]:
        """The files in which a test runner's settings have changed, among other things."""
        shared = (file for file in self.others if file.before and registry.may_hold_settings(file.path))
        return [file for file in shared if registry.settings_differ(file.path, file.old or b"", file.new or b"")]

    # Versions

    def without_the_change(self) -> Version:
        version: dict[str, File] = {file.path: file.before for file in self.others}
        for change in self.sources:
            if change.new.inline_tests and self.files[change.path].before:
                version[change.path] = rewriting.with_tests_of(change.old, change.new).encode()
        return version

    def with_names_only(self) -> Version:
        """As without the change, but with its new names, scripts and dependencies, so that new tests can start."""
        version: dict[str, File] = {}
        for file in self.behaviour:
            if file.path in self.syntax and file.exists:
                version |= self._rewritten(file.path, rewriting.with_old_behaviour(self.syntax[file.path]))
            elif file.before and not _is_manifest(file.path):
                version[file.path] = file.before
        return version

    def with_nothing_done(self) -> Version:
        """With the change, but every changed function does nothing, and so does a new script."""
        version: dict[str, File] = {}
        for file in (file for file in self.behaviour if file.exists):
            if file.path in self.syntax:
                version |= self._rewritten(file.path, rewriting.with_empty_functions(self.syntax[file.path]))
            if file.path not in version and file.before is None and self.is_run_by_a_check(file.path):
                version[file.path] = b"#!/bin/sh\n" if file.path.endswith(".sh") else b""
        return version

    def with_probes(self, folder: str) -> Version:
        by_file: dict[str, dict[int, Target]] = {}
        for number, target in enumerate(self.targets):
            by_file.setdefault(target.path, {})[number] = target
        return {
            path: rewriting.with_probes(self.syntax[path].new, own, folder).encode() for path, own in by_file.items()
        }

    def with_failures(self) -> Version:
        version = {}
        for path in {target.path for target in self.targets}:
            own = [target for target in self.targets if target.path == path]
            version[path] = rewriting.with_failures(self.syntax[path].new, own).encode()
        return version

    def with_old_tests(self) -> Version:
        version: dict[str, File] = {}
        for file in (*self.tests, *self.changed_settings):
            if file.before or not self._can_stay(file.path):
                version[file.path] = file.before
        for change in self.sources:
            if change.old.inline_tests and self.files[change.path].exists:
                version[change.path] = rewriting.with_tests_of(change.new, change.old).encode()
        return version

    def at_the_base(self) -> Version:
        return {**self.with_old_tests(), **{file.path: file.before for file in self.others}}

    def _can_stay(self, path: str) -> bool:
        """Whether a new test file leaves the old tests alone. A command may name it, and fail without it."""
        change = self.syntax.get(path)
        return path in self.check_scripts or bool(change and change.new.tests and not change.language.is_compiled)

    def _rewritten(self, path: str, text: str) -> Version:
        return {} if text == self.syntax[path].new.text else {path: text.encode()}


def _parsed(files: Sequence[ChangedFile]) -> dict[str, SourceChange]:
    changes = {}
    for file in files:
        is_read = (file.old is not None or not file.before) and (file.new is not None or not file.exists)
        old, new = (parse(file.path, file.old), parse(file.path, file.new)) if is_read else (None, None)
        if old and new:
            changes[file.path] = SourceChange(old, new)
    return changes
