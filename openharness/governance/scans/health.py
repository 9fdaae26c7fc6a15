"""Whether a client could load a skill and follow its links."""

import os
from collections.abc import Iterator
from urllib.parse import unquote, urlsplit

from openharness.governance.scans.reading import markdown
from openharness.model.findings import Refusal
from openharness.model.front_matter import front_matter
from openharness.model.yaml_read import read_yaml


def problems(text: str, file: str) -> Iterator[tuple[int, str]]:
    """Each line of a `SKILL.md` that has one, and what it is."""
    if not text.startswith("---") or (yaml := front_matter(text)) is None:
        yield 1, "does not open with front matter between two `---` lines"
    else:
        try:
            fields = read_yaml(yaml, file)["data"]
            yield from (
                (1, f"has no `{key}` in its front matter") for key in ("name", "description") if not fields.get(key)
            )
        except Refusal as refused:
            yield refused.findings[0].line or 1, "has front matter that is not valid YAML"
    for token in markdown().parse(text):
        for child in token.children or ():
            target = str(child.attrs.get("href") or child.attrs.get("src") or "")
            # A path that starts with a slash or a backslash could name another machine.
            is_relative = ":" not in target and not unquote(target).startswith(("/", "\\"))
            path = unquote(urlsplit(target).path) if is_relative else ""
            if path and not os.path.lexists(os.path.join(os.path.dirname(file), path)):
                yield (token.map or [0])[0] + 1, f"links to {path}, which does not exist"
