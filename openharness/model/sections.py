"""Finds a document's required sections, and tells real text from a placeholder."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from openharness.model.markdown import Block

OUT_OF_SCOPE = "Out of scope"
# The English name, then the Chinese one that templates use, then other names (most are the original tool's).
HEADINGS = {
    "Problem": ("问题", "Problem Statement", "Problems", "问题陈述", "问题描述"),
    "Goal": ("目标", "Goals"),
    "Requirements": ("需求", "Requirement", "Required Outcomes", "必须交付的结果", "交付物", "要求", "需求列表"),
    "Approach": ("方案", "Proposed Structure", "推荐结构", "总体方案", "思路", "方法"),
    "Decisions": ("决策", "Decision", "Trade-offs", "取舍", "决定", "关键决策"),
    "Changes": ("变更", "Files Added Or Changed", "新增或修改文件", "改动", "修改"),
    "Test plan": ("测试计划", "Runtime Verification Plan", "可观察性与验证准备", "测试方案"),
    "Checks": ("检查", "检查项", "验证项"),
    OUT_OF_SCOPE: ("不在范围内", "Not in scope", "Non-goals", "Non-goal", "范围外", "范围之外", "非目标", "不做"),
    "Notes": ("备注", "Note"),
}
_NUMBER = re.compile(r"^[(（]?(?:\d+(?:\.\d+)*[.)、）]?|[一二三四五六七八九十]+[.、)）]|[ivxIVX]+[.)])")
_LATER = "todo|tbd|tba|tbc|fixme|wip|待定|待补充|待填写|待确认|待完善|待办"
_FILLER = re.compile(
    rf"(?:{_LATER}|xx|xxx|na|placeholder|tobe(?:done|determined|decided|defined|written|added)"
    r"|fill(?:this|me)?in(?:later)?|comingsoon|later|略|暂无|同上|\d)*"
)
_PROMISE = re.compile(rf"\W*(?:{_LATER})\s*(?:[:—]|- )|<[^<>]*>$|\[[^\[\]]*\]$|[^:]{{1,30}}:\s*(?:{_LATER})?\W*$")


class Section(NamedTuple):
    line: int
    blocks: list[Block]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


_NAME_OF = {_letters(heading): name for name, others in HEADINGS.items() for heading in (name, *others)}


@lru_cache(maxsize=64)
def section_named(heading: str) -> str | None:
    letters = _letters(_NUMBER.sub("", heading.strip()))
    # A heading may carry both languages, as in "Goal (目标)".
    scripts = re.findall(r"[\x00-\x7f]+|[^\x00-\x7f]+", letters)
    names = {_NAME_OF.get(part) for part in scripts}
    return names.pop() if len(names) == 1 else None


def find_sections(blocks: list[Block], wanted: tuple[str, ...]) -> dict[str, Section]:
    headings = [block for block in blocks if block.kind == "heading"]
    titled = sum(block.level == 1 for block in headings) == 1 and headings[0].level == 1
    has_title = titled and any(section_named(block.text) in wanted for block in headings[1:])
    sections: dict[str, Section] = {}
    inside: list[tuple[int, str]] = []
    for block in blocks:
        if block.kind == "heading":
            inside = [(level, name) for level, name in inside if level < block.level]
        for _level, name in inside:
            sections[name].blocks.append(block)
        if block.kind == "heading" and not (has_title and block is headings[0]):
            found = section_named(block.text)
            if found and found in wanted and all(found != name for _level, name in inside):
                sections.setdefault(found, Section(block.line, []))
                inside.append((block.level, found))
    return sections


def is_real_text(text: str) -> bool:
    lines = unicodedata.normalize("NFKC", text).casefold().splitlines()
    return any(not _is_filler(line) and not _PROMISE.match(" ".join(line.split())) for line in lines)


def _is_filler(line: str) -> bool:
    letters = _letters(line)
    return len(letters) <= 40 and bool(_FILLER.fullmatch(letters))


def has_real_text(blocks: list[Block]) -> bool:
    return any(block.kind != "heading" and is_real_text(block.text) for block in blocks)
