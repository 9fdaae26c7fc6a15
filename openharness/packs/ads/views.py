"""A diagnosis as its report and its spreadsheet show it."""

from collections import defaultdict
from datetime import date, timedelta
from itertools import islice

from openharness.packs.ads.cards import Card
from openharness.packs.ads.report import added
from openharness.packs.ads.rules import ACTIONS, Account
from openharness.packs.figures import percent, rounded, shown, total
from openharness.packs.page import MAX_CARDS
from openharness.packs.result import Cards, Chart, Listing, days_in

TOP, MAX_DAYS = 12, 400
_METRICS = {
    "impressions": "Impressions",
    "clicks": "Clicks",
    "spend": "Spend",
    "sales": "Sales",
    "orders": "Orders",
    "acos": "ACoS",
    "cpc": "CPC",
    "ctr": "CTR",
    "cvr": "CVR",
}


def parts(account: Account, cards: list[Card], incomplete_from: date | None) -> list[Listing | Chart | Cards]:
    by_action = {action: [card for card in cards if card["action"] == action] for action in ACTIONS}
    by_spend = sorted(cards, key=lambda card: -card["evidence"]["metrics"]["spend"])[:TOP]
    campaigns = sorted(account.campaigns.items(), key=lambda pair: -pair[1].spend)
    pressing = [card for card in cards if card["action"] != "keep"]
    return [
        _chart(
            "Spend and sales by action", {f"{action} ({len(some)})": some for action, some in by_action.items() if some}
        ),
        *_days(account, incomplete_from),
        Chart(
            "The terms that spend most",
            [f"{card['action']}: {card['search_term']}" for card in by_spend],
            {_METRICS[name]: [card["evidence"]["metrics"][name] for card in by_spend] for name in ("spend", "sales")},
        ),
        _overview("Terms to act on", pressing),
        Listing(
            "Campaigns",
            ["Campaign", *_HEADINGS],
            [[key.campaign, *_figures(metrics.json())] for key, metrics in campaigns],
        ),
        Cards(
            "Action cards",
            [
                (card["action"], card["search_term"], _facts(card) if at < MAX_CARDS else {})
                for at, card in enumerate(pressing)
            ],
        ),
        _overview("Terms to keep", by_action["keep"]),
    ]


_HEADINGS = ["Clicks", "Spend", "Sales", "Orders", "ACoS"]


def _figures(metrics: Card) -> list[object]:
    return [metrics["clicks"], metrics["spend"], metrics["sales"], metrics["orders"], percent(metrics["acos"])]


def _overview(title: str, cards: list[Card]) -> Listing:
    rows = [
        [card["action"], card["search_term"], card["campaign"], *_figures(card["evidence"]["metrics"])]
        for card in cards
    ]
    return Listing(title, ["Action", "Search term", "Campaign", *_HEADINGS], rows)


def _chart(title: str, groups: dict[str, list[Card]]) -> Chart:
    series = {
        _METRICS[name]: [total(card["evidence"]["metrics"][name] for card in cards) for cards in groups.values()]
        for name in ("spend", "sales")
    }
    return Chart(title, list(groups), series)


def _days(account: Account, incomplete_from: date | None) -> list[Chart]:
    if not (period := account.export.period) or not account.export.is_daily or not 1 < days_in(period) <= MAX_DAYS:
        return []
    by_day = defaultdict(list)
    for row in account.export.rows:
        by_day[row["start"]].append(row)
    days = [period[0] + timedelta(number) for number in range(days_in(period))]
    sums = [added(by_day[day]) for day in days]
    series = {"Spend": [rounded(each.spend) for each in sums], "Sales": [rounded(each.sales) for each in sums]}
    return [
        Chart(
            "Day by day", list(map(str, days)), series, True, days.index(incomplete_from) if incomplete_from else None
        )
    ]


def _row_numbers(card: Card) -> str:
    rows = card["evidence"]["rows"]
    return ", ".join(map(str, islice(rows, 60))) + (f" and {len(rows) - 60} more" if len(rows) > 60 else "")


def _readback(card: Card) -> str:
    days = " and ".join(str(each["date"]) for each in card["readback"])
    return f"On {days}, expect {card['readback'][0]['expect']}."


def _facts(card: Card) -> dict[str, object]:
    metrics = card["evidence"]["metrics"] | {"cpc": rounded(card["evidence"]["metrics"]["cpc"])}
    figures = (
        f"{label} {(percent if name in ('acos', 'ctr', 'cvr') else shown)(metrics[name])}"
        for name, label in _METRICS.items()
    )
    return {
        "Where": " › ".join(
            filter(None, (card[name] for name in ("country", "campaign", "ad_group", "target", "match_type")))
        ),
        "Problem": card["problem"],
        "Do": card["recommendation"],
        "Evidence": f"{' · '.join(figures)}. Rows {_row_numbers(card)}.",
        "Expected impact": card["expected_impact"]["text"],
        "Confirmation": card["confirmation"]["text"],
        "Rollback": card["rollback"]["text"],
        "Read back": _readback(card),
    }


def sheet(cards: list[Card]) -> Listing:
    named = (
        "id",
        "action",
        "search_term",
        "campaign",
        "ad_group",
        "target",
        "match_type",
        "country",
        "problem",
        "recommendation",
    )
    headings = [
        *(name.replace("_", " ").capitalize() for name in named),
        *_METRICS.values(),
        "Attribution incomplete",
        "Bid",
        "Budget",
        "New bid or budget",
        "Expected impact",
        "Confirmation",
        "Rollback",
        "Read back",
        "Rows",
        "File SHA-256",
    ]
    rows = [
        [
            *(card[name] for name in named),
            *(card["evidence"]["metrics"][name] for name in _METRICS),
            card["attribution_incomplete"],
            card["rollback"]["bid"] or "unknown",
            card["rollback"]["budget"] or "unknown",
            (card["change"] or {}).get("to"),
            *(card[name]["text"] for name in ("expected_impact", "confirmation", "rollback")),
            _readback(card),
            _row_numbers(card),
            card["evidence"]["sha256"],
        ]
        for card in cards
    ]
    return Listing("Cards", headings, rows)
