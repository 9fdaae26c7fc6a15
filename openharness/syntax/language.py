"""What the proof needs to know of a language. The defaults suit one with braces."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ast_grep_py import SgNode


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Returns the text with these edits, which do not overlap."""
    pieces, position = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*pieces, text[position:]])


def start(node: SgNode) -> int:
    return node.range().start.index


def end(node: SgNode) -> int:
    return node.range().end.index


def line_of(node: SgNode) -> int:
    return node.range().start.line + 1


def replacing(node: SgNode, text: str) -> Edit:
    return Edit(start(node), end(node), text)


def field_text(node: SgNode | None, name: str) -> str:
    child = node.field(name) if node else None
    return child.text() if child else ""


def find(node: SgNode, kinds: Iterable[str]) -> list[SgNode]:
    """Returns the nodes of these kinds at or below a node, in the order of the text."""
    rules = [{"kind": kind} for kind in kinds]
    return node.find_all(any=rules) if rules else []  # type: ignore[arg-type]


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


class Language:
    grammars: Mapping[str, str] = {}  # By the end of a file's name.
    is_compiled = False  # Whether a call must match its function's signature before any test can run.

    # Kinds of node.
    functions: tuple[str, ...] = ()
    containers: tuple[str, ...] = ()  # Classes and the like, whose names qualify their functions'.
    comments: tuple[str, ...] = ("comment",)
    imports: tuple[str, ...] = ()
    types: tuple[str, ...] = ()  # Declarations that never run.
    values: tuple[str, ...] = ()  # Constants and variables, where they are outside any function.
    strings: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()
    identifiers: tuple[str, ...] = ("identifier",)
    calls: tuple[str, ...] = ("call_expression",)
    conditionals: tuple[str, ...] = ("if_statement",)  # With the fields `condition` and `consequence`.
    cases: tuple[str, ...] = ()  # The arms of a switch.
    operations: tuple[str, ...] = ("binary_expression",)
    failures: tuple[str, ...] = ()  # Statements that raise an error.

    negation = "!({})"
    booleans = ("true", "false")
    failing_statement = ""
    silencer = ""  # A pattern for a comment or an attribute that switches a checker off.
    stub = ""  # A pattern for a body that only says that it is not written.
    header = ""  # Keeps linters and type checkers from judging a file that the proof has rewritten.

    def name_of(self, node: SgNode) -> str:
        """Returns the name of a function or a container, or nothing if it has none."""
        return field_text(node, "name")

    def owner_of(self, function: SgNode) -> str:
        """Returns the type of a method that is declared outside it."""
        return ""

    def whole(self, node: SgNode) -> list[SgNode]:
        """Returns a definition with its decorators or attributes, in the order of the text."""
        return [node]

    def value_of(self, node: SgNode) -> tuple[str, SgNode] | None:
        """Returns the name that a node of `values` sets, and the node to replace to change its value."""
        name = field_text(node, "name")
        return (name, node) if name and node.field("value") else None

    def is_documentation(self, node: SgNode) -> bool:
        return node.kind() in self.comments

    def only_names(self, node: SgNode) -> bool:
        """Whether a statement only imports or exports names."""
        return node.kind() in self.imports

    def bound_names(self, imported: SgNode) -> set[str]:
        return {each.text() for each in find(imported, self.identifiers)}

    def with_imports(self, root: SgNode, imports: list[SgNode]) -> Edit:
        first = self.first_statement(root)
        at = start(first) if first else end(root)
        return Edit(at, at, "".join(f"{each.text()}\n" for each in imports))

    def first_statement(self, root: SgNode) -> SgNode | None:
        """Returns the file's first statement after its documentation and imports."""
        statements = (each for each in root.named_children() if each.kind() != "hash_bang_line")
        return next(
            (each for each in statements if not self.is_documentation(each) and each.kind() not in self.imports), None
        )

    def tests(self, root: SgNode) -> Iterator[tuple[str, SgNode]]:
        """Yields each test's name, as near to its runner's as the text tells, and its node."""
        return iter(())

    def repeaters_of(self, test: SgNode) -> list[SgNode]:
        """Returns what makes several tests of one definition, such as the list that a loop goes through."""
        return []

    def inline_tests(self, root: SgNode) -> list[SgNode]:
        """Returns the top-level items of a source file that are only for its tests."""
        return []

    def examples_of(self, function: SgNode) -> str:
        """Returns the documentation of a function, if it has examples that run as tests."""
        return ""

    def at_start(self, function: SgNode, statement: str) -> list[Edit]:
        """Returns the edits that make a function begin with a statement."""
        body = function.field("body")
        return [Edit(start(body) + 1, start(body) + 1, f" {statement} ")] if body else []

    def early_return(self, function: SgNode) -> str:
        """Returns a statement that ends the function with an empty value, and leaves the rest compiling."""
        raise NotImplementedError

    def old_body(self, function: SgNode, old: SgNode) -> list[Edit]:
        body = function.field("body")
        return [replacing(body, field_text(old, "body"))] if body else []

    def probe(self, function: SgNode | None, number: int, marker: str) -> str:
        """Returns a statement that makes the file `marker`, or nothing if none can stand in this function."""
        raise NotImplementedError

    def probe_support(self, root: SgNode, numbers: list[int]) -> list[Edit]:
        """Returns the declarations that a file with these probes needs."""
        return []

    def on_load(self, root: SgNode, statement: str) -> list[Edit]:
        """Returns the edits that run a statement when the file is loaded, or none if the language has no such time."""
        first = self.first_statement(root)
        at = start(first) if first else end(root)
        return [Edit(at, at, f"\n{statement}\n")]

    def is_abstract(self, function: SgNode) -> bool:
        """Whether a function is meant to have no working body."""
        return function.field("body") is None

    def is_exported(self, function: SgNode, root: SgNode) -> bool:
        return True

    def swallowed_errors(self, root: SgNode) -> Iterator[SgNode]:
        return iter(())
