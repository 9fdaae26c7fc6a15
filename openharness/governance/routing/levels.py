"""The level of a whole request: that of its most careful clause."""

from collections.abc import Iterator

from openharness.governance.routing.clauses import read_clauses
from openharness.governance.routing.lexicon import DANGER, NOUNS, VERBS, Word
from openharness.governance.routing.moods import Clause
from openharness.governance.routing.rules import Rules
from openharness.governance.routing.verbs import head_noun
from openharness.governance.routing.weighing import ANSWER, CHANGE, FOLLOW_UP, HIGH, READ, Verdict, weigh

SHORT = 9  # Words in a clause that can only be understood from the one before.


def verdicts(text: str, rules: Rules) -> list[Verdict]:
    """Every reason found, the most careful first."""
    clauses = read_clauses(text, rules.lexicon)
    words = [word for clause in clauses for word in clause.whole]
    found = list(_of_clauses(clauses, words, rules))
    if not any(verdict.level for verdict in found):
        found += _of_statements(clauses, found)
    return sorted(dict.fromkeys(found), key=lambda verdict: -verdict.level)


def _of_clauses(clauses: list[Clause], words: list[Word], rules: Rules) -> Iterator[Verdict]:
    hazard: Word | None = None  # Something dangerous that has been spoken of, and that "do it" would mean.
    subject: Word | None = None  # Something guarded that has been spoken of, and that "change it" would mean.
    is_local = any(word.is_a("local", "name") for word in words)
    for clause in clauses:
        verdict = _of_clause(clause, is_local, len(clauses) == 1, rules)
        if hazard and _carries_out(clause):
            verdict = Verdict(HIGH, f'it goes on to ask that "{hazard.text}" be carried out')
        elif subject and verdict and verdict.level == CHANGE and _has_no_object(clause):
            verdict = Verdict(HIGH, f'it goes on to change "{subject.text}"')
        if verdict:
            yield verdict
        if head := head_noun(clause.words):
            subject = head if head.is_a("guarded", "held", "live") and not head.is_a("code") else None
        if clause.mood != "negated":
            target = clause.first("live", "guarded") if clause.first("change") else None
            hazard = clause.first(*DANGER, "command", "hazard") or target or hazard
        elif named := clause.first(*DANGER, "command"):
            yield Verdict(ANSWER, f'"{named.text}" is ruled out, not asked for')


def _has_no_object(clause: Clause) -> bool:
    has_pronoun = any(word.is_a("pronoun") for word in clause.words[1:2])
    is_bare = has_pronoun or (clause.is_chinese and len(clause.words) <= SHORT // 2)
    return is_bare and bool(clause.first("change")) and not clause.first(*NOUNS, "name")


def _carries_out(clause: Clause) -> bool:
    if clause.mood not in ("proceed", "command"):
        return False
    words = clause.words
    is_bare = (
        bool(words)
        and words[0].is_a("run")
        and all(word.is_a("filler", "pronoun") or word.text in ("me", "script") for word in words[1:])
    )
    return is_bare or any(word.is_a("proceed") and word.text != "next" for word in clause.whole)


def _of_clause(clause: Clause, is_local: bool, is_alone: bool, rules: Rules) -> Verdict | None:
    if clause.mood == "negated":
        return None
    if clause.mood == "chat":
        return Verdict(ANSWER, "a greeting or thanks")
    if clause.mood in ("proceed", "follow-up"):
        return Verdict(FOLLOW_UP, "it carries on from the request before")
    verdict = _of_question(clause, is_local) if clause.mood == "question" else weigh(clause)
    if clause.mood in ("command", "wish") and not (verdict and verdict.level == READ):
        plain = " ".join(word.text for word in clause.words if not word.is_a("quote"))
        if (own := rules.own_actions.every(plain)) and not clause.words[0].is_a("author"):
            return Verdict(HIGH, f'"{own["act"][0]}" is high impact in this project')
    if _leans_back(clause, is_alone) and not (verdict and verdict.level == HIGH):
        return Verdict(FOLLOW_UP, "it leans on the request before")
    return verdict


def _leans_back(clause: Clause, is_alone: bool) -> bool:
    words = clause.whole
    is_long = len(words) > SHORT * (2 if clause.is_chinese else 1)
    if is_long or any(_is_real_verb(word, clause) for word in clause.words):
        return False
    is_elliptic = words[0].text == "and" or (words[-1].text == "呢" and not clause.first("question_anywhere"))
    is_one_word = len(words) == 1 and (clause.mood == "question" or words[0].text.isdecimal()) and is_alone
    return is_elliptic or is_one_word or any(word.is_a("earlier", "proceed") for word in words)


def _is_real_verb(word: Word, clause: Clause) -> bool:
    is_verb = word.is_a(*VERBS) and not word.is_a("run", "proceed")
    return is_verb and (word == clause.words[0] or not word.is_a(*NOUNS))


def _of_question(clause: Clause, is_local: bool) -> Verdict:
    named = clause.first(*DANGER, "command", "hazard")
    aside = f'; asking about "{named.text}" is not doing it' if named else ""
    head = clause.words[0]
    if head.text.startswith("should") and clause.first("local") and named:
        return Verdict(CHANGE, f"a decision to prepare{aside}")
    is_general = any(word.is_a("general") for word in clause.whole)
    is_specific = (
        (clause.first("lookup") and clause.first(*NOUNS, "problem"))
        or head.text in ("where", "where's", "did", "have we")
        or (clause.first("problem") and clause.is_chinese)
    )
    if (is_local and head.text != "translate") or (is_specific and not is_general):
        return Verdict(READ, f"a question about this project or its data{aside}")
    return Verdict(ANSWER, f"a general question{aside}")


def _of_statements(clauses: list[Clause], found: list[Verdict]) -> Iterator[Verdict]:
    """Nothing was asked for in so many words."""
    told = [clause for clause in clauses if clause.mood in ("statement", "condition", "command", "wish")]
    is_asking = any(clause.mood == "question" for clause in clauses)
    problem = next(filter(None, (clause.first("problem") for clause in told)), None)
    if problem and not any(clause.mood == "condition" for clause in told):
        if is_asking:
            yield Verdict(READ, f'a question about a problem ("{problem.text}")')
        else:
            yield Verdict(CHANGE, f'it reports a problem ("{problem.text}"), which may need a change')
    elif not found or (not is_asking and any(clause.first(*NOUNS) for clause in told)):
        yield Verdict(READ, "it is unclear what is wanted: read, change nothing, and ask")
