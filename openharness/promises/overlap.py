"""Does a change edit what an earlier task wrote? It goes by functions and tests, and in other files by lines."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise

from openharness.model.memo import Memo
from openharness.model.promises import PromisedTest
from openharness.model.receipt import Entry
from openharness.model.source_files import has_syntax
from openharness.promises.definitions import digests_in
from openharness.promises.states import Tracked

Versions = tuple[bytes, bytes]  # A file before and after. A missing file is an empty one.


def edited_names(path: str, versions: Versions, memo: Memo) -> list[str]:
    """Returns the functions, tests and constants that were added, changed or removed."""

    def work_out() -> list[str]:
        from openharness.syntax.changes import SourceChange
        from openharness.syntax.source import parse

        old, new = (parse(path, content) for content in versions)
        return SourceChange(old, new).edited_names if old and new else []

    if not has_syntax(path):
        return []
    return memo.recall(f"edited {path.rpartition('.')[2]} {len(versions[0])}", b"".join(versions), work_out)


def _lines(content: bytes) -> list[bytes]:
    return [line.strip() for line in content.splitlines() if re.search(rb"[\w\x80-\xff]", line)]


def _written_lines(versions: Versions) -> set[bytes]:
    old, new = map(_lines, versions)
    return set(Counter(new) - Counter(old))


def _disturbs(versions: Versions, lines: set[bytes]) -> bool:
    """Whether an edit changes one of these lines, or puts something between two of them."""
    old, new = map(_lines, versions)
    parted = set(pairwise(old)) - set(pairwise(new))
    return not lines.isdisjoint(Counter(old) - Counter(new)) or any(lines.issuperset(pair) for pair in parted)


class Edits:
    """The present change."""

    def __init__(
        self, paths: Collection[str], versions: Callable[[str], Versions | None],
        blob: Callable[[Entry], bytes | None], memo: Memo,
    ) -> None:  # fmt: skip
        """`versions` and `blob` give None for what cannot be read."""
        self.paths, self._read, self._blob, self._memo = paths, versions, blob, memo
        self._versions: dict[str, Versions | None] = {}

    def versions(self, path: str) -> Versions | None:
        if path not in self._versions:
            self._versions[path] = self._read(path)
        return self._versions[path]

    def names(self, path: str) -> list[str]:
        versions = self.versions(path) if has_syntax(path) else None
        return edited_names(path, versions, self._memo) if versions else []

    def overlaps(self, path: str, entries: Sequence[Entry], names: Sequence[str] = ()) -> bool:
        """Whether the edit of a file meets an earlier one, of which the entries and perhaps the names are known.

        Where either edit cannot be read, the whole file counts.
        """
        if not entries[1]:
            return True
        own_names = self.names(path)
        if names and own_names:
            return not set(names).isdisjoint(own_names)
        own, before, after = self.versions(path), *map(self._blob, entries)
        if own is None or before is None or after is None:
            return True
        if own_names and (names := edited_names(path, (before, after), self._memo)):
            return not set(names).isdisjoint(own_names)
        return _disturbs(own, _written_lines((before, after)))

    def edits_a_test(self, tracked: Tracked) -> bool:
        return any(self.edits(each.test) for each in tracked.found)

    def edits(self, test: PromisedTest) -> bool:
        if test.path not in self.paths:
            return False
        versions = self.versions(test.path)
        if not test.digest or versions is None:
            return True
        before, after = (digests_in(test.path, content, self._memo).get(test.name) for content in versions)
        return before != after

    def edits_the_code(self, tracked: Tracked, present_name: Mapping[str, str] = {}) -> bool:
        task, entered = tracked.promise.task, tracked.promise.requirement["code"]
        for recorded, names in entered.items():
            path = present_name.get(recorded, recorded)
            if path in self.paths and (not names or not set(names).isdisjoint(self.names(path))):
                return True
        tests = {test.path for test in tracked.tests} - set(task["sources"])
        for recorded in task["files"].keys() - tests if not entered else ():
            path = present_name.get(recorded, recorded)
            if path in self.paths and self.overlaps(path, task["files"][recorded], task["code"].get(recorded, ())):
                return True
        return False
