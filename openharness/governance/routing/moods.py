"""The mood of a clause: is anything being asked for, or only asked about?"""

import re
from typing import NamedTuple

from openharness.governance.routing.lexicon import DANGER, VERBS, Word


class Clause(NamedTuple):
    words: list[Word]  # Without those that only open it.
    mood: str  # command, wish, question, condition, statement, negated, chat, follow-up or proceed
    whole: list[Word]

    def first(self, *kinds: str) -> Word | None:
        return next((word for word in self.words if word.is_a(*kinds)), None)

    @property
    def is_chinese(self) -> bool:
        return any(word.is_chinese for word in self.whole)


def read_clause(whole: list[Word], mark: str) -> Clause:
    if all(word.is_a("filler", "chat", "assent", "proceed", "request") for word in whole):
        kinds = {kind for word in whole for kind in word.kinds}
        mood = "proceed" if "proceed" in kinds else "chat" if "chat" in kinds else "follow-up"
        return Clause([], mood, whole)
    start = 0
    while _only_opens(whole[start]) and start + 1 < len(whole):
        start += 1
    words, is_asked = whole[start:], any(word.is_a("request") or word.text == "please" for word in whole[:start])
    if any(word.is_chinese for word in whole):
        return Clause(words, _chinese_mood(whole, mark), whole)
    return Clause(words, _english_mood(words, is_asked), whole)


def _only_opens(word: Word) -> bool:
    if word.is_a("determiner", "subject", "earlier", *VERBS):
        return False
    return word.is_a("filler", "chat", "assent", "request") or (word.text.endswith("ly") and not word.kinds)


def _english_mood(words: list[Word], is_asked: bool) -> str:
    head = words[0]
    if head.is_a("negation"):
        return "wish" if len(words) > 1 and words[1].is_a("waiver") else "negated"
    if head.is_a("earlier") and head.text.endswith("about") and len(words) > 1 and words[1].is_a(*DANGER):
        return "wish" if words[1].text.endswith("ing") else "statement"
    if head.text == "translate" and any(word.is_a("code", "source") for word in words[1:3]):
        return "command"
    if head.is_a("explain") or (not is_asked and head.text.split()[0] != "do" and head.is_a("general")):
        return "question"
    if head.is_a("question") and not head.is_a("lookup", "relative") and _asks_the_listener(words):
        return "wish"
    if head.is_a("question") or (head.is_a("lookup") and not head.is_a("determiner")):
        return "question"
    if head.is_a("condition", "joint"):
        return "condition"
    if head.is_a("command") or is_asked:
        return "command"
    # "deploy is failing" has its verb where "delete what is old" has none.
    for word in words[1:]:
        if word.is_a("copula"):
            return "wish" if any(each.is_a("wish") for each in words) else "statement"
        if head.is_a(*VERBS) and word.is_a("determiner", "relative", "preposition", "subject"):
            break
    if head.is_a(*VERBS) and not (head.is_inflected and head.text.endswith("s")):
        return "command"
    if any(word.is_a("wish", "request") or word.text == "please" for word in words):
        return "wish"
    return "statement" if head.is_a("subject", "determiner", "earlier") else "command"


def _asks_the_listener(words: list[Word]) -> bool:
    """As in "is there any way you can refund him" and "can I get you to drop it"."""
    text = " ".join(word.text for word in words)
    is_general = any(word.is_a("explain", "general", "relative") and word.text != "that" for word in words[1:])
    return not is_general and bool(re.search(r"\b(?:you|we) (?:can|could|to|would|might)\b", text))


def _chinese_mood(words: list[Word], mark: str) -> str:
    def place(*kinds: str) -> int:
        return next((at for at, word in enumerate(words) if word.is_a(*kinds)), len(words))

    verb, end = place(*VERBS, "command", "telling"), len(words)
    negation = place("negation")
    if negation < verb and not any(word.is_a("waiver") for word in words[negation + 1 : negation + 3]):
        # "不要用的都删掉" rules nothing out.
        return "command" if negation + 1 < verb < end and words[verb - 1].text in ("都", "就") else "negated"
    asking = [word for word in words if word.is_a("question_anywhere", "explain") or _is_general_question(word)]
    is_asked = place("request") < verb
    # "能帮我删掉吗" and "把它删了好吗" are commands, and "看看为什么" is one to read.
    is_polite = (is_asked or words[0].text == "把") and all(
        word.text in ("吗", "了吗", "能不能", "能否") for word in asking
    )
    is_inside = verb < end and words[verb].is_a("read", "author") and bool(asking) and verb < words.index(asking[0])
    is_hypothetical = place("condition") < verb
    if asking and not is_polite and not (is_inside and (is_asked or verb == 0)):
        # "没什么用的都删掉" and "不管多少钱都买" hold a question word and ask nothing.
        is_universal = any(word.text in ("都", "全部", "统统") for word in words[words.index(asking[0]) : verb])
        if not (is_universal and verb < end and mark != "?" and words[-1].text != "吗"):
            return "question"
    if is_hypothetical:
        return "condition"
    is_told = any(word.is_a("past") and not _describes(words, at) for at, word in enumerate(words))
    is_asked |= verb == end and place("guarded") < end and any(word.text[0].isdigit() for word in words)
    is_ordered = (
        is_asked
        or words[0].is_a("disposal")
        or (verb == 0 and (words[0].is_a("read") or not words[-1].is_a("past", "problem")))
    )
    asks_nothing = verb == end and not is_asked and place("disposal") == end
    return "statement" if asks_nothing or (is_told and not is_ordered) else "command"


def _is_general_question(word: Word) -> bool:
    return word.is_a("general", "local") and any(mark in word.text for mark in ("什么", "啥", "怎", "区别", "优缺点"))


def _describes(words: list[Word], at: int) -> bool:
    """Whether a word is inside a description: 昨天 in "昨天的订单都取消"."""
    return any(word.text == "的" for word in words[at + 1 : at + 6])
