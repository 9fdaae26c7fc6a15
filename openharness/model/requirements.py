"""Reads the numbered requirements out of a Requirements section."""

import re
from typing import TypedDict

from openharness.model.markdown import Block
from openharness.model.sections import is_real_text
from openharness.model.text import one_line

_LABEL = re.compile(r"[\[(（【`]?[RrＲ]-?(\d{1,6})(?!\w|\.\d)[\])）】`]?\s*[:：.、|—–-]?\s*")
_LABEL_ON_A_LATER_LINE = re.compile(r"\n(?=[RＲ]\d{1,6}\s*[:：]|\d{1,6}、)")
_CHINESE_NUMBER = re.compile(r"(\d{1,6})、\s*")  # Not a list to Markdown, though it is one to its writer.


class Requirement(TypedDict):
    id: str
    text: str
    line: int


Problem = tuple[int, str]  # A line, and what is wrong there.


def read_requirements(blocks: list[Block]) -> tuple[list[Requirement], list[Problem]]:
    pieces = [
        block._replace(text=text, line=block.line + offset)
        for block in blocks
        for offset, text in enumerate([block.text] if _is_code(block) else _LABEL_ON_A_LATER_LINE.split(block.text))
    ]
    labels = [None if _is_code(block) else _label(block) for block in pieces]
    labelled_lists = {block.list_line for block, label in zip(pieces, labels, strict=True) if label and block.list_line}
    has_labels = any(labels)
    found: list[tuple[str, Block, list[str]]] = []
    problems: list[Problem] = []
    is_open = False
    for block, label in zip(pieces, labels, strict=True):
        if label:
            found.append((f"R{int(label[1])}", block, [block.text[label.end() :]]))
            is_open = True
        elif not has_labels and block.ordered and block.level == 1:
            # By position, as Markdown shows them: formatters renumber lists.
            found.append((f"R{len(found) + 1}", block, [block.text]))
            is_open = True
        elif is_open := is_open and _continues(found[-1][1], block):
            found[-1][2].append(block.text)
        elif block.kind == "item" and (block.list_line in labelled_lists or (block.ordered and block.level == 1)):
            problems.append((block.line, "this item has no id, so no check can cover it; start it with `R<number>:`"))
    seen: set[str] = set()
    for name, block, parts in found:
        if name in seen:
            problems.append((block.line, f"{name} is used twice"))
        elif not is_real_text("\n".join(parts)):
            problems.append((block.line, f"{name} is empty or a placeholder"))
        seen.add(name)
    return [{"id": name, "text": one_line(" ".join(parts)), "line": at.line} for name, at, parts in found], problems


def _label(block: Block) -> re.Match[str] | None:
    return _LABEL.match(block.text) or (None if block.level else _CHINESE_NUMBER.match(block.text))


def _is_code(block: Block) -> bool:
    return block.kind in ("fence", "indented")


def _continues(start: Block, block: Block) -> bool:
    if start.kind == "heading":
        return block.kind != "heading" or block.level > start.level
    if block.kind == "heading" or start.kind == "row":
        return False
    return block.level > start.level or (block.kind != "item" and block.level == start.level > 0)
