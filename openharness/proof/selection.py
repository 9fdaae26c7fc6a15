"""Chooses the tests that matter to a change. Choosing is most of the proof's speed."""

import re
from collections.abc import Iterable, Iterator

from openharness.evidence.runner import Outcome
from openharness.proof.inquiry import Inquiry
from openharness.proof.lab import passed_in
from openharness.runners.cases import TestId
from openharness.runners.names import made_by
from openharness.syntax.source import Definition, Source, parse

_CALLER_DEPTH = 2


def widening(inquiry: Inquiry, run: Outcome, first: Iterable[TestId] = ()) -> Iterator[tuple[set[TestId], bool]]:
    """Yields the tests of a run in groups, the likeliest to matter first. The last, flagged, is all that are left."""
    everything = passed_in(run)
    changed = changed_tests(inquiry, everything) | everything.intersection(first)
    if changed and changed != everything:
        yield changed, False
    related = related_tests(inquiry, everything - changed) if changed != everything else set()
    if related and related != everything:
        yield related, False
    tried = {test for group in (changed, related) if group != everything for test in group}
    if tried != everything or not everything:
        yield everything - tried, True


def changed_tests(inquiry: Inquiry, tests: set[TestId]) -> set[TestId]:
    """Returns those that the change adds or edits."""
    work, chosen = inquiry.work, set()
    for change in work.test_syntax:
        for definition in change.new_tests:
            chosen |= made_by(change.path, definition.written_name, tests)
    for change in work.sources:
        for function in change.examples:
            chosen |= {test for test in tests if test.file == change.path and test.name.endswith(function.short_name)}
    unread = {file.path for file in work.tests if file.path not in work.syntax}
    return chosen | {test for test in tests if test.file in unread}


def related_tests(inquiry: Inquiry, tests: set[TestId]) -> set[TestId]:
    """Returns those that name changed code or data, or whose helpers and tables have changed."""
    work = inquiry.work
    supported = {change.path for change in work.test_syntax if change.changes_test_support}
    data = [file.path for file in work.tests if file.path not in work.syntax]
    return {test for test in tests if test.file in supported} | tests_naming(
        inquiry, tests, _changed_names(inquiry) | data_names(data)
    )


def data_names(paths: Iterable[str]) -> set[str]:
    """Returns the words by which tests would find these files."""
    names = set()
    for path in paths:
        *folders, name = path.split("/")
        names |= {name.partition(".")[0], *folders[1:][-1:]}
    return names - {""}


def tests_naming(inquiry: Inquiry, tests: set[TestId], names: set[str]) -> set[TestId]:
    if not names:
        return set()
    pattern = re.compile(rf"(?<![A-Za-z0-9])(?:{'|'.join(map(re.escape, sorted(names)))})(?![A-Za-z0-9])")
    by_file: dict[str, set[TestId]] = {}
    for test in tests:
        by_file.setdefault(test.file, set()).add(test)
    chosen = {test for test in tests if pattern.search(str(test))}
    for path, own in by_file.items():
        content = inquiry.read(path) if path else None
        source = parse(path, content) if content and pattern.search(content.decode(errors="replace")) else None
        for definition in _naming(source, pattern) if source else ():
            chosen |= made_by(path, definition.written_name, own)
    return chosen


def _naming(source: Source, pattern: re.Pattern[str]) -> list[Definition]:
    return [test for test in source.tests.values() if pattern.search(source.text_of(test))]


def _changed_names(inquiry: Inquiry) -> set[str]:
    """Returns the names of the changed functions, and of those in their files that lead to them."""
    names = set()
    for change in inquiry.work.sources:
        source = change.new
        own = {_public_name(function) for function in change.functions}
        own |= {name.rpartition(".")[2] for name, node in source.values.items() if change.is_added(node)}
        for _ in range(_CALLER_DEPTH):
            private = {name for name in own if name.startswith("_") or change.language.is_compiled}
            callers = (
                each for each in source.functions.values() if private & set(re.findall(r"\w+", source.text_of(each)))
            )
            own |= set(map(_public_name, callers)) if private else set()
        names |= own
    return names


def _public_name(function: Definition) -> str:
    """A constructor, an operator or an inner function is reached by the name of what it is in."""
    outer = function.name.partition(".")[0]
    is_unnamed = function.short_name.startswith("__") or function.short_name in ("constructor", "new", "fmt")
    is_inner = any(each.kind() == function.node.kind() for each in function.node.ancestors())
    return outer.rpartition(" ")[2] if is_unnamed or is_inner else function.short_name
