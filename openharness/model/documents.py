"""What the gates need to know about one design document, in a form that can be cached."""

import re
from typing import TYPE_CHECKING, TypedDict

from openharness.model.checks import Check
from openharness.model.layout import REQUIREMENTS, VERIFICATION
from openharness.model.states import STAGE_OF_DOCUMENT
from openharness.model.text import decode_resolved

if TYPE_CHECKING:
    from openharness.model.markdown import Block
    from openharness.model.requirements import Problem, Requirement

_STRAY = {REQUIREMENTS: (r"(R[1-9]\d*)\s*[:：]", "Requirements"), VERIFICATION: (r"(C[1-9]\d*)\s*[:：]", "Checks")}


class SectionState(TypedDict):
    line: int
    filled: bool


class Document(TypedDict):
    seal: str
    sections: dict[str, SectionState]
    requirements: list[Requirement]
    checks: list[Check]
    problems: list[Problem]
    overlooked: list[Problem]  # Problems that releases before 0.3 did not see.


def parse_document(name: str, content: bytes, path: str) -> Document:
    from openharness.model.markdown import read_blocks
    from openharness.model.seals import seal
    from openharness.model.sections import find_sections, has_real_text

    text = decode_resolved(content, path)
    blocks = read_blocks(text, path)
    sections = find_sections(blocks, STAGE_OF_DOCUMENT[name].sections)
    document: Document = {
        "seal": seal(text), "sections": {}, "requirements": [], "checks": [], "problems": [], "overlooked": [],
    }  # fmt: skip
    if "Requirements" in sections:
        from openharness.model.requirements import read_requirements

        read = read_requirements(sections["Requirements"].blocks)
        document["requirements"], document["problems"], document["overlooked"] = read
    if "Checks" in sections:
        from openharness.model.check_reader import read_checks

        document["checks"], document["problems"] = read_checks(sections["Checks"].blocks)
    if name in _STRAY and not document["problems"]:
        document["problems"] += _strays(name, blocks, document)
    for title, section in sections.items():
        has_items = title in ("Requirements", "Checks") and bool(document["requirements"] or document["checks"])
        document["sections"][title] = {"line": section.line, "filled": has_items or has_real_text(section.blocks)}
    return document


def _strays(name: str, blocks: list[Block], document: Document) -> list[Problem]:
    """A numbered item outside its section would be passed over, and the task verified without it."""
    pattern, section = _STRAY[name]
    known = {item["id"] for item in document["requirements"]} | {check["id"] for check in document["checks"]}
    labels = (
        (block.line, re.match(pattern, block.text)) for block in blocks if block.kind not in ("fence", "indented")
    )
    return [
        (line, f"{label[1]} is outside the {section} section, so it would not count; move it there")
        for line, label in labels
        if known and label and label[1] not in known
    ]
