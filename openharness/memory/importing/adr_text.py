"""An architecture decision record's text as one decision, with its context around it."""

import re
from itertools import groupby

from openharness.memory.importing import places
from openharness.memory.importing.adr_options import rejected_options
from openharness.memory.importing.passages import Line, Outline, Passage, cut
from openharness.memory.importing.places import DECISIONS, Place, words
from openharness.model.escaping import as_fence

_CONTEXT = r"context\w*|contesto|kontext|контекст|背景|コンテキスト|배경|맥락|problem\w*"
_DECISION = (
    r"(?:the |our |final )?(?:decisions?(?: outcome| made)?|outcome)|decisi[oó]n(?: tomada)?|decis[aã]o|decisione"
    r"|décision|entscheidung|besluit|решение|决策|决定|決策|決定(?:事項|内容)?|결정(?: 사항)?"
    r"|resultado d[ea] (?:la )?decis\w+"
)
_OPTIONS = (
    r"(?:considered )?(?:options|alternatives)(?: considered)?|(?:opciones|opções|alternativas)(?: consideradas)?"
)
_PARTS = {
    "Decision": _DECISION,
    "Rationale": r"rationale|reasons?|reasoning|justification|justificación|justificativa|理由",
    "Alternatives": rf"(?:rejected )?(?:{_OPTIONS})(?: rejected)?",
    "Consequences": r"consequences|consecuencias|consequências|conseguenze|conséquences|konsequenzen|последствия|影响",
}


def _part(heading: str) -> str | None:
    plain_heading = words(re.split("[:：]", heading)[0])
    return next((part for part, names in _PARTS.items() if re.fullmatch(names, plain_heading)), None)


def _route(heading: str, _before: Place | None) -> Place:
    if _part(heading):
        return DECISIONS
    if re.match(_CONTEXT, words(heading)):
        return places.PROBLEM
    return places.DESIGN if heading else places.NOTES


def has_decision(document: Outline) -> bool:
    return any(line.level and _part(line.text) == "Decision" for line in document.lines)


def adr_passages(title: str, document: Outline) -> list[Passage]:
    passages = cut(document, _route)
    parts: dict[str, list[Line]] = {part: [] for part in _PARTS}
    rest = []
    for passage in passages:
        if passage.place != DECISIONS:
            rest.append(passage)
        else:
            remark = re.split("[:：]", passage.heading, maxsplit=1)[1:]
            parts[_part(passage.heading) or "Decision"] += [*map(Line, remark), Line(""), *passage.lines]
    if not any(line.text.strip() for line in parts["Decision"]):
        # With no section that is known to be the decision, the title says what it is and all the rest why.
        return [Passage(DECISIONS, title, _with_tables_fenced(document.lines) or [Line(title)])]
    # "Alternatives" may be only those that lost, which "options" never are.
    headings = " ".join(words(each.heading) for each in passages if _part(each.heading) == "Alternatives")
    has_the_choice = not re.search("alternativ|rejected", headings)
    rejected = rejected_options(parts["Alternatives"], parts["Decision"], has_the_choice=has_the_choice)
    if rejected != parts["Alternatives"]:
        rest.append(Passage(places.DESIGN, "Considered options", parts["Alternatives"]))
    parts["Alternatives"] = rejected
    lines = [line for part, said in parts.items() if said for line in (Line(""), Line(part, 2), *said)]
    return [*rest, Passage(DECISIONS, title, _with_tables_fenced(lines))]


def _with_tables_fenced(lines: list[Line]) -> list[Line]:
    """Under Decisions, a table's columns would be read as choice, reason and what was rejected."""
    fenced: list[Line] = []
    for is_table, run in groupby(lines, lambda line: not line.is_code and line.text.lstrip().startswith("|")):
        if is_table:
            fence = as_fence("\n".join(line.text for line in run), "text")
            fenced += [Line(text, is_code=True) for text in fence.split("\n")]
        else:
            fenced += run
    return fenced
