"""Reads, sets and removes our block in a Markdown file. A marker inside a code fence is text."""

import re

BEGIN, END = "<!-- openharness:begin -->", "<!-- openharness:end -->"
_LINE_START = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")
_FRONT_MATTER = re.compile(r"(?s)---[^\S\n]*\n(?:.*?\n)??---[^\S\n]*\n")


def _outline(text: str) -> list[tuple[str, int, str]]:
    """The tag, first line and text of each top-level block after any front matter."""
    from markdown_it import MarkdownIt

    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    tokens = MarkdownIt().disable("inline").parse(text)
    return [
        (token.tag or token.type, token.map[0], token.content.strip())
        for token in tokens
        if token.map and not token.level
    ]


def _span(text: str) -> tuple[int, int] | None:
    if "openharness:" not in text:
        return None
    marks = [
        (content, line) for tag, line, content in _outline(text) if tag == "html_block" and content in (BEGIN, END)
    ]
    if not marks:
        return None
    if [content for content, _ in marks] != [BEGIN, END]:
        raise ValueError(f"it needs one {BEGIN} and then one {END}, or neither")
    return marks[0][1], marks[1][1]


def read(text: str, _key: str) -> str | None:
    span = _span(text)
    return span and "".join(_LINE_START.split(text)[span[0] + 1 : span[1]]).strip() + "\n"


def put(text: str, _key: str, value: str) -> str:
    lines, block = _LINE_START.split(text), f"{BEGIN}\n\n{value}\n{END}\n"
    if span := _span(text):
        lines[span[0] : span[1] + 1] = [block]
    elif [tag for tag, _, _ in _outline(text)] == ["h1"] and text.endswith("\n"):
        lines.append(f"\n{block}")
    elif outline := _outline(text):
        # Early, since Codex cuts the end off a long file, but below a title.
        lines.insert(outline[outline[0][0] == "h1" and len(outline) > 1][1], f"{block}\n")
    else:
        lines.append(f"\n{block}" if text[-1:].strip() else block)
    return "".join(lines)


def remove(text: str, _key: str) -> str:
    lines = _LINE_START.split(text)
    if span := _span(text):
        first, last = span
        if first and not "".join(lines[last + 1 :]) and lines[first - 1] == "\n":
            first -= 1  # The blank line before a block that ends the file.
        del lines[first : last + 1 + (lines[last + 1 : last + 2] in (["\n"], ["\r\n"]))]
    return "".join(lines)
