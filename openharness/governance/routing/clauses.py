"""Splits a request into clauses, and reads the mood of each: is anything being asked for, or only asked about?"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from openharness.governance.routing.commands import dangerous_command
from openharness.governance.routing.lexicon import Lexicon, Word

VERBS = ("read", "author", "change", "destroy", "act", "run")
DANGER = ("destroy", "act")
NOUNS = ("code", "store", "guarded", "live")
_QUOTED = re.compile(
    r"```.*?```|`[^`\n]+`|\"[^\"\n]+\"|“[^“”]+”|「[^「」]+」|《[^《》]+》|(?<![a-z0-9])['‘][^'‘\n]+'(?![a-z0-9])",
    re.DOTALL,
)
_STAND_IN = re.compile(r"_quote(\d+)_")
_NAME = re.compile(r"\w\.[a-z]{1,4}$|\w[_/]\w|^[~/]")
_SOURCE_FILE = re.compile(r"\.(?:py|[jt]sx?|md|go|rs|java|rb|css|html)$")
_HOW_TO = ("how", "what's the best", "is it", "can i", "should", "what if", "what happens", "what would")


class Clause(NamedTuple):
    words: list[Word]  # Without those that only open it.
    mood: str  # command, wish, question, condition, statement, negated, chat, follow-up or proceed
    whole: list[Word]

    def first(self, *kinds: str) -> Word | None:
        return next((word for word in self.words if word.is_a(*kinds)), None)

    @property
    def is_chinese(self) -> bool:
        return any(word.is_chinese for word in self.whole)


def read_clauses(text: str, lexicon: Lexicon) -> list[Clause]:
    clauses: list[Clause] = []
    for before, words, after in _pieces(_words(text, lexicon)):
        clause = _clause(words, after)
        if clauses and before and _goes_on(clauses[-1], before, clause):
            if clauses[-1].mood in ("question", "negated"):
                clause = clause._replace(mood=clauses[-1].mood)
            else:
                clauses[-1].words.extend(words)
                continue
        clauses.append(clause)
    return clauses


def _words(text: str, lexicon: Lexicon) -> list[Word]:
    """Quoted text becomes one word, which remembers whether it would be dangerous to carry out."""
    quotes: list[str] = []

    def stand_in(found: re.Match[str]) -> str:
        quotes.append(found[0].strip("`\"“”「」《》'‘"))
        return f" _quote{len(quotes) - 1}_ "

    unquoted = _QUOTED.sub(stand_in, text := _STAND_IN.sub(" ", text))
    if not _STAND_IN.sub("", unquoted).strip(" \n.!") and quotes:  # A request that is all quotation is the request.
        return _words("\n".join(quotes), lexicon)
    words = []
    for word in lexicon.words(_mark_commands(unquoted, quotes)):
        if found := _STAND_IN.fullmatch(word.text):
            quote = quotes[int(found[1])]
            opening = lexicon.words(quote)[:1]
            kinds = {"quote", "command"} if dangerous_command(quote) else {"quote"}
            kinds |= {"hazard" for each in opening if each.is_a(*DANGER)}
            word = Word(quote.strip()[:60] or "''", frozenset(kinds))
        elif not word.kinds and _NAME.search(word.text):
            word = Word(word.text, frozenset({"name", "source"} if _SOURCE_FILE.search(word.text) else {"name"}))
        words.append(word)
    return words


def _mark_commands(text: str, quotes: list[str]) -> str:
    """A command typed without quotes is read as if it had them."""
    lines = []
    for line in text.split("\n"):
        rest, done = line, ""
        while (command := dangerous_command(rest)) and len(done) < 2000:
            before, _, rest = rest.partition(command)
            quotes.append(command + " ")
            done += f"{before} _quote{len(quotes) - 1}_ "
        lines.append(done + rest)
    return "\n".join(lines)


def _pieces(words: list[Word]) -> Iterator[tuple[str, list[Word], str]]:
    """Each clause, with the joint before it (none at the start of a sentence) and the mark after it."""
    before, piece = "", list[Word]()
    for at, word in enumerate(words):
        is_mark = word.text in ".?!;,:\n" and not word.is_a("quote")
        following = words[at + 1] if at + 1 < len(words) else None
        opens = following is not None and following.is_a(*VERBS, "filler", "request", "negation", "command", "proceed")
        if word.text in ("by", "after", "before") and following:
            opens = following.is_a(*VERBS) and following.text.endswith("ing")
        if is_mark or (piece and word.is_a("joint") and (word.is_chinese or opens)):
            if piece:
                yield before, piece, word.text
                before, piece = word.text, []
            before = "" if word.text in ".?!;\n" else before
        else:
            piece.append(word)
    if piece:
        yield before, piece, ""


def _goes_on(earlier: Clause, joint: str, clause: Clause) -> bool:
    """Whether a clause is only more of the one before: "how do I stop it and delete it", "don't push or deploy"."""
    if clause.mood != "command" or len(clause.words) < len(clause.whole) or not earlier.words:
        return False
    if earlier.mood == "negated":
        return joint == "or"
    if earlier.mood == "question":
        return joint in ("and", "or", "by", "before", "after") and (
            earlier.words[0].text.startswith(_HOW_TO) or clause.words[0].text.endswith("ing")
        )
    # Two verbs that share an object, under another verb: "add a way to create and delete users".
    has_no_object_yet = len(earlier.words) > 2 and earlier.words[-1].is_a(*VERBS) and not earlier.words[-1].is_a(*NOUNS)
    is_inner = has_no_object_yet and earlier.words[-2].is_a("subject", "relative", "preposition")
    return joint in ("and", "or") and is_inner and not any(word.is_a("pronoun") for word in clause.words[:2])


def _clause(whole: list[Word], mark: str) -> Clause:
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
    if head.is_a("explain") or (not is_asked and head.text.split()[0] != "do" and head.is_a("general")):
        return "question"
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


def _chinese_mood(words: list[Word], mark: str) -> str:
    def place(*kinds: str) -> int:
        return next((at for at, word in enumerate(words) if word.is_a(*kinds)), len(words))

    verb, end = place(*VERBS, "command"), len(words)
    if (negation := place("negation")) < verb or (negation < end and verb == end):
        if not any(word.is_a("waiver") for word in words[negation + 1 : negation + 3]):
            return "negated"
    asking = [word for word in words if word.is_a("question_anywhere", "explain") or _is_general_question(word)]
    is_asked = place("request") < verb
    # "能帮我删掉吗" and "把它删了好吗" are commands, and "看看为什么" is one to read.
    is_polite = (is_asked or words[0].text == "把") and all(word.text in ("吗", "能不能", "能否") for word in asking)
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
    is_ordered = is_asked or words[0].is_a("disposal") or (verb == 0 and not words[-1].is_a("past", "problem"))
    return (
        "statement"
        if (verb == end and not is_asked and place("disposal") == end) or (is_told and not is_ordered)
        else "command"
    )


def _is_general_question(word: Word) -> bool:
    return word.is_a("general", "local") and any(mark in word.text for mark in ("什么", "啥", "怎", "区别", "优缺点"))


def _describes(words: list[Word], at: int) -> bool:
    """Whether a word is inside a description: 昨天 in "昨天的订单都取消"."""
    return any(word.text == "的" for word in words[at + 1 : at + 6])
