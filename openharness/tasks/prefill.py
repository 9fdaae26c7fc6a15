"""Puts the requirements and checks given to `new` into the templates, whatever their language and layout."""

import re
from collections.abc import Mapping, Sequence

from openharness.model.escaping import as_fence, as_text
from openharness.model.layout import REQUIREMENTS, VERIFICATION
from openharness.model.markdown import read_blocks
from openharness.model.sections import find_sections, is_real_text
from openharness.model.states import STAGE_OF_DOCUMENT

MAX_TITLE_LENGTH = 70


def prefilled(
    templates: Mapping[str, str], title: str, summary: str | None, requirements: Sequence[str], checks: Sequence[str]
) -> dict[str, str]:
    texts = {}
    wanted = [re.sub(r"^\s*R\d+\s*[:：]\s*", "", text) for text in requirements]
    if wanted:
        items = "\n".join(f"- R{number}: {as_text(text)}" for number, text in enumerate(wanted, 1))
        problem = next(filter(is_real_text, [summary or "", title]), " ".join(wanted))
        sections = {"Problem": as_text(problem), "Goal": as_text(" ".join(wanted)), "Requirements": items}
        texts[REQUIREMENTS] = _filled(templates[REQUIREMENTS], REQUIREMENTS, sections)
    if checks:
        covers = ", ".join(f"R{number}" for number in range(1, max(len(wanted), 1) + 1))
        name = as_text(wanted[0] if len(wanted) == 1 and len(wanted[0]) <= MAX_TITLE_LENGTH else title)
        parts = [
            f"### C{number}: {name}\n\n- covers: {covers}\n\n{as_fence(command, 'sh')}"
            for number, command in enumerate(checks, 1)
        ]
        texts[VERIFICATION] = _filled(templates[VERIFICATION], VERIFICATION, {"Checks": "\n\n".join(parts)})
    return texts


def _filled(template: str, name: str, contents: Mapping[str, str]) -> str:
    """Each text replaces the guidance under its heading; a heading that the template lacks is added."""
    blocks = read_blocks(template, name)
    sections = find_sections(blocks, STAGE_OF_DOCUMENT[name].sections)
    lines = template.rstrip("\n").split("\n")
    for title in sorted(contents.keys() & sections.keys(), key=lambda title: -sections[title].line):
        start, inside = sections[title].line, sections[title].blocks
        later = (block.line - 1 for block in blocks if block.line > start and block not in inside)
        start += not lines[start - 1].lstrip().startswith("#")  # An underlined heading has two lines.
        lines[start : next(later, len(lines))] = ["", contents[title], ""]
    missing = [f"\n## {title}\n\n{text}\n" for title, text in contents.items() if title not in sections]
    return "\n".join(lines).rstrip("\n") + "\n" + "".join(missing)
