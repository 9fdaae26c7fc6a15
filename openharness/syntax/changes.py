"""What differs between two versions of a source file."""

import re
from collections import Counter
from functools import cached_property

from ast_grep_py import SgNode

from openharness.syntax.language import end, find, start
from openharness.syntax.source import Definition, Source, Tokens

# Words with which an addition to a test file could change what its old tests do.
_MAY_SILENCE = re.compile(
    r"(?i)skip|xfail|expectedfail|ignore|^only$|^todo$|^[xf](?:it|describe|test)$|autouse|^setup|^teardown|^before|^after"
    r"|mock|patch|pytestmark|load_tests|__test__|^TestMain$|^init$|^return$|^cfg$|^//go:|^pytest_"
)


class SourceChange:
    def __init__(self, old: Source, new: Source) -> None:
        self.path, self.language = new.path, new.language
        self.old, self.new = old, new

    @cached_property
    def functions(self) -> list[Definition]:
        """The functions that are new, or whose own code has changed."""
        return [each for name, each in self.new.functions.items() if self._differs(self.old.functions.get(name), each)]

    def _differs(self, old: Definition | None, new: Definition) -> bool:
        if old is None:
            return True
        if self.old.text_of(old) == self.new.text_of(new):
            return False
        return _own_tokens(self.old, old) != _own_tokens(self.new, new)

    def is_new(self, function: Definition) -> bool:
        return function.name not in self.old.functions

    @cached_property
    def changes_on_load(self) -> bool:
        """Whether the code that runs as the file is loaded has changed."""
        if _fails_to_parse(self.new) and not _fails_to_parse(self.old):
            return True
        return bool(self.new.text) and _outside_functions(self.old, names=False) != _outside_functions(
            self.new, names=False
        )

    @cached_property
    def changes_code(self) -> bool:
        """Whether anything has changed but layout, comments and inline tests."""
        if self.functions or self.old.functions.keys() != self.new.functions.keys():
            return True
        return _outside_functions(self.old, names=True) != _outside_functions(self.new, names=True)

    @cached_property
    def edited_names(self) -> list[str]:
        """The functions, tests and constants that were added, changed or removed."""
        old, new = self.old, self.new
        names = {each.written_name for each in (*self.functions, *self.new_tests, *self.old_tests)}
        names |= {each.written_name for name, each in old.functions.items() if name not in new.functions}
        for name in old.values.keys() | new.values.keys():
            before, after = (each.tokens([each.values[name]]) if name in each.values else () for each in (old, new))
            # Every task adds to `__all__`.
            if before != after and not name.startswith("__"):
                names.add(name)
        return sorted(names)

    @cached_property
    def examples(self) -> list[Definition]:
        """The functions whose documentation has new or changed examples."""
        before = {self.language.examples_of(each.node) for each in self.old.functions.values()} | {""}
        return [each for each in self.new.functions.values() if self.language.examples_of(each.node) not in before]

    @cached_property
    def added_lines(self) -> set[int]:
        """The lines that the function around them, or else the file, did not have."""
        changed = [(self.old.functions.get(each.name), each) for each in self.functions]
        lines = _added(self.old.text, self.new.text, 1)
        for old, new in changed:
            first = self.new.text.count("\n", 0, new.start) + 1
            lines |= _added(self.old.text_of(old) if old else "", self.new.text_of(new), first)
        return lines

    def is_added(self, node: SgNode) -> bool:
        return node.range().start.line + 1 in self.added_lines and not self.new.is_in_tests(node)

    @cached_property
    def new_tests(self) -> list[Definition]:
        """The tests that are new, or in their new form."""
        return _tests_only_in(self.new, self.old)

    @cached_property
    def old_tests(self) -> list[Definition]:
        """The tests that were changed or removed, in their old form."""
        return _tests_only_in(self.old, self.new)

    @cached_property
    def changes_test_support(self) -> bool:
        """Whether anything around the tests has changed, such as a helper or a table."""
        return _test_support(self.old, self.old) != _test_support(self.new, self.new)

    @cached_property
    def may_affect_old_tests(self) -> bool:
        """Whether tests that are as they were might now do something else, or not run."""
        added = [each for each in self.new_tests if each.name not in self.old.tests]
        is_redefined = self.path.endswith(".py") and any("#" in each.name for each in added)
        if is_redefined or any(re.match(r"fit\b|\w+\.only\b", self.new.text_of(each)) for each in added):
            return True
        before, after = _test_support(self.old, self.old), _test_support(self.new, self.old)
        remaining = iter(after)
        if not all(token in remaining for token in before):
            return True
        helpers = [each for name, each in _helpers(self.new).items() if name not in self.old.functions]
        headings = (self.new.text[each.start : start(each.node.field("body") or each.node)] for each in helpers)
        words = [*(Counter(after) - Counter(before)), *re.findall(r"\w+", " ".join(headings))]
        return any(_MAY_SILENCE.search(word) for word in words if not word.startswith(("'", "<")))


def _added(old: str, new: str, first_line: int) -> set[int]:
    before = Counter(line.strip() for line in old.split("\n"))
    lines = set()
    for number, line in enumerate(new.split("\n"), first_line):
        if before[line.strip()] > 0:
            before[line.strip()] -= 1
        else:
            lines.add(number)
    return lines


def _own_tokens(source: Source, function: Definition) -> Tokens:
    inside = [each for each in source.functions.values() if each is not function and function.holds(start(each.node))]
    return source.tokens_of(function, without=[each for each in inside if end(each.node) <= end(function.node)])


def _fails_to_parse(source: Source) -> bool:
    """Not counting a function whose body was read: its error may only be syntax that is newer than the grammar."""
    language = source.language
    errors = [each for each in find(source.root, ["ERROR"]) if not language.only_names(each)]
    errors += source.root.find_all(regex="^$") if source.text.strip() else []  # The parser made these tokens up.
    functions = [each for each in source.outermost_functions.values() if not language.is_abstract(each.node)]
    return any(not any(function.holds(start(error)) for function in functions) for error in errors)


def _outside_functions(source: Source, *, names: bool) -> Tokens:
    """With `names`, imports, exports and types count too."""
    language = source.language

    def only_declares(node: SgNode) -> bool:
        return not names and (node.kind() in language.types or language.only_names(node))

    without = [*source.outermost_functions.values(), *source.inline_tests]
    return source.tokens([source.root], without, only_declares) if source.text else ()


def _tests_only_in(source: Source, other: Source) -> list[Definition]:
    def is_the_same(test: Definition) -> bool:
        twin = other.tests.get(test.name)
        if twin is None:
            return False
        return source.text_of(test) == other.text_of(twin) or source.tokens_of(test) == other.tokens_of(twin)

    same_texts = {other.text_of(test) for test in other.tests.values() if "#" in test.name or "*" in test.name}
    return [test for test in source.tests.values() if not is_the_same(test) and source.text_of(test) not in same_texts]


def _helpers(source: Source) -> dict[str, Definition]:
    tests = {start(test.node) for test in source.tests.values()}
    return {name: each for name, each in source.outermost_functions.items() if start(each.node) not in tests}


def _test_support(source: Source, known: Source) -> Tokens:
    """Returns what is around the tests, without the helpers that `known` lacks."""
    unknown = [each for name, each in _helpers(source).items() if name not in known.functions]
    parts = [each.node for each in source.inline_tests] or [source.root]
    return source.tokens(parts, [*source.tests.values(), *unknown], source.language.only_names) if source.text else ()
