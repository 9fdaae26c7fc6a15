"""Finds each decision in a document, with its reason and the alternatives that it rejects."""

import re
from collections.abc import Iterator

from openharness.model.decisions import Decision
from openharness.model.markdown import Block
from openharness.model.sections import OUT_OF_SCOPE, find_sections, is_real_text, section_named
from openharness.model.text import one_line

_LABELS = {
    "decision": r"decision(?: ?\d+)?|choice|chosen|decided|d\d+|决策\d*|决定|选择|结论",
    "reason": r"rationale|reasons?|reasoning|why(?: this \w+)?|because|理由|原因",
    "rejected": r"(?:rejected |other )?(?:alternatives?|options?)(?: considered| rejected)?|rejected|ruled out"
    r"|considered|(?:被?否决的?|放弃的)?(?:备选|替代)(?:方案)?|被?否决(?:的?方案)?|拒绝"
    r"|不选(?:的?(?:方案.?|原因|理由))?",
    "other": r"trade-?offs?|consequences?|examples?|implementation|context|risks?|notes?|status|代价|影响|示例|背景",
}
_LABEL = re.compile("|".join(rf"(?P<{name}>{words})\s*(?:[:：]\s*|$)" for name, words in _LABELS.items()), re.I)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<! vs\.)(?<!\d\.)\s+|(?<=[。！？；])\s*")
_REJECTS = re.compile(
    r"\b(?:rejected|ruled out|decided against|considered|turned down|not chosen)\b"
    r"|否决|不选|不采用|放弃|排除了|没有采用",
    re.I,
)
_BECAUSE = re.compile(r"\b(?:because|since|so that|in order to|to avoid)\b|因为|由于|为了|以免|以便", re.I)
_INSTEAD = re.compile(
    rf"(?:\binstead of |\brather than |, not |而不是|而非)(.+?)(?=[,;:，；。]|\.(?: |$)|{_BECAUSE.pattern}|$)", re.I
)


def read_decisions(file: str, blocks: list[Block]) -> list[tuple[Decision, list[Block]]]:
    """Each decision, with the blocks that it was read from."""
    section = find_sections(blocks, ("Decisions",)).get("Decisions")
    excluded = _out_of_scope(blocks)
    taken = set(map(id, excluded))
    deciding = [block for block in section.blocks if id(block) not in taken] if section else []
    decisions = [(_decision(file, group), group) for group in _real_groups(deciding)]
    entries = [_without_scope_label(block) for block in excluded]
    for group in _real_groups([block for block in entries if block.text]):
        lines = {block.line for block in group}
        decisions.append((_ruled_out(file, group), [block for block in excluded if block.line in lines]))
    return decisions


def _real_groups(blocks: list[Block]) -> list[list[Block]]:
    return [group for group in _groups(blocks) if any(is_real_text(block.text) for block in group)]


def _out_of_scope(blocks: list[Block]) -> list[Block]:
    """Returns what stands under such a heading, and each such label with the list that it introduces."""
    section = find_sections(blocks, (OUT_OF_SCOPE,)).get(OUT_OF_SCOPE)
    inside = set(map(id, section.blocks)) if section else set()
    found = []
    label: Block | None = None
    for block in blocks:
        if _without_scope_label(block) != block:
            label = block
        elif label and (block.level <= label.level or block.kind == "heading"):
            label = None
        if label or id(block) in inside:
            found.append(block)
    return found


def _without_scope_label(block: Block) -> Block:
    if block.kind == "heading":
        return block._replace(text="") if section_named(block.text) == OUT_OF_SCOPE else block
    label, *rest = re.split("[:：]", block.text, maxsplit=1)
    is_labelled = block.kind in ("paragraph", "item") and len(label) < 30 and section_named(label) == OUT_OF_SCOPE
    return block._replace(text="".join(rest).strip()) if is_labelled else block


def _ruled_out(file: str, group: list[Block]) -> Decision:
    entry = _decision(file, group)
    return entry._replace(decision=f"{OUT_OF_SCOPE}: {entry.decision}", rejected=[entry.decision])


def _label(text: str) -> tuple[str | None, str]:
    found = _LABEL.match(text)
    return (found.lastgroup, text[found.end() :]) if found else (None, text)


def _groups(blocks: list[Block]) -> Iterator[list[Block]]:
    """A decision is a heading with all below it, or else a list item, a row or a paragraph with what belongs to it."""
    group: list[Block] = []
    for block in blocks:
        if group and not _continues(group, block):
            yield group
            group = []
        group.append(block)
    if group:
        yield group


def _continues(group: list[Block], block: Block) -> bool:
    first, is_a_part = group[0], _label(block.text)[0] not in (None, "decision")
    if first.kind == "heading":
        return block.kind != "heading" or block.level > first.level or is_a_part
    if block.kind == "heading":
        return is_a_part
    if is_a_part or block.kind in ("fence", "indented") or (first.kind == "item" and block.level > first.level):
        return True
    if block.kind != "item":
        return block.level > 0 or group[-1].text.endswith((":", "："))
    # A list belongs to the words that introduce it.
    if (last := group[-1]).level == 0:
        return last.text.endswith((":", "：")) or not _label(last.text)[1]
    return first.level == 0 or block.list_line == last.list_line != first.list_line


def _decision(file: str, group: list[Block]) -> Decision:
    said: dict[str | None, list[str]] = {name: [] for name in (None, *_LABELS)}
    title = _label(re.sub(r"^\d+[.)、]\s*", "", group[0].text))[1] if group[0].kind == "heading" else ""
    for part, text in _parts(group[1:] if title else group):
        said[part].append(text)
    loose = [sentence for text in said["decision"] + said[None] for sentence in _SENTENCE_END.split(text) if sentence]
    statement = loose.pop(0) if loose and (said["decision"] or not title) else ""
    if statement.endswith((":", "：")) and loose:
        statement += f" {loose.pop(0)}"
    rejected = said["rejected"] + [sentence for sentence in loose if _REJECTS.search(sentence)]
    rejected = rejected or [found.strip() for found in _INSTEAD.findall(f"{title}; {statement}")]
    reasons = said["reason"] or [sentence for sentence in loose if not _REJECTS.search(sentence)]
    if not said["reason"] and (because := _BECAUSE.search(statement)) and because.start():
        statement, reasons = statement[: because.start()].rstrip(" ,，"), [statement[because.start() :], *reasons]
    # "X was rejected: it is slow" is often the only reason given.
    reasons = reasons or [text for text in rejected if _REJECTS.search(text)]
    text = "\n".join(block.text for block in group)
    decision = ": ".join(filter(None, (title, statement))) or one_line(text)
    return Decision(decision, _joined(reasons), rejected, text, file, group[0].line)


def _parts(blocks: list[Block]) -> Iterator[tuple[str | None, str]]:
    """Each stretch of text, with the label that it stands under."""
    part, part_level = None, 0
    for block in blocks:
        if block.kind in ("fence", "indented"):
            continue
        if block.kind == "row":
            yield from zip(("decision", "reason", "rejected"), block.text.split(" | ", 2), strict=False)
            continue
        level = -1 if block.kind == "heading" else block.level
        part = part if level > part_level else None
        text = ""
        for line in block.text.split("\n"):
            for sentence in _SENTENCE_END.split(line):
                label, rest = _label(sentence) if not text or re.search("[:：]", sentence) else (None, sentence)
                if label:
                    yield from [(part, one_line(text))] if text.strip() else []
                    part, part_level, text = label, level, ""
                text += f" {rest}"
        yield from [(part, one_line(text))] if text.strip() else []


def _joined(texts: list[str]) -> str:
    ended = (text if text.endswith(tuple(".!?:;。！？：；")) else f"{text};" for text in texts[:-1])
    return " ".join([*ended, *texts[-1:]])
