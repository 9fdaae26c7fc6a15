"""A package's Markdown as HTML in which its text stays text: no markup of its own, no script, nothing fetched."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from openharness.model.findings import refusal
from openharness.model.markdown import MAX_NESTING

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_SAFE_LINK = re.compile(r"https?://|mailto:", re.I)
_BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}
Tokens = Sequence[Token]


class Prose(NamedTuple):
    html: str  # Empty for a template that nobody has filled in.
    headings: list[str]


class _Renderer(RendererHTML):
    def html_inline(self, tokens: Tokens, idx: int, options: Any, env: Any) -> str:
        return escape(_COMMENT.sub("", tokens[idx].content), quote=False)

    def html_block(self, tokens: Tokens, idx: int, options: Any, env: Any) -> str:
        text = self.html_inline(tokens, idx, options, env).strip()
        return text and f'<p class="raw">{text}</p>'

    def image(self, tokens: Tokens, idx: int, options: Any, env: Any) -> str:
        label = f"[{tokens[idx].content or tokens[idx].attrs['src']}]"
        return f'<span class="unlinked">{escape(label)}</span>'

    def link_open(self, tokens: Tokens, idx: int, options: Any, env: Any) -> str:
        """A path in the repository leads nowhere from a file that travels alone."""
        if _SAFE_LINK.match(target := str(tokens[idx].attrs["href"])):
            return f'<a href="{escape(target)}" rel="noopener noreferrer" target="_blank">'
        return '<a class="unlinked">'

    def td_open(self, tokens: Tokens, idx: int, options: Any, env: Any) -> str:
        """The page's policy allows no `style` attribute."""
        side = str(tokens[idx].attrs.get("style", "")).removeprefix("text-align:")
        return f'<{tokens[idx].tag} class="{side}">' if side else f"<{tokens[idx].tag}>"

    th_open = td_open


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING + 4}, renderer_cls=_Renderer)
    return parser.enable(["table", "strikethrough"])


def render(text: str, path: str) -> Prose:
    parser, headings, has_text = _parser(), [], False
    tokens = parser.parse(text)
    for at, token in enumerate(tokens):
        if token.level > MAX_NESTING:
            raise refusal("too-deep", path, token.map[0] + 1 if token.map else None, limit=MAX_NESTING)
        if token.type.startswith("heading"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"  # The task's title is the page's first heading.
        elif token.children and tokens[at - 1].type == "heading_open":
            headings.append("".join(child.content for child in token.children))
        elif token.content:
            has_text = has_text or token.type != "html_block" or bool(_COMMENT.sub("", token.content).strip())
            if token.children and tokens[at - 2].type == "list_item_open":
                first = token.children[0]
                first.content = _BOXES.get(first.content[:4], first.content[:4]) + first.content[4:]
    return Prose(parser.renderer.render(tokens, parser.options, {}) if has_text else "", headings)
