"""The lessons for a piece of work: filtered first, then ranked by match, tier, recency and use."""

from collections.abc import Iterable
from datetime import date

from openharness.governance.lessons.lesson import PREFERENCE
from openharness.governance.lessons.release import Standing
from openharness.governance.lessons.terms import terms

TIERS = ("hot", "warm", "cold")
HOT_DAYS, HOT_USES, WARM_DAYS, MOST = 7, 5, 30, 8


def _age_and_uses(standing: Standing, today: date) -> tuple[int, int]:
    """A use is a task that it was observed in. Recalling writes nothing, so it cannot feed itself."""
    supporters = standing.verdicts[(standing.in_effect or standing.newest) - 1].supporters
    return (today - max((each.on for each in supporters), default=date.min)).days, len(supporters)


def tier(standing: Standing, today: date) -> str:
    age, uses = _age_and_uses(standing, today)
    if age <= HOT_DAYS or uses >= HOT_USES:
        return "hot"
    return "warm" if standing.lesson.kind == PREFERENCE or age <= WARM_DAYS else "cold"


def recall(standings: Iterable[Standing], work: str, today: date) -> list[Standing]:
    asked, ranked = terms(work), []
    for each in (each for each in standings if each.in_effect):
        content = each.content
        match = len(asked & terms(" ".join([each.lesson.name, content.text, *content.when])))
        if content.when:
            is_relevant = any(terms(phrase) <= asked for phrase in content.when)
        else:
            is_relevant = each.lesson.kind == PREFERENCE or match > 0 or not asked
        if is_relevant:
            age, uses = _age_and_uses(each, today)
            ranked.append(((-match, TIERS.index(tier(each, today)), age, -uses, each.lesson.name), each))
    return [each for _, each in sorted(ranked, key=lambda pair: pair[0])[:MOST]]
