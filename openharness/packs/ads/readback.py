"""`readback.py`."""

from collections import Counter
from datetime import date, timedelta
from functools import partial
from typing import Any

import click

from openharness.model.findings import refusal
from openharness.packs.ads import outcomes, readback_views
from openharness.packs.ads.attribution import Attribution
from openharness.packs.ads.baseline import Baseline, Earlier, read_baseline
from openharness.packs.ads.cards import READBACK_DAYS, Card
from openharness.packs.ads.report import FORMULAS, Export, added, grouped, read_export
from openharness.packs.job import Job
from openharness.packs.options import DAY, script
from openharness.packs.result import Period, Result, days_in, period_json
from openharness.packs.spreadsheet import write_workbook
from openharness.packs.table.columns import Row

_DAY = timedelta(1)


@script(strict="a card is worse, still spending or unknown")
@click.argument("baseline")
@click.argument("later")
@click.option(
    "--changed-on", type=DAY, help="When the changes were made; only later days count.  [default: as diagnosed]"
)
@click.option(
    "--exported-on",
    type=DAY,
    help="When LATER was downloaded. Without it, its last 7 (or 14) days count as incomplete.",
)
def command(job: Job, baseline: str, later: str, changed_on: date | None, exported_on: date | None) -> Result:
    """Compare a later search term report with a diagnosis, card by card.

    BASELINE is what diagnose.py gave (its result.json, or its saved --json output), or else the report that it read,
    which is then diagnosed with the default limits. LATER is a newer export; days that the baseline already had are
    left out. With --task, the readback dates become that task's triggers.
    """
    before, export = read_baseline(job, baseline), read_export(job, later)
    rows, period = _later_rows(before, export, changed_on)
    if period and not changed_on and before.changed_on and before.changed_on >= period[1]:
        cause = f"ends before the day of the diagnosis, {before.changed_on}, so its days may be from before any change"
        fix = "give the day of the changes with --changed-on, or export again after it"
        job.caution(export.source.path, cause=cause, fix=fix)
    by_term, campaigns = grouped(rows), {row["key"].of_campaign for row in export.rows}
    attribution = Attribution(export, exported_on)
    cards = [
        _card(card, by_term.get(card.key, []), before, export, period, card.key.of_campaign in campaigns)
        for card in before.cards
    ]
    if not campaigns & {card.key.of_campaign for card in before.cards}:
        cause = "has no campaign of the diagnosis, in the same country"
        raise refusal("pack-input", export.source.path, cause=cause, fix="export the same report for the later days")
    new = by_term.keys() - {card.key for card in before.cards}
    counts = Counter(card["outcome"] for card in cards)
    day = changed_on or before.changed_on or (before.period and before.period[1])
    readbacks = [day + timedelta(days) for days in READBACK_DAYS if day]
    listing = readback_views.listing(cards)
    return Result(
        "Search term readback",
        "Cards: "
        + ", ".join(f"{counts[name]:,} {name}" for name in outcomes.OUTCOMES if counts[name])
        + f". New terms: {len(new):,}.",
        {
            "cards": cards,
            "counts": {name: counts[name] for name in outcomes.OUTCOMES},
            "currency": job.currency.name,
            "new_terms": [
                {"search_term": by_term[key][0]["term"], "campaign": key.campaign, **added(by_term[key]).json()}
                for key in sorted(new)
            ],
            "baseline_period": period_json(before.period),
            "period": period_json(period),
            "rows_before_period": len(export.rows) - len(rows),
            "attribution": attribution.json(),
            "readback_dates": readbacks,
            "triggers": job.add_triggers(readbacks),
        },
        [readback_views.chart(cards), listing],
        period,
        FORMULAS | outcomes.FORMULAS,
        [
            "The changes were made as the cards say. A difference may have other causes, such as price, "
            "stock or season.",
            f"Rows of the later report that are left out as too early: {len(export.rows) - len(rows):,}.",
            *(
                []
                if period and before.period
                else ["A report has no dates, so the two periods are taken to be equally long."]
            ),
        ],
        attribution.unknowns,
        shortfalls=[
            f"cards that are {name}: {counts[name]}" for name in ("worse", "still_spending", "unknown") if counts[name]
        ],
        files={"readback.xlsx": partial(write_workbook, listing)},
    )


def _later_rows(before: Baseline, export: Export, changed_on: date | None) -> tuple[list[Row], Period | None]:
    if not export.period:
        return export.rows, None
    start, end = export.period
    # A diagnosis of old reports is dated today, which says nothing of when the changes were made.
    diagnosed = before.changed_on if before.changed_on and before.changed_on < end else None
    # The day of a change is partly before it, but rows that span days cannot leave it out.
    day = changed_on or diagnosed
    firsts = [before.period and before.period[1] + _DAY, day and (day + _DAY if export.is_daily else day)]
    start = max([start, *filter(None, firsts)])
    fix = f"export the days from {start} on, or the daily report"
    if not (rows := [row for row in export.rows if row["end"] >= start]):
        raise refusal("pack-input", export.source.path, cause=f"has no day from {start} on; it ends on {end}", fix=fix)
    if spanning := next((row for row in rows if row["start"] < start), None):
        cause = f"covers {spanning['start']} to {spanning['end']}, and cannot be split at {start}"
        raise refusal("pack-input", export.source.path, spanning["row"], cause=cause, fix=fix)
    return rows, (start, end)


def _card(
    card: Earlier, rows: list[Row], before: Baseline, export: Export, period: Period | None, is_covered: bool
) -> Card:
    lengths = [span and days_in(span) for span in (before.period, period)]
    earlier = outcomes.figures(card.metrics, lengths[0])

    def compared(rows: list[Row], days: int | None) -> dict[str, Any]:
        if not is_covered:
            return {"outcome": "unknown", "after": None, "change": None}
        after = outcomes.figures(later := added(rows), days)
        both = (lengths[0], days) if lengths[0] and days else (1, 1)
        return {
            "outcome": outcomes.outcome(card, later, both, before.limits),
            "after": after,
            "change": outcomes.changes(earlier, after),
        }

    windows = [
        {"after_days": days, **compared([row for row in rows if row["end"] < period[0] + timedelta(days)], days)}
        for days in READBACK_DAYS
        if period and days <= days_in(period) and export.is_daily
    ]
    return card.names | {
        "before": earlier,
        **compared(rows, lengths[1]),
        "rows": [row["row"] for row in rows],
        "windows": windows,
    }
