"""`period.py`."""

from collections import defaultdict
from datetime import timedelta
from decimal import Decimal

import click

from openharness.packs.figures import difference, ratio, rounded, total
from openharness.packs.job import Job
from openharness.packs.ops import common, spans
from openharness.packs.ops.common import Item
from openharness.packs.ops.plan import FIGURES, read_plan
from openharness.packs.options import script
from openharness.packs.result import Chart, Period, Result, days_in
from openharness.packs.table.columns import CURRENCY, Column, Row

_ACTUAL = FIGURES | {
    "date": Column("date", "Date|Day|日期", "value"),
    "sales": FIGURES["sales"]._replace(need="column"),
    "currency": CURRENCY,
}


@script(strict="a period's sales are behind its plan, or cannot be compared with it")
@click.argument("file")
@click.option("--by", type=click.Choice(spans.UNITS), default="month", help="The length of a period.")
@click.option("--plan", metavar="FILE", help="A Period (2026-09, 2026-Q3, 2026-W36, 2026) and planned figures.")
def command(job: Job, file: str, by: str, plan: str | None) -> Result:
    """Add up daily figures by day, week, month, quarter or year, and compare them with a plan.

    FILE has Date and Sales, and may have Units, Orders, Sessions, Ad spend, Ad sales and Profit. The business report
    by date will do. A plan names its figures likewise; its periods are added up, and never split.
    """
    rows, by_span = job.rows(file, _ACTUAL), defaultdict(list)
    names = [name for name in rows.places if name in FIGURES]
    for row in rows:
        by_span[spans.span_of(row["date"], by)].append(row)
    planned = read_plan(job, plan, by) if plan else {}
    whole = min(row["date"] for row in rows), max(row["date"] for row in rows)
    # A period that has a plan and no rows must not vanish from between the others.
    for span in planned:
        if whole[0] <= span[0] <= whole[1]:
            by_span.setdefault(span, [])
    periods = [_period(span, by, by_span[span], whole, planned.get(span, {})) for span in sorted(by_span)]
    for earlier, later in zip([None, *periods], periods, strict=False):
        follows = (
            earlier and earlier["end"] + timedelta(1) == later["start"] and earlier["complete"] and later["complete"]
        )
        later["growth"] = (
            ratio(difference(later["sales"], earlier["sales"]), earlier["sales"]) if earlier and follows else None
        )
    unknowns = [
        f"{each['period']} has rows for {each['days_with_data']} of its {each['days']} days."
        for each in periods
        if not each["complete"]
    ]
    unknowns += [
        f"{name} of {each['period']}: a cell is blank." for each in periods for name in names if each[name] is None
    ]
    unknowns += [f"No plan covers just {each['period']}." for each in periods if plan and not each["plan"]]
    behind = sum(each["status"] != "on_plan" for each in periods) if plan else 0
    series = {"Sales": [each["sales"] for each in periods]}
    series |= {"Plan": [each["planned_sales"] for each in periods]} if plan else {}
    shown = ["period", *names, "growth%", *(["planned_sales", "attainment%", "status"] if plan else [])]
    return Result(
        f"Report by {by}",
        f"Periods: {common.tally(each['status'] for each in periods)}.",
        {"periods": periods, "currency": job.currency.name},
        [
            Chart("Sales", [each["period"] for each in periods], series, upright=True),
            common.listing("Periods", periods, shown + ["tacos%"] * ("ad_spend" in names)),
        ],
        whole,
        {
            "Attainment": "actual / plan",
            "Plan to date": "plan × the days that the data spans / the days of the period; `status` compares with it",
            "Growth": "sales / the previous period's − 1, where both are complete",
            "TACoS, ACoS": "ad spend / sales, ad spend / ad sales",
            "Conversion": "units / sessions",
        },
        ["Weeks are ISO weeks, from Monday. A year is the calendar's."],
        unknowns,
        shortfalls=[f"periods behind their plan, or without one: {behind}"] if behind else [],
    )


def _period(span: Period, by: str, rows: list[Row], whole: Period, plan: Item) -> Item:
    sums = {name: total(row[name] for row in rows) if rows else None for name in FIGURES}
    share = Decimal(days_in((max(span[0], whole[0]), min(span[1], whole[1])))) / days_in(span)
    against = {
        name: {
            "plan": target,
            "to_date": rounded(target * share),
            "attainment": ratio(sums[name], target),
            "gap": difference(sums[name], target),
        }
        for name, target in plan.items()
    }
    sales, days = against.get("sales", {}), len({row["date"] for row in rows})
    lead = difference(sums["sales"], sales.get("to_date"))
    return {
        "period": spans.name_of(span[0], by), "start": span[0], "end": span[1], "days": days_in(span),
        "days_with_data": days, "complete": days == days_in(span), **sums,
        "tacos": ratio(sums["ad_spend"], sums["sales"]), "acos": ratio(sums["ad_spend"], sums["ad_sales"]),
        "conversion": ratio(sums["units"], sums["sessions"]), "plan": against,
        "planned_sales": sales.get("plan"), "attainment": sales.get("attainment"),
        "status": ("unknown" if sales else "no_plan") if lead is None else "on_plan" if lead >= 0 else "behind",
    }  # fmt: skip
