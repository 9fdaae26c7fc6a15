"""Which action each term gets. The first rule that holds decides."""

from decimal import Decimal
from typing import NamedTuple

from openharness.packs.ads.report import Export, Key, Metrics, added, grouped
from openharness.packs.ads.settings import Settings
from openharness.packs.figures import percent, ratio, rounded
from openharness.packs.result import days_in

ACTIONS = ("pause", "decrease_bid", "adjust_budget", "increase_bid", "keep")
TOLERANCE, HEADROOM, BUDGET_USED = Decimal("1.3"), Decimal("0.7"), Decimal("0.9")


class Limits(NamedTuple):
    target_acos: Decimal
    pause_clicks: int
    spend_limit: Decimal

    @property
    def formulas(self) -> dict[str, str]:
        target = percent(self.target_acos)
        return {
            "1. pause": f"clicks ≥ {self.pause_clicks} and no order",
            "2. decrease_bid": f"spend ≥ {self.spend_limit} and no order",
            "3. decrease_bid": f"ACoS > {TOLERANCE} × {target}, with an order",
            "4. adjust_budget": f"the best-selling term with ACoS ≤ {target} and ≥ 2 orders, in a campaign "
            f"with ACoS ≤ {target} "
            f"that spends ≥ {percent(BUDGET_USED)} of its known budget on an average day",
            "5. increase_bid": f"ACoS ≤ {HEADROOM} × {target} for the term and for its target, ≥ 2 orders, a "
            "known bid, "
            "no cut asked of that target, and a budget that is not used up",
            "6. keep": "otherwise",
            "Bid change": "−20% if the target as a whole has no order or over twice the target ACoS, else −10%; +10%",
            "Budget change": "+20%",
        }


DEFAULT_LIMITS = Limits(Decimal("0.30"), 15, Decimal(10))


class Verdict(NamedTuple):
    action: str
    rule: str
    problem: str


def judge_term(metrics: Metrics, limits: Limits) -> Verdict:
    clicks, spend, orders = metrics.clicks, rounded(metrics.spend), metrics.orders
    acos, target = percent(ratio(metrics.spend, metrics.sales)), percent(limits.target_acos)
    if not orders and clicks >= limits.pause_clicks:
        return Verdict("pause", "clicks_without_orders", f"{clicks} clicks cost {spend} and brought no order.")
    if not orders and metrics.spend >= limits.spend_limit:
        return Verdict(
            "decrease_bid",
            "spend_without_orders",
            f"{spend} was spent with no order; the clicks ({clicks}) are too few to pause on.",
        )
    if not orders:
        return Verdict(
            "keep", "too_little_data", f"No order yet, but too little to judge: clicks {clicks}, spend {spend}."
        )
    if not metrics.sales:
        return Verdict("keep", "sales_missing", "It has orders but no sales, so its ACoS is unknown.")
    if not metrics.acos_within(TOLERANCE * limits.target_acos):
        return Verdict(
            "decrease_bid", "acos_over_target", f"ACoS is {acos}, more than {TOLERANCE} times the target of {target}."
        )
    if not metrics.acos_within(limits.target_acos):
        return Verdict(
            "keep", "acos_near_target", f"ACoS is {acos}: over the target of {target}, but within {TOLERANCE} times it."
        )
    if orders < 2:
        return Verdict("keep", "too_little_data", f"ACoS is {acos}, within the target of {target}, but on one order.")
    return Verdict("keep", "on_target", f"ACoS is {acos} on {orders} orders, within the target of {target}.")


class Account:
    """Every term's verdict. A bid belongs to a target and a budget to a campaign, so terms are judged together."""

    def __init__(self, export: Export, settings: Settings, limits: Limits) -> None:
        self.export, self.settings, self.limits = export, settings, limits
        self.rows = grouped(export.rows)
        self.terms = {key: added(rows) for key, rows in self.rows.items()}
        self.targets = {key: added(rows) for key, rows in grouped(export.rows, "of_target").items()}
        self.campaigns = {key: added(rows) for key, rows in grouped(export.rows, "of_campaign").items()}
        self.verdicts = {key: judge_term(metrics, limits) for key, metrics in self.terms.items()}
        self._promote_winners()

    def target_of(self, key: Key) -> Metrics:
        return self.targets[key.of_target] if key.target else self.terms[key]

    def bid_change(self, key: Key) -> Decimal:
        """The same for every term of a target, so that cards never ask for two bids."""
        if self.verdicts[key].action == "increase_bid":
            return Decimal("0.10")
        return Decimal("-0.10" if self.target_of(key).acos_within(2 * self.limits.target_acos) else "-0.20")

    def budget_used(self, key: Key) -> Decimal | None:
        budget, period = self.settings.budget(key), self.export.period
        return self.campaigns[key.of_campaign].spend / days_in(period) / budget if budget and period else None

    def _promote_winners(self) -> None:
        target = self.limits.target_acos
        cut = {
            key.of_target for key, verdict in self.verdicts.items() if verdict.action == "decrease_bid" and key.target
        }
        winners = [key for key, verdict in self.verdicts.items() if verdict.rule == "on_target"]
        funded = set()
        for key in sorted(winners, key=lambda key: (-self.terms[key].sales, key)):
            problem, used = self.verdicts[key].problem, self.budget_used(key)
            if used is not None and used >= BUDGET_USED:
                if key.of_campaign not in funded and self.campaigns[key.of_campaign].acos_within(target):
                    funded.add(key.of_campaign)
                    problem += f" Its campaign is on target too, and spends {percent(used)} of its daily budget."
                    self.verdicts[key] = Verdict("adjust_budget", "budget_used_up", problem)
            elif key.of_target not in cut and all(
                each.acos_within(HEADROOM * target) for each in (self.terms[key], self.target_of(key))
            ):
                if self.settings.bid(key):
                    self.verdicts[key] = Verdict(
                        "increase_bid", "acos_well_under_target", f"{problem} It has room for a higher bid."
                    )
                else:
                    self.verdicts[key] = Verdict(
                        "keep", "on_target", f"{problem} It may have room for a higher bid, but the bid is unknown."
                    )
