"""What became of one card. Periods differ in length, so amounts are compared per day."""

from decimal import Decimal
from typing import Any

from openharness.packs.ads.baseline import Earlier
from openharness.packs.ads.report import Metrics
from openharness.packs.ads.rules import Limits, judge_term
from openharness.packs.figures import difference, ratio

OUTCOMES = ("worse", "still_spending", "unchanged", "improved", "stopped", "no_traffic", "unknown")
FORMULAS = {
    "Per day": "amount / days of its period",
    "pause": "stopped with no spend; otherwise still_spending",
    "decrease_bid": "improved or worse as ACoS fell or rose; where neither period has sales, as spend per day did",
    "increase_bid, adjust_budget": "worse over the target ACoS; otherwise improved or worse as orders per "
    "day rose or fell",
    "keep": "worse if the later rows would now be paused or cut; otherwise unchanged",
    "no_traffic": "the term has no later row",
    "unknown": "no later row names its campaign, so the export may not cover it",
}


def figures(metrics: Metrics, days: int | None) -> dict[str, Any]:
    per_day = {
        f"{name}_per_day": ratio(getattr(metrics, name), days) for name in ("clicks", "spend", "sales", "orders")
    }
    return metrics.json() | {"days": days} | per_day


def changes(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Decimal | None]:
    names = [name for name in before if name.endswith("_per_day")] + ["acos", "cpc", "ctr", "cvr"]
    return {name: difference(after[name], before[name]) for name in names}


def outcome(card: Earlier, later: Metrics, days: tuple[int, int], limits: Limits) -> str:
    """`days` are the lengths of the two periods."""
    earlier = card.metrics
    if card.action == "pause":
        return "still_spending" if later.spend else "stopped"
    if not (later.clicks or later.spend):
        return "no_traffic"
    if card.action == "keep":
        return "unchanged" if judge_term(later, limits).action == "keep" else "worse"
    if card.action != "decrease_bid":
        return (
            _better(later.orders * days[0] - earlier.orders * days[1])
            if later.acos_within(limits.target_acos)
            else "worse"
        )
    if earlier.sales or later.sales:
        # Multiplied out, so that a period with no sales counts as the higher ACoS.
        return _better(earlier.spend * later.sales - later.spend * earlier.sales)
    return _better(earlier.spend * days[1] - later.spend * days[0])


def _better(gain: Decimal | int) -> str:
    return "improved" if gain > 0 else "worse" if gain < 0 else "unchanged"
