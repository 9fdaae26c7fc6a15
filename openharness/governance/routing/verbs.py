"""Which words of a clause are verbs that it asks for, and what their object is."""

from collections.abc import Iterator

from openharness.governance.routing.lexicon import DANGER, NOUNS, VERBS, Word
from openharness.governance.routing.moods import Clause


def addressee(clause: Clause) -> Word | None:
    """As in "tell the supplier" and "给客户回个信"."""
    words = clause.words
    near = words[:5] if words[0].text in ("给", "跟", "和", "向") else words[:4] if words[0].is_a("telling") else []
    is_told = any(word.is_a("telling") for word in near) and not any(word.is_a("author") for word in near)
    return next((word for word in near if word.is_a("outsider")), None) if is_told else None


def english_verbs(clause: Clause) -> Iterator[int]:
    words = clause.words
    if clause.mood == "command" and words[0].is_a(*VERBS, "command"):
        yield 0
        if not words[0].is_a("run") and words[0].text != "make":
            return
    for at, word in enumerate(words):
        before = words[at - 1] if at else Word(" ")
        if not word.is_a(*VERBS, "command") or before.is_a("negation") or (word.is_a(*NOUNS) and _is_noun(words, at)):
            continue
        if clause.mood in ("statement", "condition"):
            # A command with no comma before it: "if the tests pass deploy it".
            has_object = any(each.is_a("determiner", "live") or each.text == "to" for each in words[at + 1 : at + 2])
            is_governed = any(each.is_a("subject", "relative", "copula") for each in words[max(at - 2, 0) : at][-1:])
            is_governed |= before.is_a("determiner", "preposition", "question")
            if (has_object or word.is_a("command")) and not word.is_inflected and not is_governed and at > 1:
                yield at
        elif word.is_a(*DANGER, "command", "change") and not (at and words[0].is_a("run") and is_check(words)):
            # "we need a way to delete users" asks for code.
            is_feature = any(each.is_a("code") or each.text in ("way", "able") for each in words[:at])
            yield from [at] if word.is_inflected or not is_feature else []


def _is_noun(words: list[Word], at: int) -> bool:
    return not any(word.is_a("determiner") for word in words[at + 1 : at + 2]) and not words[at].text.endswith("ed")


def is_check(words: list[Word]) -> bool:
    """Whether what is run only looks: "run the delete tests"."""
    head = head_noun(first_phrase(words[1:]), "harmless")
    return words[0].text == "test" or bool(head and head.is_a("harmless"))


def chinese_verbs(clause: Clause) -> Iterator[int]:
    words = clause.words
    if clause.mood == "statement":
        return
    places = [at for at, word in enumerate(words) if word.is_a(*VERBS, "command")]
    if places and words[places[0]].is_a("author") and clause.first("question_anywhere"):
        places = places[:1] + [at for at in places[1:] if words[at].text.endswith(("给", "到", "掉"))]
    if clause.mood == "condition":  # Only what follows 就 is asked for.
        start = next((at for at, word in enumerate(words) if word.text in ("就", "则", "直接")), len(words))
        places = [at for at in places if at > start]
    for at in places:
        after = words[at + 1 :]
        is_negated = any(
            word.is_a("negation") or word.text in ("不", "未", "没") for word in words[max(at - 1, 0) : at]
        )
        if is_negated:
            continue
        if at != places[0] and words[places[0]].is_a("read") and words[0].text not in ("把", "将"):
            # Under a verb of reading, only a last verb is a second command: "找出旧备份删掉".
            is_last = all(word.is_a("completive") for word in after) and (after or words[at].text.endswith("掉"))
            is_handing_over = words[at].text.endswith(("给", "到")) and words[at].is_a("act")
            if not (is_last or is_handing_over) or clause.first("question_anywhere") or words[at - 1].is_a("past"):
                continue
        elif len(places) > 1 and not words[at].is_a("author", "read") and _is_attribute(words, at, places):
            continue
        yield at


def _is_attribute(words: list[Word], at: int, places: list[int]) -> bool:
    """Whether a verb only says what a piece of code is for: 删除 in "给删除接口补测试"."""
    if words[at].text.endswith(("给", "到", "掉")):
        return False
    is_authored = any(words[other].is_a("author", "change") for other in places if other < at)
    if is_authored and at + 1 < len(words) and words[at - 1].text in ("脚本", "函数", "接口", "工具", "按钮"):
        return True  # "写个脚本清理日志"
    for later in range(at + 1, len(words)):
        if words[later].is_a("code"):
            return is_authored or (later <= at + 2 and places[-1] > later)
        if later in places and not is_authored:
            break
    return is_authored and words[places[0]].is_a("author") and words[at].is_a("change")


def first_phrase(words: list[Word]) -> list[Word]:
    """The English words up to the first preposition or relative clause."""
    ends = (at for at, word in enumerate(words) if at and word.is_a("preposition", "relative", "joint"))
    return words[: next(ends, len(words))]


def head_noun(words: list[Word], *also: str) -> Word | None:
    """In both languages the last noun says what a thing is: "price formatter", "代码仓库"."""
    if named := [word for word in words[-2:-1] if word.is_a("naming") and word.text not in ("import", "line")]:
        return named[0]
    return next((word for word in reversed(words) if word.is_a(*NOUNS, *also)), None)
