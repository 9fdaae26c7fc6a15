"""`route`: a request's level, and who should take it."""

from collections.abc import Mapping
from typing import NamedTuple

from openharness.governance.routing.levels import verdicts
from openharness.governance.routing.lexicon import Lexicon, normalised
from openharness.governance.routing.rules import Rules
from openharness.governance.routing.weighing import ANSWER, CHANGE, FOLLOW_UP, HIGH
from openharness.model.findings import refusal
from openharness.model.names import comparable

MAX_LENGTH, MAX_REASONS = 20_000, 5
MEANINGS = ("answer directly", "follow-up", "read only", "controlled change", "high impact, confirm first")


class Route(NamedTuple):
    level: int
    reasons: list[str]
    task_type: str | None
    workflow: str | None
    expert: str | None

    @property
    def needs_checker(self) -> bool:
        return self.level >= CHANGE

    @property
    def needs_confirmation(self) -> bool:
        return self.level == HIGH


def route(text: str, rules: Rules, workflows: Mapping[str, str], after: int | None = None) -> Route:
    """`workflows` has the name and description of each that can be run here; `after` is the earlier request's level."""
    if len(text) > MAX_LENGTH:
        raise refusal("request-too-long", limit=f"{MAX_LENGTH:,}")
    found = verdicts(text := normalised(text), rules)
    level, reasons = found[0].level, [verdict.reason for verdict in found[:MAX_REASONS]]
    if after is not None and after > level and any(verdict.level == FOLLOW_UP for verdict in found):
        level, reasons = after, [f"a follow-up keeps the level of the request before, L{after}", *reasons]
    if level == ANSWER:
        return Route(level, reasons, None, None, None)
    ruled = {name: rules.workflows.get(comparable(name)) for name in workflows}
    own = {name: _telling_words(name, about, rules) for name, about in workflows.items() if ruled[name] is None}
    named = {name: [normalised(name), *(words or [])] for name, words in ruled.items()}
    workflow = _best(named, text, 1) or _best(own, text, 2)
    return Route(level, reasons, _task_type(text, level, rules), workflow, _best(rules.experts, text, 1))


def _task_type(text: str, level: int, rules: Rules) -> str | None:
    if level < CHANGE:
        return None
    kinds = rules.lexicon.every(text)
    if "structural" in kinds:
        return "structural"
    return "mechanical" if "mechanical" in kinds and level < HIGH else "standard"


def _telling_words(name: str, description: str, rules: Rules) -> list[str]:
    """Of a workflow that no rule names: its longer English words, and its pairs of Chinese characters."""
    words = rules.lexicon.words(normalised(f"{name.replace('-', ' ')} {description}"))
    chinese = "".join(word.text if word.is_chinese and not word.is_a("filler") else " " for word in words)
    pairs = [pair for at in range(len(chinese) - 1) if " " not in (pair := chinese[at : at + 2])]
    plain = (word for word in words if not word.is_a("filler", "determiner", "preposition", "relative", "copula"))
    return pairs + [word.text for word in plain if not word.is_chinese and len(word.text) > 2]


def _best(lists: Mapping[str, list[str]], text: str, enough: int) -> str | None:
    found = Lexicon(lists).every(text)
    return max(
        (name for name in lists if len(found.get(name, [])) >= enough), key=lambda name: len(found[name]), default=None
    )
