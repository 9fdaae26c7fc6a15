"""`diagnose.py`."""

from collections import Counter
from datetime import date, timedelta
from decimal import Decimal
from functools import partial

import click

from openharness.packs.ads import views
from openharness.packs.ads.attribution import Attribution
from openharness.packs.ads.cards import READBACK_DAYS, Card, cards_for
from openharness.packs.ads.report import FORMULAS, added, read_export
from openharness.packs.ads.rules import ACTIONS, DEFAULT_LIMITS, Account, Limits
from openharness.packs.ads.settings import read_settings
from openharness.packs.job import Job
from openharness.packs.options import AMOUNT, DAY, RATE, script
from openharness.packs.result import Result, period_json
from openharness.packs.spreadsheet import write_workbook


@script(strict="any card asks for a change")
@click.argument("report")
@click.option(
    "--bids",
    "--budgets",
    metavar="FILE",
    help="Present bids and budgets: a bulk sheet, or a table with Campaign, Ad Group, Targeting, Match Type, "
    "Bid and Daily Budget.",
)
@click.option("--bids-sheet", metavar="NAME", help="That workbook's sheet.")
@click.option("--target-acos", type=RATE, default=DEFAULT_LIMITS.target_acos, help="As 0.25 or 25%.")
@click.option(
    "--pause-clicks",
    type=click.IntRange(1),
    default=DEFAULT_LIMITS.pause_clicks,
    help="Clicks with no order that pause a term.",
)
@click.option(
    "--spend-limit",
    type=AMOUNT,
    default=DEFAULT_LIMITS.spend_limit,
    help="Spend with no order that lowers a bid, in the report's currency.",
)
@click.option(
    "--exported-on",
    type=DAY,
    help="When the report was downloaded. Without it, its last 7 (or 14) days count as incomplete.",
)
@click.option(
    "--changed-on", type=DAY, help="When you make the changes; readbacks are 3 and 7 days later.  [default: today]"
)
def command(
    job: Job, report: str, bids: str | None, bids_sheet: str | None, target_acos: Decimal, pause_clicks: int,
    spend_limit: Decimal, exported_on: date | None, changed_on: date | None,
) -> Result:  # fmt: skip
    """Turn a search term report into action cards. Nothing is changed in your account.

    REPORT is the console's export, CSV or xlsx, in English or Chinese. Rows are added up per campaign, ad group,
    target and term; each gets one card: pause, decrease_bid, increase_bid, adjust_budget or keep. Raising a bid or a
    budget needs --bids. With --task, the readback dates become that task's triggers.
    """
    export, limits = read_export(job, report), Limits(target_acos, pause_clicks, spend_limit)
    account = Account(export, read_settings(job, export, bids, bids_sheet), limits)
    attribution, day = Attribution(export, exported_on), changed_on or job.today("--changed-on")
    cards = cards_for(account, attribution.incomplete_from, day)
    counts = Counter(card["action"] for card in cards)
    readbacks = [day + timedelta(days) for days in READBACK_DAYS]
    pressing = len(cards) - counts["keep"]
    return Result(
        "Search term diagnosis",
        f"Rows: {len(export.rows):,}. Cards: "
        + ", ".join(f"{counts[action]:,} {action}" for action in ACTIONS if counts[action])
        + ".",
        {
            "cards": cards,
            "counts": {action: counts[action] for action in ACTIONS},
            "totals": added(export.rows).json(),
            "currency": job.currency.name,
            "period": period_json(export.period),
            "limits": limits._asdict(),
            "attribution": attribution.json(),
            "changed_on": day,
            "readback_dates": readbacks,
            "triggers": job.add_triggers(readbacks),
        },
        views.parts(account, cards, attribution.incomplete_from),
        export.period,
        FORMULAS | limits.formulas,
        [
            f"Amounts, and the spend limit of {spend_limit}, are in "
            f"{job.currency.name or 'the currency of the report'}.",
            f"A sale is credited to the day of its click, for {export.window} days.",
            *(
                []
                if exported_on or not export.period
                else ["The report was exported the day after it ends; --exported-on says otherwise."]
            ),
            "Expected impacts are estimates that hold clicks and conversion as they were.",
        ],
        [*attribution.unknowns, *_unknowns(account, cards, bids)],
        shortfalls=[f"cards that ask for a change: {pressing}"] if pressing and job.strict else [],
        files={"cards.xlsx": partial(write_workbook, views.sheet(cards))},
        next_step=f"make the changes that you approve; on {readbacks[0]} and {readbacks[1]}, run "
        "`openharness rwp run amazon-ads readback.py {result} <later-report>`",
    )


def _unknowns(account: Account, cards: list[Card], bids: str | None) -> list[str]:
    how = "No row of the --bids file gives it; compare the names." if bids else "Give it with --bids FILE."
    unknowns = [
        f"The present {name}, for {count:,} of {len(cards):,} cards. {how}"
        for name in ("bid", "budget")
        if (count := sum(card["rollback"][name] is None for card in cards))
    ]
    if conflicts := account.settings.conflicts:
        unknowns.append(f"Bids and budgets that were given twice, with different values: {conflicts}.")
    if any(row["impressions"] is None for row in account.export.rows):
        unknowns.append("Impressions, and so CTR, where the report gives none.")
    return unknowns
