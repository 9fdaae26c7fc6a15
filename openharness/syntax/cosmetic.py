"""Do two versions of a source file differ only in comments and formatting?"""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from ast_grep_py import SgNode, SgRoot

from openharness.syntax.source import MAX_SOURCE_BYTES, parse

# Languages of which the proof knows nothing more than this.
_GRAMMARS = {
    ".java": "java", ".kt": "kotlin", ".scala": "scala", ".cs": "csharp", ".rb": "ruby", ".php": "php", ".c": "c",
    ".cc": "cpp", ".cpp": "cpp", ".h": "cpp", ".hpp": "cpp", ".swift": "swift", ".ex": "elixir", ".lua": "lua",
    ".sh": "bash",
}  # fmt: skip
# Comments that a compiler, an interpreter or a checker obeys.
_DIRECTIVE = re.compile(
    r"(?m)^#!.*|//(?:go:|export |line | *\+build|/ *<reference).*|#cgo.*|coding[:=].*|frozen_string_literal.*"
    r"|@jsx.*|@ts-[\w-]+|noqa|nosec|(?i:nolint)|type: *ignore|eslint-disable|pragma|__PURE__|shellcheck disable"
)


def is_cosmetic(path: str, old: bytes, new: bytes) -> bool:
    try:
        texts = [content.decode("utf-8-sig").replace("\r\n", "\n") for content in (old, new)]
    except UnicodeDecodeError:
        return False
    if max(len(old), len(new)) > MAX_SOURCE_BYTES or _DIRECTIVE.findall(texts[0]) != _DIRECTIVE.findall(texts[1]):
        return False
    before, after = parse(path, old), parse(path, new)
    if before and after:
        # Go compiles the comment above this import.
        return 'import "C"' not in after.text and before.tokens([before.root]) == after.tokens([after.root])
    if (grammar := _GRAMMARS.get(PurePosixPath(path).suffix)) is None:
        return False
    old_tokens, new_tokens = (list(_tokens(SgRoot(text, grammar).root())) for text in texts)
    return old_tokens == new_tokens


def _tokens(root: SgNode) -> Iterator[str]:
    waiting: list[SgNode | str] = [*reversed(root.children())]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            yield node
        elif "comment" in node.kind():
            continue
        elif node.is_leaf() or re.search("string|heredoc|literal$|ERROR", node.kind()) or _has_text_of_its_own(node):
            yield node.text()
        else:
            yield f"<{node.kind()}"
            waiting += [">", *reversed(node.children())]


def _has_text_of_its_own(node: SgNode) -> bool:
    """Some grammars give a part of a node's text no child."""
    in_children = "".join(child.text() for child in node.children())
    return "".join(in_children.split()) != "".join(node.text().split())
