"""The tests that a tree defines, found without running anything."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from posixpath import commonpath
from typing import NamedTuple

from openharness.model.memo import Memo
from openharness.model.promises import CHANGED, LOST, STANDING, PromisedTest
from openharness.model.source_files import has_syntax, is_code
from openharness.repo.signs import for_each_file
from openharness.runners.cases import TestId
from openharness.runners.names import last_part, made_by, test_named, tests_linked

MAX_FILES_PARSED = 300  # In search of a test that was both renamed and moved, the nearest first.


class Found(NamedTuple):
    state: str
    test: PromisedTest  # As it is now, unless it is lost.
    recorded: str  # Its id in its promise's record.


def digests_in(path: str, content: bytes, memo: Memo) -> dict[str, str]:
    """Returns each test's digest by its name, or nothing for a file whose language is not read."""

    def work_out() -> dict[str, str]:
        from openharness.syntax.digests import digests_of_tests
        from openharness.syntax.source import parse

        source = parse(path, content)
        return digests_of_tests(source) if source else {}

    return memo.recall(f"tests {path.rpartition('.')[2]}", content, work_out)


def defined_in(path: str, digests: dict[str, str], test: TestId) -> PromisedTest | None:
    """Returns the definition in this file that gives rise to a test."""
    if test.name in digests:
        return PromisedTest(str(test), path, test.name, digests[test.name])
    here = {TestId(path, test.name)}
    names = [name for name in digests if made_by(path, name, here)]
    # Of several, a test of `A::b` is more likely `A::b` under another prefix than `C::b`.
    name = max(names, key=lambda name: (test.name.endswith(name), "*" not in name, len(name)), default=None)
    return None if name is None else PromisedTest(str(test), path, name, digests[name])


def _word_of(name: str) -> str:
    """Returns a test's own name as a file would spell it, without what a runner adds."""
    return re.split(r"[(\[]", last_part(name))[0].strip() or last_part(name)


class Definitions:
    def __init__(
        self, read: Callable[[str], bytes | None], list_paths: Callable[[], Iterable[str]],
        is_test: Callable[[str], bool], memo: Memo,
    ) -> None:  # fmt: skip
        self._read, self._list_paths, self._is_test, self._memo = read, list_paths, is_test, memo
        self._contents: dict[str, bytes | None] = {}
        self._digests: dict[str, dict[str, str]] = {}

    def with_contents(self, contents: dict[str, bytes | None]) -> Definitions:
        """Returns the tree with these files in place of its own."""
        other = Definitions(self._read, lambda: {*self._list_paths(), *contents}, self._is_test, self._memo)
        other._contents = dict(contents)
        other._digests = {path: digests for path, digests in self._digests.items() if path not in contents}
        return other

    def load(self, top: str, paths: Iterable[str]) -> None:
        """For a tree on disk. Many files are quicker to look up together than to read."""
        self._digests |= for_each_file(self._memo, "test digests", top, paths, self.digests)

    def content(self, path: str) -> bytes | None:
        if path not in self._contents:
            self._contents[path] = self._read(path)
        return self._contents[path]

    def digests(self, path: str) -> dict[str, str]:
        if path not in self._digests:
            content = self.content(path)
            self._digests[path] = digests_in(path, content, self._memo) if content else {}
        return self._digests[path]

    @cached_property
    def _paths(self) -> list[str]:
        # Rust keeps tests beside the code.
        return sorted(
            path for path in self._list_paths() if is_code(path) and (path.endswith(".rs") or self._is_test(path))
        )

    def _files_with(self, word: str) -> list[str]:
        return [path for path in self._paths if self._has_word(path, word)]

    def _has_word(self, path: str, word: str) -> bool:
        content, wanted = self.content(path) or b"", word.encode(errors="replace")
        return wanted in content and bool(re.search(rb"(?<!\w)%b(?!\w)" % re.escape(wanted), content))

    def describe(self, test: TestId) -> PromisedTest:
        """Returns where a test that has just run is defined."""
        if test.file and (found := defined_in(test.file, self.digests(test.file), test)):
            return found
        word = _word_of(test.name)
        if test.file and self._has_word(test.file, word):
            return PromisedTest(str(test), test.file, word, "")
        # A class may inherit it, or its runner may not name files.
        holders = self._files_with(word)
        defined = [found for path in holders if (found := defined_in(path, self.digests(path), test))]
        if len(defined) == 1:
            return defined[0]
        if len(holders) == 1 and not defined:
            return PromisedTest(str(test), holders[0], word, "")
        return PromisedTest(str(test), test.file, "", "")

    def named(self, typed: str) -> list[PromisedTest]:
        """Returns the tests that have this name, or else have it as a part of their names."""
        pieces = [piece.encode() for piece in re.split(r"::| > |\.", typed) if piece.strip()]
        likely = [path for path in self._paths if pieces and pieces[-1] in (self.content(path) or b"") + path.encode()]
        defined = {TestId(path, name) for path in likely for name in self.digests(path)}
        tests = sorted(tests_linked([typed], defined))
        if tests:
            return [PromisedTest(str(test), *test, self.digests(test.file)[test.name]) for test in tests]
        # In a language that is not read, a test is known by its name alone.
        word = _word_of(typed.replace(".", "::"))
        holders = [path for path in self._files_with(word) if not self.digests(path)]
        return [PromisedTest(word, path, word, "") for path in holders if not has_syntax(path)]

    def follow(self, versions: Sequence[PromisedTest]) -> Found:
        """Finds a test, given the version that was promised and each later one that a task has vouched for."""
        recorded = versions[0].id
        newest_first = list(reversed(versions))
        for version in newest_first:
            if self._is_in_place(version):
                return Found(STANDING, version, recorded)
        for state, search in ((STANDING, self._renamed), (CHANGED, self._edited), (STANDING, self._moved)):
            for version in newest_first:
                if test := next(search(version), None):
                    return Found(state, test, recorded)
        moved_and_edited = [test for version in newest_first for test in self._namesakes(version)]
        if len(moved_and_edited) == 1:
            return Found(CHANGED, moved_and_edited[0], recorded)
        return Found(LOST, versions[-1], recorded)

    def _is_in_place(self, test: PromisedTest) -> bool:
        if test.id.startswith(f"{test.path}::") and test.digest:
            return self.digests(test.path).get(test.name) == test.digest
        # It may be inherited, and run from another file.
        runs_in = test_named(test.id).file
        if runs_in and self.content(runs_in) is None:
            return False
        if test.digest:
            return self.digests(test.path).get(test.name) == test.digest
        return not test.name or self._has_word(test.path, _word_of(test.name))

    def _renamed(self, test: PromisedTest) -> Iterator[PromisedTest]:
        return self._with_digest(test, [test.path])

    def _edited(self, test: PromisedTest) -> Iterator[PromisedTest]:
        digest = self.digests(test.path).get(test.name)
        if digest and digest != test.digest:
            yield test._replace(digest=digest)

    def _moved(self, test: PromisedTest) -> Iterator[PromisedTest]:
        if not test.name:
            return
        holders = [path for path in self._files_with(_word_of(test.name)) if path != test.path]
        if not test.digest:
            yield from (_as_moved(test, path, test.name, "") for path in holders if len(holders) == 1)
            return
        yield from self._with_digest(test, holders)
        others = [path for path in self._paths if path != test.path and path.endswith(test.path[-2:])]
        others.sort(key=lambda path: -len(commonpath([path, test.path])))
        yield from self._with_digest(test, others[:MAX_FILES_PARSED])

    def _with_digest(self, test: PromisedTest, paths: Iterable[str]) -> Iterator[PromisedTest]:
        for path in paths if test.digest else ():
            for name, digest in self.digests(path).items():
                if digest == test.digest and (path, name) != (test.path, test.name):
                    yield _as_moved(test, path, name, digest)

    def _namesakes(self, test: PromisedTest) -> Iterator[PromisedTest]:
        """Yields the tests of its name in other files, if its own file is gone."""
        if test.digest and self.content(test.path) is None:
            for path in self._files_with(_word_of(test.name)):
                if digest := self.digests(path).get(test.name):
                    yield _as_moved(test, path, test.name, digest)


def _as_moved(test: PromisedTest, path: str, name: str, digest: str) -> PromisedTest:
    return PromisedTest(moved_id(test, path, name), path, name, digest)


def moved_id(test: PromisedTest, path: str, name: str) -> str:
    """Returns what the runner will call a test whose definition has a new place or name."""
    file, _own_name = test_named(test.id)
    if path != test.path and file == test.path:
        return str(TestId(path, name))
    if test.id.endswith(test.name):
        return test.id.removesuffix(test.name) + name
    # It is inherited, or its runner spells it another way.
    own = last_part(test.name)
    return test.id.removesuffix(own) + last_part(name) if test.id.endswith(own) else str(TestId(path, name))
