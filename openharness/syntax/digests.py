"""Digests of tests, by which one is known again after it was renamed, moved or formatted.

Receipts store them, so the recipe never changes. That is why it splits the text by itself, and asks the parser only
where things are: its next version must not make every test look edited.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ast_grep_py import SgNode

from openharness.model.seals import digest
from openharness.syntax.language import Edit, edited, end, find, start
from openharness.syntax.source import Definition, Source

_TOKEN = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|[^\s,;()\\]""")
_QUOTE = re.compile(r"""\\?['"]""")
_IMPORTS = re.compile(r"\b(?:require|import)\(")


class _Value(NamedTuple):
    """A constant or a variable, such as a table of cases."""

    node: SgNode
    scope: range


def digests_of_tests(source: Source) -> dict[str, str]:
    """Returns them by name."""
    codes = _codes(source)
    counts = Counter(codes.values())
    # Tests with the same code differ by their class or suite, and one must not pass for the other.
    return {name: digest(code if counts[code] == 1 else name + code)[:12] for name, code in codes.items()}


def only_gained(old: Source, old_name: str, new: Source, new_name: str) -> bool:
    """Whether a test still says all that it said."""
    remaining = iter(_codes(new).get(new_name, "").split())
    return all(token in remaining for token in _codes(old).get(old_name, "").split())


def _codes(source: Source) -> dict[str, str]:
    """The tests of one name are taken together."""
    values = _values(source) if source.tests else {}
    codes: dict[str, str] = {}
    for test in source.tests.values():
        codes[test.written_name] = codes.get(test.written_name, "") + _code_of(source, test, values)
    return codes


def _code_of(source: Source, test: Definition, values: dict[str, list[_Value]]) -> str:
    """Returns the test without its name, the loops that make it, and the values outside it that those name."""
    own_name = re.split(r"::| > ", test.written_name)[-1]
    text = _without_comments(source, source.language.whole(test.node)).replace(own_name, "", 1)
    loops = [_without_comments(source, [node]) for node in source.language.repeaters_of(test.node)]
    tokens = _TOKEN.findall(" ".join([text, *loops]))
    for name in sorted(values.keys() & set(tokens)):
        for value in values[name]:
            if test.start in value.scope and not test.holds(start(value.node)):
                tokens += _TOKEN.findall(_without_comments(source, [value.node]))
    return _QUOTE.sub("'", " ".join(tokens))


def _values(source: Source) -> dict[str, list[_Value]]:
    language = source.language
    values: dict[str, list[_Value]] = {}
    for node in find(source.root, language.values):
        found = language.value_of(node)
        if found and not _IMPORTS.search(node.text()):
            around = (each for each in node.ancestors() if each.kind() in (*language.functions, *language.containers))
            scope = next(around, source.root)
            values.setdefault(found[0], []).append(_Value(found[1], range(start(scope), end(scope))))
    return values


def _without_comments(source: Source, nodes: Sequence[SgNode]) -> str:
    language, first = source.language, start(nodes[0])
    comments = [each for node in nodes for each in find(node, language.comments)]
    body = (nodes[-1].field("definition") or nodes[-1]).field("body")
    opening = [each for each in body.named_children() if each.kind() not in language.comments][:1] if body else []
    comments += filter(language.is_documentation, opening)
    edits = [Edit(start(each) - first, end(each) - first, " ") for each in comments]
    return edited(source.text[first : end(nodes[-1])], edits)
