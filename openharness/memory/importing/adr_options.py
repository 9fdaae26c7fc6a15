"""Which of the options that an architecture decision record lists were turned down."""

import re

from openharness.memory.importing.passages import Line, plain

_END_OF_CHOICE = re.compile(r"(?i)\b(?:because|porque|instead of|rather than|over|not|since)\b|\.\s")
_LABEL = re.compile(r"(?i)\b(?:op[tcçz]\w+|alternativ\w+) (\w)\b")  # Option B
_MARKED = re.compile(r"(?i)✅|[(\[—–-] ?(?:chosen|selected|accepted|elegida|escolhida)\b")
_ENOUGH = 0.6  # Of an option's words, for the decision to be naming it.


def rejected_options(options: list[Line], decision: list[Line], *, has_the_choice: bool) -> list[Line]:
    """Most records list the chosen option among the others. If it cannot be told from them, none is returned."""
    first = next((plain(line.text) for line in decision if plain(line.text) and not line.level), "")
    choice = _END_OF_CHOICE.split(first)[0]
    top = min((line.level for line in options if line.level), default=0)
    names = [line for line in options if (line.level == top if top else line.starts_item)]
    others = [line for line in names if not _is_chosen(plain(line.text), choice)]
    if len(others) == len(names):
        return [] if has_the_choice else options
    return [Line(f"- {line.text}", 0, True) if line.level else line for line in others]


def _is_chosen(option: str, choice: str) -> bool:
    if _MARKED.search(option):
        return True
    if (label := _LABEL.search(option)) and (chosen := _LABEL.search(choice)):
        return label[1].casefold() == chosen[1].casefold()
    name = _words(re.split(r"[:：(]| [—–-] |\. ", _LABEL.sub("", option).lstrip(" :：—–-."))[0])
    said = _words(choice) - {"chosen", "option"}
    return bool(name and said) and len(name & said) >= _ENOUGH * min(len(name), len(said))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]\w*", text.casefold()))
