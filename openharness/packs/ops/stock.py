"""`stock.py`."""

import math
from datetime import date, timedelta
from decimal import Decimal
from fractions import Fraction

import click

from openharness.model.findings import refusal
from openharness.packs.figures import ratio, rounded, total
from openharness.packs.job import Job
from openharness.packs.ops import common
from openharness.packs.ops.common import Item
from openharness.packs.options import DAY, script
from openharness.packs.result import Chart, Result
from openharness.packs.table.columns import CURRENCY, Column, Row

CASES = {"low": Fraction(8, 10), "base": Fraction(1), "peak": Fraction(13, 10)}
HORIZON = 36500  # Days. Beyond this a date means nothing.
_COLUMNS = {
    "sku": Column("text", common.SKU, "value"),
    "stock": Column("count", "Stock|Available|On hand|Inventory|afn-fulfillable-quantity|可售库存|库存", "column"),
    "inbound": Column("count", "Inbound|In transit|On order|在途|在途库存"),
    "daily": Column("units", "Daily sales|Units per day|日均销量|日销量"),
    "monthly": Column("count", "Units sold last 30 days|units-shipped-t30|30天销量|近30天销量"),
    "lead": Column("count", "Lead time|Lead time days|Lead days|交期|交货期"),
    "production": Column("count", "Production days|生产天数"),
    "shipping": Column("count", "Shipping days|Freight days|运输天数"),
    "receiving": Column("count", "Receiving days|入仓天数"),
    "buffer": Column("count", "Buffer days|Safety days|安全天数"),
    "moq": Column("count", "MOQ|Minimum order|Minimum order quantity|起订量|最小起订量"),
    "case": Column("count", "Case pack|Units per carton|装箱数"),
    "cost": Column("money", "Unit cost|Cost|采购成本|单价"),
    "currency": CURRENCY,
}


@script(strict="a product is due to be ordered, depends on inbound stock, or that cannot be told")
@click.argument("file")
@click.option("--as-of", type=DAY, help="The day of the stock figures.  [default: today]")
@click.option("--cover-days", type=click.IntRange(1), default=60, help="The days of sales that an order is for.")
@click.option("--buffer-days", type=click.IntRange(0), default=15, help="Where a row has no Buffer days.")
def command(job: Job, file: str, as_of: date | None, cover_days: int, buffer_days: int) -> Result:
    """Work out stock cover, and when and how much to reorder, at low (×0.8), base and peak (×1.3) sales.

    FILE has a row for each SKU: Stock, Daily sales (or Units sold last 30 days), Lead time in days (or Production
    days, Shipping days and Receiving days) and MOQ, and may have Inbound, Buffer days, Case pack and Unit cost.
    Without a lead time there is no date, and without a minimum order no quantity. A product whose stock
    on hand will not outlast the buffer is awaits_inbound, not covered.
    """
    rows, day = common.one_row_each(job.rows(file, _COLUMNS)), as_of or job.today("--as-of")
    present = rows.places
    if not {"daily", "monthly"} & present.keys():
        fix = 'add "Daily sales" or "Units sold last 30 days"'
        raise refusal("pack-input", rows.path, cause="has no column of sales", fix=fix)
    products = [
        _product(row if "inbound" in present else row | {"inbound": 0}, day, cover_days, buffer_days) for row in rows
    ]
    due = sum(each["status"] in ("order_now", "awaits_inbound", "unknown") for each in products)
    soonest = sorted(
        (each for each in products if each["cover_days"] is not None), key=lambda each: each["cover_days"]
    )[:20]
    cases = [{"sku": each["sku"], "case": name, **case} for each in products for name, case in each["cases"].items()]
    shown = ["status", "cover_days", "stockout_date", "reorder_date", "quantity", "order_cost"]
    return Result(
        "Stock and reordering",
        f"Products: {common.tally(each['status'] for each in products)}.",
        {"products": products, "as_of": day, "currency": job.currency.name},
        [
            common.listing("At base sales", products, ["sku", *shown]),
            Chart(
                "Days of cover against lead time",
                [each["sku"] for each in soonest],
                {
                    "Cover": [each["cover_days"] for each in soonest],
                    "Lead time": [each["lead_days"] for each in soonest],
                },
            ),
            common.listing("All cases", cases, ["sku", "case", *shown]),
        ],
        (day, day),
        {
            "Cover": "stock / daily sales",
            "Reorder point": "daily sales × (lead time + buffer)",
            "Reorder date": "the last day on which stock + inbound is at the reorder point or above; today if none",
            "Quantity": f"daily sales × ({cover_days} days + buffer) − what is left when the order arrives; "
            "then at least the minimum order, in whole cases",
        },
        [
            f"The buffer is {buffer_days} days where a row gives none.",
            "Inbound stock arrives before it is needed."
            if "inbound" in present
            else "Nothing is inbound: the file has no such column.",
        ],
        common.unknowns(products),
        shortfalls=[f"products that are due or unknown: {due}"] if due else [],
    )


def _product(row: Row, day: date, cover_days: int, buffer_days: int) -> Item:
    monthly = None if row["monthly"] is None else Fraction(row["monthly"], 30)
    daily = monthly if row["daily"] is None else Fraction(row["daily"])
    lead = total(
        row[name] for name in (["lead"] if row["lead"] is not None else ["production", "shipping", "receiving"])
    )
    row = row | {
        "lead": None if lead is None else int(lead),
        "buffer": buffer_days if row["buffer"] is None else row["buffer"],
    }
    cases = {name: _case(row, daily and daily * factor, day, cover_days) for name, factor in CASES.items()}
    needed = {
        "stock": row["stock"],
        "inbound": row["inbound"],
        "daily sales": daily,
        "lead time": lead,
        "MOQ": row["moq"],
        "unit cost": row["cost"],
    }
    unknown = [name for name, value in needed.items() if value is None]
    return {
        "sku": row["sku"],
        "row": row["row"],
        "lead_days": lead,
        **cases["base"],
        "firm": not unknown,
        "cases": cases,
        "unknown": unknown,
    }


def _case(row: Row, daily: Fraction | None, day: date, cover_days: int) -> Item:
    """In fractions, so that a third of a unit a day does not round an order up by one."""
    case: Item = dict.fromkeys(
        ("cover_days", "stockout_date", "reorder_point", "reorder_date", "needed", "quantity", "order_cost")
    )
    if not daily or row["stock"] is None:
        return case | {"status": "no_sales" if daily == 0 else "unknown"}
    cover = row["stock"] / daily
    case |= {"cover_days": ratio(Decimal(cover.numerator), cover.denominator, 1), "stockout_date": _after(day, cover)}
    if row["lead"] is None or row["inbound"] is None:
        return case | {"status": "unknown"}
    position, point = row["stock"] + row["inbound"], daily * (row["lead"] + row["buffer"])
    wait = max(0, math.floor((position - point) / daily))
    # Sales that are lost before the order arrives are not bought for.
    left = max(0, position - daily * (wait + row["lead"]))
    needed = max(0, math.ceil(daily * (cover_days + row["buffer"]) - left))
    case |= {"reorder_point": math.ceil(point), "reorder_date": _after(day, wait), "needed": needed}
    if row["moq"] is not None:
        size = row["case"] or 1
        case["quantity"] = -(-max(needed, row["moq"]) // size) * size
        case["order_cost"] = None if row["cost"] is None else rounded(case["quantity"] * row["cost"])
    # The file does not say when inbound stock arrives, and what is on hand will not last the buffer.
    is_thin = row["inbound"] and cover <= row["buffer"]
    return case | {"status": "order_now" if not wait else "awaits_inbound" if is_thin else "covered"}


def _after(day: date, days: Fraction | int) -> date | None:
    return day + timedelta(math.floor(days)) if days < HORIZON else None
