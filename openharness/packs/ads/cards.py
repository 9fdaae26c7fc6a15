"""An action card: a term's verdict, with all that someone needs to approve it, undo it and read it back."""

import hashlib
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from openharness.packs.ads.report import Key, added
from openharness.packs.ads.rules import ACTIONS, Account, judge_term
from openharness.packs.figures import percent, ratio, rounded
from openharness.packs.result import period_json

READBACK_DAYS = (3, 7)
LEAST_BID, BUDGET_STEP = Decimal("0.02"), Decimal("0.20")
Card = dict[str, Any]
_READ_BACK = ["spend", "sales", "orders", "acos", "cpc", "ctr", "cvr"]
_EXPECTED = {
    "pause": "no further spend",
    "decrease_bid": "a lower ACoS or, with no order, less spend a day",
    "increase_bid": "more orders a day, with ACoS within the target",
    "adjust_budget": "more orders a day, with ACoS within the target",
    "keep": "still no reason to pause or cut",
}


def cards_for(account: Account, incomplete_from: date | None, changed_on: date) -> list[Card]:
    """The most pressing first."""
    account.export.source.join()
    order = sorted(
        account.terms, key=lambda key: (ACTIONS.index(account.verdicts[key].action), -account.terms[key].spend, key)
    )
    return [_card(account, key, incomplete_from, changed_on) for key in order]


def _card(account: Account, key: Key, incomplete_from: date | None, changed_on: date) -> Card:
    export, rows, verdict = account.export, account.rows[key], account.verdicts[key]
    first, needs_person = rows[0], verdict.action != "keep"
    change = _change(account, key)
    complete = [row for row in rows if export.period and (not incomplete_from or row["end"] < incomplete_from)]
    is_incomplete = len(complete) < len(rows)
    on_complete_days = judge_term(added(complete), account.limits).action if complete else None
    confirmation = (
        "Someone who may change the account must approve this, and make the change." if needs_person else "None."
    )
    if is_incomplete and verdict.action in ("pause", "decrease_bid") and on_complete_days != verdict.action:
        confirmation += " It rests on days whose orders may still arrive."
    return {
        "id": hashlib.sha256("\0".join(key).encode(errors="replace")).hexdigest()[:10],
        "search_term": first["term"],
        "action": verdict.action,
        "campaign": first["campaign"],
        "ad_group": first["ad_group"],
        "target": first["target"] or first["expression"],
        "match_type": key.match_type or None,
        "country": first["country"],
        "problem": verdict.problem,
        "recommendation": change.pop("text"),
        "evidence": {
            "file": export.source.path,
            "sha256": export.source.sha256,
            "rows": [row["row"] for row in rows],
            "period": period_json(export.period),
            "rule": verdict.rule,
            "metrics": account.terms[key].json(),
        },
        "attribution_incomplete": is_incomplete if export.period else None,
        "change": change if needs_person else None,
        "expected_impact": _impact(account, key, change),
        "confirmation": {"required": needs_person, "text": confirmation},
        "rollback": {
            "bid": account.settings.bid(key),
            "budget": account.settings.budget(key),
            "text": _rollback(verdict.action, change),
        },
        "readback": [
            {
                "after_days": days,
                "date": changed_on + timedelta(days),
                "metrics": _READ_BACK,
                "expect": _EXPECTED[verdict.action],
            }
            for days in READBACK_DAYS
        ],
    }


def _change(account: Account, key: Key) -> dict[str, Any]:
    action, first = account.verdicts[key].action, account.rows[key][0]
    target = (
        f'the target "{first["target"] or first["expression"]}"'
        if key.target
        else "the target that this term came through"
    )
    if action == "keep":
        return {"text": "Change nothing."}
    if action == "pause":
        # A term has no switch of its own, and its target may also bring terms that sell.
        if key.match_type == "exact" and key.target == key.term and not account.target_of(key).orders:
            return {"of": "keyword", "text": f"Pause {target}."}
        is_product = len(key.term) == 10 and key.term.startswith("b0") and key.term.isalnum()
        kind = "product target" if is_product else "exact keyword"
        return {"of": "negative", "text": f"Add the term to the ad group as a negative {kind}."}
    is_budget = action == "adjust_budget"
    step = BUDGET_STEP if is_budget else account.bid_change(key)
    old = account.settings.budget(key) if is_budget else account.settings.bid(key)
    new = old and (max(rounded(old * (1 + step)), min(LEAST_BID, old)))
    what = "the campaign's daily budget" if is_budget else f"the bid of {target}"
    text = f"{'Raise' if step > 0 else 'Lower'} {what} by {percent(abs(step))}" + (
        f", from {rounded(old)} to {new}." if old else "; its present bid is unknown."
    )
    if not is_budget and (whole := account.target_of(key)) != account.terms[key]:
        acos = f"an ACoS of {percent(ratio(whole.spend, whole.sales))}" if whole.sales else "no sales"
        text += f" Other terms share that bid, so change it once; together they have {acos}."
    return {"of": "budget" if is_budget else "bid", "by": step, "from": old, "to": new, "text": text}


def _impact(account: Account, key: Key, change: dict[str, Any]) -> dict[str, object]:
    """An estimate for another period like the report's."""
    action, spend = account.verdicts[key].action, account.terms[key].spend
    if action == "keep":
        return {"spend_change": Decimal(0), "text": "None."}
    if action == "pause":
        return {
            "spend_change": rounded(-spend),
            "text": f"Saves about {rounded(spend)} in a like period, and gives up any orders that the term "
            "might bring.",
        }
    amount = rounded((account.campaigns[key.of_campaign].spend if action == "adjust_budget" else spend) * change["by"])
    text = {
        "decrease_bid": f"Saves about {-amount} in a like period if the clicks hold; clicks and orders may fall.",
        "increase_bid": f"Costs about {amount} more in a like period for the same clicks, and may win more.",
        "adjust_budget": f"The campaign may spend about {amount} more in a like period; sales follow if its "
        "ACoS holds.",
    }
    return {"spend_change": amount, "text": text[action]}


def _rollback(action: str, change: dict[str, Any]) -> str:
    if action == "keep":
        return "Nothing to undo."
    if action == "pause":
        return "Enable the keyword again." if change["of"] == "keyword" else "Archive the negative."
    return (
        f"Set the {change['of']} back to {rounded(change['from'])}."
        if change["from"]
        else "The bid is unknown: note it before you change it."
    )
