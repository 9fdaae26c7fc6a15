"""A readback as its report and its spreadsheet show it."""

from typing import Any

from openharness.packs.ads.cards import Card
from openharness.packs.ads.outcomes import OUTCOMES
from openharness.packs.figures import percent, rounded
from openharness.packs.result import Chart, Listing

TOP = 12
_HEADINGS = [
    "Outcome",
    "Action",
    "Search term",
    "Campaign",
    "Spend/day",
    "after",
    "Orders/day",
    "after",
    "ACoS",
    "after",
]


def chart(cards: list[Card]) -> Chart:
    changed = [card for card in cards if card["action"] != "keep"][:TOP]
    pairs = [_pair(card, "spend_per_day") for card in changed]
    return Chart(
        "Spend per day, for the cards that asked for a change",
        [f"{card['action']}: {card['search_term']}" for card in changed],
        {name: [rounded(pair[at]) for pair in pairs] for at, name in enumerate(("Before", "After"))},
    )


def listing(cards: list[Card]) -> Listing:
    rows = [
        [
            *(card[name] for name in ("outcome", "action", "search_term", "campaign")),
            *map(rounded, _pair(card, "spend_per_day") + _pair(card, "orders_per_day")),
            *map(percent, _pair(card, "acos")),
        ]
        for card in sorted(cards, key=_urgency)
    ]
    return Listing("Cards", _HEADINGS, rows)


def _pair(card: Card, name: str) -> list[Any]:
    return [(card[side] or {}).get(name) for side in ("before", "after")]


def _urgency(card: Card) -> tuple[bool, int]:
    return card["action"] == "keep" and card["outcome"] != "worse", OUTCOMES.index(card["outcome"])
