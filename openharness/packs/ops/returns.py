"""`returns.py`."""

from collections import Counter, defaultdict
from decimal import Decimal

import click

from openharness.model.names import comparable
from openharness.packs.figures import percent, ratio, total
from openharness.packs.job import Job
from openharness.packs.ops import common
from openharness.packs.options import RATE, script
from openharness.packs.result import Chart, Result
from openharness.packs.table.columns import Column

_COLUMNS = {
    "sku": Column("text", f"{common.SKU}|Merchant SKU", "value"),
    "reason": Column("text", "Reason|Return reason|退货原因|原因", "column"),
    "quantity": Column("count", "Quantity|Return quantity|Units|数量|退货数量", "value if present"),
    "date": Column("date", "Return date|Return request date|Date|退货日期|日期"),
}
_SOLD = {"sku": Column("text", common.SKU, "value"), "units": Column("count", common.UNITS, "column")}


@script(strict="a product's return rate is over the limit, or unknown")
@click.argument("file")
@click.option("--sales", metavar="FILE", help="SKU and Units, for the same period. Without it, rates are unknown.")
@click.option("--max-rate", type=RATE, default="10%", help="The highest return rate that is in order.")
def command(job: Job, file: str, sales: str | None, max_rate: Decimal) -> Result:
    """Count returned units by reason and by product.

    FILE has SKU and Reason, and may have Quantity and Return date. The FBA customer returns report will do.
    """
    rows = job.rows(file, _COLUMNS)
    has_quantity = "quantity" in rows.places
    by_reason: Counter[str] = Counter()
    by_sku: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        reason = " ".join(comparable(row["reason"] or "not given").replace("_", " ").split())
        for counter in (by_reason, by_sku[row["sku"]]):
            counter[reason] += row["quantity"] if has_quantity else 1
    sold = defaultdict(list)
    for row in job.rows(sales, _SOLD) if sales else ():
        sold[row["sku"]].append(row["units"])
    returned = by_reason.total()
    reasons = [
        {"reason": name, "units": units, "share": ratio(units, returned)} for name, units in by_reason.most_common()
    ]
    products: list[common.Item] = []
    for sku, counter in sorted(by_sku.items(), key=lambda pair: -pair[1].total()):
        units = total(sold[sku]) if sku in sold else None
        products.append({
            "sku": sku, "returned": counter.total(), "sold": units, "rate": ratio(counter.total(), units),
            "over_limit": counter.total() > max_rate * units if units else None,
            "top_reason": counter.most_common(1)[0][0], "reasons": dict(counter.most_common()),
        })  # fmt: skip
    over, unrated = (sum(each["over_limit"] is value for each in products) for value in (True, None))
    days, top = [row["date"] for row in rows if row["date"]], by_reason.most_common(15)
    return Result(
        "Returns",
        f"Rows: {len(rows):,}. Reasons: {len(reasons):,}. Products: {len(products):,}, {over:,} over the limit.",
        {"returned": returned, "reasons": reasons, "products": products},
        [
            Chart(
                "Returned units by reason", [name for name, _ in top], {"Units": [Decimal(units) for _, units in top]}
            ),
            common.listing("Reasons", reasons, ["reason", "units", "share%"]),
            common.listing("Products", products, ["sku", "returned", "sold", "rate%", "top_reason"]),
        ],
        (min(days), max(days)) if days else None,
        {"Share": "a reason's units / all returned units", "Rate": "returned units / units sold"},
        ["A return may belong to a sale of an earlier period.", *([] if has_quantity else ["Each row is one unit."])],
        [f"The return rate of products whose units sold --sales does not give: {unrated:,}."] if unrated else [],
        shortfalls=[f"products over {percent(max_rate)}: {over}"] * bool(over)
        + [f"products with no rate: {unrated}"] * bool(unrated and job.strict),
    )
