"""What the gates need to know about one design document, in a form that can be cached."""

from typing import TYPE_CHECKING, TypedDict

from openharness.model.checks import Check
from openharness.model.states import STAGE_OF_DOCUMENT
from openharness.model.text import decode_resolved

if TYPE_CHECKING:
    from openharness.model.requirements import Problem, Requirement


class SectionState(TypedDict):
    line: int
    filled: bool


class Document(TypedDict):
    seal: str
    sections: dict[str, SectionState]
    requirements: list["Requirement"]
    checks: list[Check]
    problems: list["Problem"]


def parse_document(name: str, content: bytes, path: str) -> Document:
    from openharness.model.markdown import read_blocks
    from openharness.model.seals import seal
    from openharness.model.sections import find_sections, has_real_text

    text = decode_resolved(content, path)
    sections = find_sections(read_blocks(text, path), STAGE_OF_DOCUMENT[name].sections)
    document: Document = {"seal": seal(text), "sections": {}, "requirements": [], "checks": [], "problems": []}
    if "Requirements" in sections:
        from openharness.model.requirements import read_requirements

        document["requirements"], document["problems"] = read_requirements(sections["Requirements"].blocks)
    if "Checks" in sections:
        from openharness.model.check_reader import read_checks

        document["checks"], document["problems"] = read_checks(sections["Checks"].blocks)
    for title, section in sections.items():
        has_items = title in ("Requirements", "Checks") and bool(document["requirements"] or document["checks"])
        document["sections"][title] = {"line": section.line, "filled": has_items or has_real_text(section.blocks)}
    return document
