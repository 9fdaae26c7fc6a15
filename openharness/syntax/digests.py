"""Digests of tests, by which one is known again after it was renamed, moved or formatted.

Receipts store them, so the recipe never changes. That is why it splits the text by itself: only comments are found with
the parser, whose next version must not make every test look edited.
"""

import re
from collections import Counter

from openharness.model.seals import digest
from openharness.syntax.language import Edit, edited, end, find, start
from openharness.syntax.source import Definition, Source

_TOKEN = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|[^\s,;()\\]""")
_QUOTE = re.compile(r"""\\?['"]""")


def digests_of_tests(source: Source) -> dict[str, str]:
    """Returns them by name. Of two tests with one name, the later is the one that runs."""
    codes = {test.written_name: _code_of(source, test) for test in source.tests.values()}
    counts = Counter(codes.values())
    # Tests with the same code differ by their class or suite, and one must not pass for the other.
    return {name: digest(code if counts[code] == 1 else name + code)[:12] for name, code in codes.items()}


def _code_of(source: Source, test: Definition) -> str:
    comments = [each for node in source.language.whole(test.node) for each in find(node, source.language.comments)]
    body = test.node.field("body")
    opening = body.named_children()[:1] if body else []
    comments += [each for each in opening if source.language.is_documentation(each) and each not in comments]
    edits = [Edit(start(each) - test.start, end(each) - test.start, " ") for each in comments]
    text = edited(source.text_of(test), edits)
    own_name = re.split(r"::| > ", test.written_name)[-1]
    tokens = _TOKEN.findall(text.replace(own_name, "", 1))
    return _QUOTE.sub("'", " ".join(tokens))
