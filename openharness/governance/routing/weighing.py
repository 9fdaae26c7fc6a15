"""The level of one command: its verb, weighed with its object."""

import re
from typing import NamedTuple

from openharness.governance.routing.lexicon import NOUNS, Word
from openharness.governance.routing.moods import Clause
from openharness.governance.routing.verbs import (
    addressee,
    chinese_verbs,
    english_verbs,
    first_phrase,
    head_noun,
    is_check,
)

ANSWER, FOLLOW_UP, READ, CHANGE, HIGH = range(5)
_AMOUNT = re.compile(r"^\$\d|\d%$")
_SOURCES = ("file", "repo", "config", "文件", "配置")  # What code is taken out of.


class Verdict(NamedTuple):
    level: int
    reason: str


def weigh(clause: Clause) -> Verdict | None:
    """None for a clause that asks for nothing."""
    if clause.mood in ("command", "wish") and (outsider := addressee(clause)):
        return Verdict(HIGH, f'it sends word to "{outsider.text}"')
    verbs = chinese_verbs(clause) if clause.is_chinese else english_verbs(clause)
    verdicts = [_weigh_verb(clause, at) for at in verbs]
    if verdicts or clause.mood in ("statement", "condition"):
        return max(verdicts, key=lambda verdict: verdict.level, default=None)
    return _without_verb(clause)


def _weigh_verb(clause: Clause, at: int) -> Verdict:
    words, verb = clause.words, clause.words[at]
    rest = words[:at] + words[at + 1 :] if clause.is_chinese or clause.mood == "wish" else words[at + 1 :]
    head = head_noun(rest if clause.is_chinese else first_phrase(rest))
    is_code = bool(head and head.is_a("code") and not head.is_a("guarded"))
    is_code |= any(word.is_a("source") for word in rest[1:]) and not any(
        word.is_a("source") for word in first_phrase(rest)
    )
    live = next((word for word in rest if word.is_a("live")), None)
    is_there = live and _is_place(rest, live)

    if verb.is_a("command"):
        return Verdict(HIGH, f'"{verb.text}" is a command that destroys something or reaches outside')
    if verb.is_a("act"):
        return Verdict(HIGH, f'"{verb.text}" reaches outside the working tree or is hard to undo')
    if verb.is_a("destroy"):
        in_store = not clause.is_chinese and (last := head_noun(rest)) and last.is_a("guarded", "store")
        in_store = in_store and last and last.text not in _SOURCES
        is_file = head and head.text in ("readme", "changelog") and verb.text == "delete"
        if is_code and not in_store and not live and not is_file and _is_whole_object(clause, rest, head):
            return Verdict(CHANGE, f'"{verb.text}" acts on code or text, which git can bring back')
        return Verdict(HIGH, f'"{verb.text}" destroys something that may not come back')
    if verb.is_a("read"):
        return Verdict(READ, f'"{verb.text}" only reads')
    if verb.is_a("run"):
        if hazard := next((word for word in rest if word.is_a("command", "hazard")), None):
            return Verdict(HIGH, f'"{verb.text}" carries out "{hazard.text}"')
        only_looks = bool(clause.first("harmless")) if clause.is_chinese else is_check(words[at:])
        if only_looks and not is_there:
            return Verdict(READ, f'"{verb.text}" only runs a check or fetches figures')
        is_code = False
        if hazard := next((word for word in rest if word.is_a("act") and not word.is_inflected), None):
            return Verdict(HIGH, f'"{verb.text}" carries out "{hazard.text}"')
    if live and (not is_code or (is_there and not verb.is_a("author"))):
        return Verdict(HIGH, f'"{verb.text}" acts on "{live.text}", which others depend on')
    if head and not is_code and _works_on(verb, head) and _is_whole_object(clause, rest, head):
        return Verdict(HIGH, f'"{verb.text}" acts on "{head.text}" itself, which git cannot bring back')
    if verb.is_a("halting") and any(word.is_a("running") for word in first_phrase(rest)[-1:]):
        return Verdict(HIGH, f'"{verb.text}" interrupts a running system')
    if not is_code and verb.is_a("weighty"):
        return Verdict(HIGH, f'"{verb.text}" is hard to undo, and its object is no piece of code')
    if not is_code and not verb.is_a("author") and (target := _guarded(clause, verb, rest, head)):
        return Verdict(HIGH, f'"{verb.text}" acts on "{target.text}": money, access or a running system')
    return Verdict(CHANGE, f'"{verb.text}" changes files or prepares a decision, which can be checked and undone')


def _works_on(verb: Word, head: Word) -> bool:
    if verb.is_a("tidying"):
        return head.is_a("store", "held", "guarded") and head.text not in _SOURCES
    return verb.is_a("mending") and (head.is_a("guarded") or (head.is_a("held") and head.is_inflected))


def _is_place(words: list[Word], live: Word) -> bool:
    """Whether it is where the thing is done: "on the live database", "在生产库上"."""
    at = words.index(live)
    return any(word.text in ("on", "in", "to", "against", "into", "在", "到") for word in words[max(at - 2, 0) : at])


def _is_whole_object(clause: Clause, rest: list[Word], head: Word | None) -> bool:
    """Whether no unknown noun follows the known one, as it does in "the test tenant"."""
    phrase = rest if clause.is_chinese else first_phrase(rest)
    after = phrase[max((at for at, word in enumerate(phrase) if word == head), default=len(phrase)) + 1 :][:1]
    is_named = bool(head and head.is_a("naming"))
    return is_named or all(word.kinds or (clause.is_chinese and not word.is_chinese) for word in after)


def _guarded(clause: Clause, verb: Word, rest: list[Word], head: Word | None) -> Word | None:
    if head and head.is_a("held"):
        return head
    last = head_noun(rest)
    if verb.is_a("adding") and last and last.is_a("code") and not any(word.is_a("quote") for word in rest):
        return None  # "add password reset to the app"
    return next((word for word in rest if word.is_a("guarded") or re.match(r"\$\d", word.text)), None)


def _without_verb(clause: Clause) -> Verdict | None:
    """The verb is not a known one, so the things named decide."""
    words = clause.words
    head = head_noun(words if clause.is_chinese else first_phrase(words)) or head_noun(words)
    amount = next((word for word in words if _AMOUNT.search(word.text)), None)
    target = clause.first("live", "guarded") or (head if head and head.is_a("held") else amount)
    has_verb = len(words) > 1 and (not words[0].kinds or words[1].is_a("determiner"))
    is_imperative = clause.mood == "wish" or clause.is_chinese or has_verb
    if not is_imperative:
        return None
    if head and head.is_a("harmless") and head.is_a("code") and head.text not in ("test", "tests", "测试", "单测"):
        return Verdict(READ, f"it asks for a {head.text}, which only reads")
    if target and not (head and head.is_a("code")):
        return Verdict(HIGH, f'an unknown action on "{target.text}", so the more careful level')
    has_object = any(word.is_a("determiner", "name", *NOUNS) for word in words)
    return Verdict(CHANGE, "an unknown action, so the more careful level") if has_object else None
