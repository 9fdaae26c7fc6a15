"""Splits a request into clauses."""

from collections.abc import Iterator

from openharness.governance.routing.lexicon import NOUNS, VERBS, Lexicon, Word
from openharness.governance.routing.moods import Clause, read_clause
from openharness.governance.routing.quoting import read_words

LONGEST = 80  # Words in a clause, so that text with no punctuation costs no more than any other.
_HOW_TO = ("how", "what's the best", "is it", "can i", "should", "what if", "what happens", "what would")


def read_clauses(text: str, lexicon: Lexicon) -> list[Clause]:
    clauses: list[Clause] = []
    for before, words, after in _pieces(read_words(text, lexicon)):
        clause = read_clause(words, after)
        if clauses and before and _goes_on(clauses[-1], before, clause):
            if clauses[-1].mood in ("question", "negated"):
                clause = clause._replace(mood=clauses[-1].mood)
            else:
                clauses[-1].words.extend(words)
                continue
        clauses.append(clause)
    return clauses


def _pieces(words: list[Word]) -> Iterator[tuple[str, list[Word], str]]:
    """Each clause, with the joint before it (none at the start of a sentence) and the mark after it."""
    before, piece, introduces = "", list[Word](), False
    for at, word in enumerate(words):
        is_mark = word.text in ".?!;,:\n" and not word.is_a("quote")
        introduces = word.text == ":" or (introduces and word.text == "\n")
        following = words[at + 1] if at + 1 < len(words) else None
        opens = following is not None and following.is_a(*VERBS, "filler", "request", "negation", "command", "proceed")
        if word.text in ("by", "after", "before") and following:
            opens = following.is_a(*VERBS) and following.text.endswith("ing")
        if (
            word.text in (":", "\n")
            and following
            and (following.is_a("quote") or following.text == "\n")
            and introduces
        ):
            continue  # What is quoted after a colon is the object of what stands before it.
        if len(piece) >= LONGEST or _starts_anew(piece, word):
            yield before, piece, ""
            before, piece = "", []
        if is_mark or (piece and word.is_a("joint") and (word.is_chinese or opens)):
            if piece:
                yield before, piece, word.text
                before, piece = word.text, []
            before = "" if word.text in ".?!;\n" else before
        else:
            piece.append(word)
    if piece:
        yield before, piece, ""


def _starts_anew(piece: list[Word], word: Word) -> bool:
    """Whether a command follows with no comma before it: "don't test just deploy", "怎么删帮我删掉"."""
    if word.text not in ("just", "直接", "帮我", "给我") or not any(each.is_a(*VERBS) for each in piece):
        return False
    return any(each.is_a("negation", "question_anywhere") for each in piece)


def _goes_on(earlier: Clause, joint: str, clause: Clause) -> bool:
    """Whether a clause is only more of the one before: "how do I stop it and delete it", "don't push or deploy"."""
    if clause.mood != "command" or len(clause.words) < len(clause.whole) or not earlier.words:
        return False
    if earlier.mood == "negated":
        return joint == "or"
    if earlier.mood == "question":
        # A list of verbs: "the difference between delete and truncate".
        is_listed = earlier.words[-1].is_a(*VERBS, "quote") and earlier.first("general") and not clause.is_chinese
        if is_listed and joint in ("and", "or", ",") and not clause.first("determiner", "live"):
            return True
        return joint in ("and", "or", "by", "before", "after") and (
            earlier.words[0].text.startswith(_HOW_TO) or clause.words[0].text.endswith("ing")
        )
    if joint in ("before", "after") and earlier.words[0].text in ("add", "show", "implement") and earlier.first("code"):
        return True
    # Two verbs that share an object, under another verb: "add a way to create and delete users".
    has_no_object_yet = len(earlier.words) > 2 and earlier.words[-1].is_a(*VERBS) and not earlier.words[-1].is_a(*NOUNS)
    is_inner = has_no_object_yet and earlier.words[-2].is_a("subject", "relative", "preposition")
    return joint in ("and", "or") and is_inner and not any(word.is_a("pronoun") for word in clause.words[:2])
