"""The YAML that opens a Markdown file, between two `---` lines."""

import re

_FRONT_MATTER = re.compile(r"(\s*---[^\S\n]*\n)((?:.*?\n)??)(?:---|\.\.\.)[^\S\n]*(?:\n|\Z)", re.DOTALL)


def front_matter(text: str) -> str | None:
    """With blank lines in place of the opening, so that its line numbers are the file's."""
    return "\n" * found[1].count("\n") + found[2] if (found := _FRONT_MATTER.match(text)) else None


def split_front_matter(text: str) -> tuple[str, str]:
    """It, and the rest."""
    return (found[2], text[found.end() :]) if (found := _FRONT_MATTER.match(text)) else ("", text)
