"""Question 4: does the diff look unfinished?"""

import re
from collections.abc import Iterator

from openharness.model.source_files import is_prose
from openharness.proof.inquiry import Answers, Inquiry, quoted
from openharness.runners.cases import TestId
from openharness.runners.names import made_by
from openharness.syntax import unfinished
from openharness.syntax.changes import SourceChange
from openharness.syntax.source import Definition
from openharness.syntax.unfinished import Sign

MAX_OF_A_KIND, MAX_FUNCTIONS_SEARCHED = 3, 50
_ENTRY_FILES = ("__init__.py", "index.js", "index.ts")


def ask(inquiry: Inquiry, answers: Answers, seen_failing: set[TestId]) -> None:
    """A test in `seen_failing` needs no assertion: it failed without the change by itself."""
    signs = [
        *_special_cases(inquiry),
        *unfinished.marks_added(inquiry.work.sources),
        *_only_for_tests(inquiry),
        *_without_assertions(inquiry, seen_failing),
    ]
    by_code: dict[str, list[Sign]] = {}
    for sign in sorted(signs, key=lambda sign: (sign.path, sign.line)):
        by_code.setdefault(sign.code, []).append(sign)
    for code, alike in by_code.items():
        for number, sign in enumerate(alike[:MAX_OF_A_KIND], 1):
            is_cut = number == MAX_OF_A_KIND < len(alike)
            more = answers.say("more-alike", count=len(alike) - number) if is_cut else ""
            answers.remark(code, sign.path, sign.line, text=quoted(sign.text), more=more)


def _special_cases(inquiry: Inquiry) -> Iterator[Sign]:
    tested: set[str] = set()
    for change in inquiry.work.test_syntax:
        is_inline = bool(change.new.inline_tests)
        tested |= unfinished.literals_in(change.new, change.added_lines, only_inline_tests=is_inline)
    asked = " ".join(item["text"] for item in inquiry.package.requirements)
    for change in inquiry.work.sources if tested else ():
        yield from unfinished.special_cases(change, tested, asked)


def _only_for_tests(inquiry: Inquiry) -> Iterator[Sign]:
    new = [(change, each) for change in inquiry.work.sources for each in change.functions if change.is_new(each)]
    for change, function in new[:MAX_FUNCTIONS_SEARCHED]:
        name = function.short_name
        if _is_exported(inquiry, change, function) or unfinished.is_used_in(change.new, function):
            continue
        others = [path for path in inquiry.files_with(name) if path != change.path and not is_prose(path)]
        is_in_inline_tests = any(name in change.new.text_of(each) for each in change.new.inline_tests)
        if (others or is_in_inline_tests) and all(map(inquiry.is_test, others)):
            yield Sign("function-only-tested", change.path, function.line, name)


def _is_exported(inquiry: Inquiry, change: SourceChange, function: Definition) -> bool:
    """A package that names some of a module's functions in its entry file exports those alone."""
    if not change.language.is_exported(function.node, change.new.root):
        return False
    if "." in function.name or change.language.is_compiled:
        return True
    folder, _, name = change.path.rpartition("/")
    entries = (inquiry.read(f"{folder}/{entry}".lstrip("/")) for entry in _ENTRY_FILES if entry != name)
    text = b"".join(filter(None, entries)).decode(errors="replace")
    words = set(re.findall(r"\w+", text))
    names_others = name.partition(".")[0] in words and not words.isdisjoint(change.old.outermost_functions)
    return not names_others or bool(re.search(r"(?:import|export) \*", text))


def _without_assertions(inquiry: Inquiry, seen_failing: set[TestId]) -> Iterator[Sign]:
    for change in inquiry.work.test_syntax:
        for test in unfinished.tests_without_assertions(change):
            if not made_by(change.path, test.written_name, seen_failing):
                yield Sign("test-asserts-nothing", change.path, test.line, test.name)
