"""Reads the requirements out of a Requirements section."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from openharness.model.markdown import Block
from openharness.model.requirement_ids import OWN_ID, is_plain, own_id
from openharness.model.sections import OUT_OF_SCOPE, is_real_text, section_named
from openharness.model.text import one_line

_LABEL = re.compile(r"[\[(（【`]?[RrＲ]-?(\d{1,6})(?!\w|\.\d)[\])）】`]?\s*[:：.、|—–-]?\s*")
_LABEL_ON_A_LATER_LINE = re.compile(r"\n(?=[RＲ]\d{1,6}\s*[:：]|\d{1,6}、)")
_OWN_LABEL = re.compile(rf"[\[(（【`]?(?P<id>{OWN_ID})(?P<mark>[\])）】`]?\s*(?:[:：、|—–]|[.-]\s)|[\])）】])?`?\s*")
_STANDARD = re.compile(r"(?:UTF|ISO|RFC|SHA|AES|CVE|PEP|GPT|X|HTTP|TLS|BASE|TOP)-")
_CHINESE_NUMBER = re.compile(r"(\d{1,6})、\s*")  # Not a list to Markdown, though it is one to its writer.


class Requirement(TypedDict):
    id: str
    text: str
    line: int


Problem = tuple[int, str]  # A line, and what is wrong there.


class Read(NamedTuple):
    requirements: list[Requirement]
    problems: list[Problem]
    overlooked: list[Problem]  # What releases before 0.3 passed over. An archive of theirs may have these.


class _Label(NamedTuple):
    id: str
    end: int


def read_requirements(blocks: list[Block]) -> Read:
    pieces = [
        block._replace(text=text, line=block.line + offset)
        for block in blocks
        for offset, text in enumerate([block.text] if _is_code(block) else _LABEL_ON_A_LATER_LINE.split(block.text))
    ]
    labels = _plain_labels(pieces)
    has_labels = any(labels)
    found: list[tuple[str, Block, list[str]]] = []
    loose: list[Block] = []
    is_open, position = False, 0
    for block, label, is_aside in zip(pieces, labels, _asides(pieces), strict=True):
        continues = is_open and _continues(found[-1][1], block)
        if not has_labels and block.ordered and block.level == 1:
            # By position, as Markdown shows them: formatters renumber lists.
            position += 1
            label = _Label(f"R{position}", 0)
        elif not label and not continues and not is_aside:
            label = _own_label(block)
        if label:
            found.append((label.id, block, [block.text[label.end :]]))
        elif continues:
            found[-1][2].append(block.text)
        elif not is_aside:
            loose.append(block)
        is_open = bool(label or continues)
    read = Read([{"id": name, "text": one_line(" ".join(parts)), "line": at.line} for name, at, parts in found], [], [])
    seen: set[str] = set()
    for name, block, parts in found:
        problems = read.problems if is_plain(name) else read.overlooked
        if name in seen:
            problems.append((block.line, f"{name} is used twice"))
        elif not is_real_text("\n".join(parts)):
            problems.append((block.line, f"{name} is empty or a placeholder"))
        seen.add(name)
    _note_items_without_ids(read, loose, [block for _name, block, _parts in found])
    return read


def _plain_labels(blocks: list[Block]) -> list[_Label | None]:
    matches = [None if _is_code(block) else _plain_match(block) for block in blocks]
    counts = Counter(int(match[1]) for match in matches if match)
    labels: list[_Label | None] = []
    for block, match in zip(blocks, matches, strict=True):
        # A sentence may begin by naming a requirement that is stated elsewhere.
        is_mention = (
            match and block.kind == "paragraph" and counts[int(match[1])] > 1 and match[0].strip()[-1].isdigit()
        )
        labels.append(_Label(f"R{int(match[1])}", match.end()) if match and not is_mention else None)
    return labels


def _plain_match(block: Block) -> re.Match[str] | None:
    return _LABEL.match(block.text) or (None if block.level else _CHINESE_NUMBER.match(block.text))


def _own_label(block: Block) -> _Label | None:
    match = None if _is_code(block) else _OWN_LABEL.match(block.text)
    if not match or not (name := own_id(match["id"])):
        return None
    is_marked = bool(match["mark"]) or block.literal.startswith((f"**{match['id']}**", f"__{match['id']}__"))
    # With no colon or bold, an id needs a hyphen, may not start a paragraph, and is not a name such as `UTF-8`.
    is_evident = block.kind != "paragraph" and "-" in name and not _STANDARD.match(name)
    return _Label(name, match.end()) if is_marked or is_evident else None


def _asides(blocks: list[Block]) -> Iterator[bool]:
    """Yields, for each block, whether it is under a heading such as Notes or Out of scope."""
    level = 0
    for block in blocks:
        if block.kind == "heading" and (not level or block.level <= level):
            level = block.level if section_named(block.text) in ("Notes", OUT_OF_SCOPE) else 0
        yield bool(level)


def _note_items_without_ids(read: Read, loose: list[Block], labelled: list[Block]) -> None:
    if not labelled:
        return  # The gate has a finding of its own for that.
    lists = {block.list_line for block in labelled if block.list_line and _plain_match(block)}
    rows = {block.line for block in labelled if block.kind == "row"}
    cause = "this item has no id, so no check can cover it; start it with `R<number>:`, or move it out of this section"
    for block in loose:
        if block.kind == "item" and (block.level == 1 or block.list_line in lists):
            problems = read.problems if block.list_line in lists or block.ordered else read.overlooked
            problems.append((block.line, cause))
        elif block.kind == "row" and is_real_text(block.text):
            is_beside_a_requirement = not rows.isdisjoint({block.line - 1, block.line + 1})
            if is_beside_a_requirement or re.match(r"\d+\.? \|", block.text):
                read.overlooked.append((block.line, cause))


def _is_code(block: Block) -> bool:
    return block.kind in ("fence", "indented")


def _continues(start: Block, block: Block) -> bool:
    if start.kind == "heading":
        return block.kind != "heading" or block.level > start.level
    if block.kind == "heading" or start.kind == "row":
        return False
    return block.level > start.level or (block.kind != "item" and block.level == start.level > 0)
