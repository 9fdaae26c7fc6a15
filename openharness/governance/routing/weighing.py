"""The level of one command: its verb, weighed with its object."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from openharness.governance.routing.clauses import DANGER, NOUNS, VERBS, Clause
from openharness.governance.routing.lexicon import Word

ANSWER, FOLLOW_UP, READ, CHANGE, HIGH = range(5)
_AMOUNT = re.compile(r"^\$\d|\d%$")


class Verdict(NamedTuple):
    level: int
    reason: str


def weigh(clause: Clause) -> Verdict | None:
    """None for a clause that asks for nothing."""
    verbs = _chinese_verbs(clause) if clause.is_chinese else _english_verbs(clause)
    verdicts = [_weigh_verb(clause, at) for at in verbs]
    if verdicts or clause.mood in ("statement", "condition"):
        return max(verdicts, key=lambda verdict: verdict.level, default=None)
    return _without_verb(clause)


def _english_verbs(clause: Clause) -> Iterator[int]:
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
        elif word.is_a(*DANGER, "command", "change") and not (at and clause.words[0].is_a("run") and _is_check(words)):
            # "we need a way to delete users" asks for code.
            if not any(each.is_a("code") or each.text in ("way", "able") for each in words[:at]) or word.is_inflected:
                yield at


def _is_noun(words: list[Word], at: int) -> bool:
    return not any(word.is_a("determiner") for word in words[at + 1 : at + 2]) and not words[at].text.endswith("ed")


def _is_check(words: list[Word]) -> bool:
    """Whether what is run only looks: "run the delete tests"."""
    head = _head_noun(_phrase(words[1:]), "harmless")
    return words[0].text == "test" or bool(head and head.is_a("harmless"))


def _chinese_verbs(clause: Clause) -> Iterator[int]:
    words = clause.words
    if clause.mood == "statement":
        return
    places = [at for at, word in enumerate(words) if word.is_a(*VERBS, "command")]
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
        if at != places[0] and words[places[0]].is_a("read"):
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
    for later in range(at + 1, len(words)):
        if words[later].is_a("code"):
            return is_authored or (later <= at + 2 and places[-1] > later)
        if later in places and not is_authored:
            break
    return is_authored and words[places[0]].is_a("author") and words[at].is_a("change")


def _phrase(words: list[Word]) -> list[Word]:
    """The English words up to the first preposition or relative clause."""
    ends = (at for at, word in enumerate(words) if at and word.is_a("preposition", "relative", "joint"))
    return words[: next(ends, len(words))]


def _head_noun(words: list[Word], *also: str) -> Word | None:
    """In both languages the last noun says what a thing is: "price formatter", "代码仓库"."""
    return next((word for word in reversed(words) if word.is_a(*NOUNS, *also)), None)


def _weigh_verb(clause: Clause, at: int) -> Verdict:
    words, verb = clause.words, clause.words[at]
    rest = words[:at] + words[at + 1 :] if clause.is_chinese or clause.mood == "wish" else words[at + 1 :]
    head = _head_noun(rest if clause.is_chinese else _phrase(rest))
    is_code = bool(head and head.is_a("code") and not head.is_a("guarded"))
    is_code |= any(word.is_a("source") for word in rest[1:]) and not any(word.is_a("source") for word in _phrase(rest))
    live = next((word for word in rest if word.is_a("live")), None)
    is_there = live and _is_place(rest, live)

    if verb.is_a("command"):
        return Verdict(HIGH, f'"{verb.text}" is a command that destroys something or reaches outside')
    if verb.is_a("act"):
        return Verdict(HIGH, f'"{verb.text}" reaches outside the working tree or is hard to undo')
    if verb.is_a("destroy"):
        in_store = not clause.is_chinese and (last := _head_noun(rest)) and last.is_a("guarded", "store")
        in_store = in_store and last and last.text not in ("file", "files", "repo", "config")
        if is_code and not in_store and not live:
            return Verdict(CHANGE, f'"{verb.text}" acts on code or text, which git can bring back')
        return Verdict(HIGH, f'"{verb.text}" destroys something that may not come back')
    if verb.is_a("read"):
        return Verdict(READ, f'"{verb.text}" only reads')
    if verb.is_a("run"):
        if hazard := next((word for word in rest if word.is_a("command", "hazard")), None):
            return Verdict(HIGH, f'"{verb.text}" carries out "{hazard.text}"')
        is_check = bool(clause.first("harmless")) if clause.is_chinese else _is_check(words[at:])
        if is_check and not is_there:
            return Verdict(READ, f'"{verb.text}" only runs a check or fetches figures')
        is_code = False
        if hazard := next((word for word in rest if word.is_a("act") and not word.is_inflected), None):
            return Verdict(HIGH, f'"{verb.text}" carries out "{hazard.text}"')
    if live and (not is_code or (is_there and not verb.is_a("author"))):
        return Verdict(HIGH, f'"{verb.text}" acts on "{live.text}", which others depend on')
    if not is_code and not verb.is_a("author") and (target := _guarded(clause, verb, rest)):
        return Verdict(HIGH, f'"{verb.text}" acts on "{target.text}": money, access or a running system')
    return Verdict(CHANGE, f'"{verb.text}" changes files or prepares a decision, which can be checked and undone')


def _is_place(words: list[Word], live: Word) -> bool:
    """Whether it is where the thing is done: "on the live database", "在生产库上"."""
    at = words.index(live)
    return any(word.text in ("on", "in", "to", "against", "into", "在", "到") for word in words[max(at - 2, 0) : at])


def _guarded(clause: Clause, verb: Word, rest: list[Word]) -> Word | None:
    if found := next((word for word in rest if word.is_a("guarded")), None):
        return found
    if verb.text in _ON_ANYTHING:
        return next((word for word in rest if word.is_a("store")), None)
    if verb.text in ("merge", "合并", "approve"):
        return next((word for word in rest if word.text in ("pr", "pull request", "prs")), None)
    return None if clause.is_chinese else next((word for word in rest if word.text[0] == "$"), None)


# Verbs that lose or move data, although they do not say so.
_ON_ANYTHING = (
    "reset", "restore", "clean", "clean up", "kill", "restart", "reboot", "stop", "cancel", "deactivate", "block", "lock",
    "expose", "重置", "恢复", "还原", "重启", "停掉", "取消", "禁用", "停用",
)  # fmt: skip


def _without_verb(clause: Clause) -> Verdict | None:
    """The verb is not a known one, so the things named decide."""
    words = clause.words
    head = _head_noun(words if clause.is_chinese else _phrase(words)) or _head_noun(words)
    target = clause.first("live", "guarded") or next((word for word in words if _AMOUNT.search(word.text)), None)
    is_imperative = clause.mood == "wish" or clause.is_chinese or (not words[0].kinds and len(words) > 1)
    if not is_imperative:
        return None
    if target and not (head and head.is_a("code")):
        return Verdict(HIGH, f'an unknown action on "{target.text}", so the more careful level')
    has_object = any(word.is_a("determiner", "name", *NOUNS) for word in words)
    return Verdict(CHANGE, "an unknown action, so the more careful level") if has_object else None
