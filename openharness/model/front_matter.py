"""The YAML that opens a Markdown file, between two `---` lines."""


def front_matter(text: str) -> str | None:
    """With blank lines in place of the opening, so that its line numbers are the file's."""
    lines = text.split("\n")
    rules = [at for at, line in enumerate(lines) if line.rstrip() in ("---", "...")]
    if len(rules) < 2 or "".join(lines[: rules[0]]).strip():
        return None
    return "\n" * (rules[0] + 1) + "\n".join(lines[rules[0] + 1 : rules[1]])
