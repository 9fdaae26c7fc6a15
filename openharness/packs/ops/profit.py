"""`profit.py`."""

from datetime import date
from decimal import Decimal

import click

from openharness.packs.figures import percent, ratio, rounded
from openharness.packs.job import Job
from openharness.packs.ops import common
from openharness.packs.ops.common import Item
from openharness.packs.options import DAY, RATE, script
from openharness.packs.result import Chart, Result
from openharness.packs.table.columns import CURRENCY, Column, Row

FRESH_DAYS = 30
_COSTS = {
    "goods": "Goods|Cost of goods|COGS|Unit cost|Product cost|Cost|采购成本|货值|成本",
    "packaging": "Packaging|包装|包装费",
    "domestic_freight": "Domestic freight|国内运费",
    "inbound_freight": "Inbound freight|Freight|头程|头程运费",
    "duty": "Duty|Duties|关税",
    "referral_fee": "Referral fee|佣金|销售佣金",
    "fba_fee": "FBA fee|Fulfillment fee|Fulfilment fee|FBA费用|FBA配送费|配送费",
    "returns": "Returns|Return cost|退货成本|退货",
    "promotions": "Promotions|Promotion|促销|促销费",
}
_FURTHER = {"storage": "Storage|Storage fee|仓储费", "tax": "Tax|VAT|税费|增值税", "other": "Other|Other costs|其他"}
_COLUMNS = {key: Column("money", names) for key, names in (_COSTS | _FURTHER).items()} | {
    "sku": Column("text", common.SKU, "value"),
    "price": Column("money", "Price|Selling price|售价|价格", "value"),
    "referral_rate": Column("rate", "Referral rate|Referral %|佣金率|佣金比例"),
    "ads": Column("money", common.AD_SPEND),
    "tacos": Column("rate", "TACoS|Ad rate|广告占比"),
    "dated": Column("date", "Cost date|Costs dated|Date|成本日期|日期"),
    "currency": CURRENCY,
}
_TENTH = Decimal("0.1")


@script(strict="a product is under a margin, or its profit is unknown or unverified")
@click.argument("file")
@click.option("--pre-ad-margin", type=RATE, default="35%", help="The least margin before advertising.")
@click.option("--net-margin", type=RATE, default="15%", help="The least margin after it.")
@click.option("--as-of", type=DAY, help="Costs dated over 30 days earlier are unverified.  [default: today]")
def command(job: Job, file: str, pre_ad_margin: Decimal, net_margin: Decimal, as_of: date | None) -> Result:
    """Work out each product's profit per unit, and stress it.

    FILE has a row for each SKU, with Price and these amounts per unit: Goods, Packaging, Domestic freight, Inbound
    freight, Duty, Referral fee (or Referral rate), FBA fee, Returns, Promotions, and Ad spend (or TACoS). Storage,
    Tax, Other and Cost date are optional. A missing or blank cost is unknown: write 0 for one that you do not have.
    """
    rows, day = common.one_row_each(job.rows(file, _COLUMNS)), as_of or job.today("--as-of")
    common.warn_of_unread_amounts(job, rows)
    names = [*_COSTS, *(name for name in _FURTHER if name in rows.places)]
    products = [_product(row, names, (pre_ad_margin, net_margin), day) for row in rows]
    short = sum(each["verdict"] != "pass" for each in products)
    stressed = [{"sku": each["sku"], **each["stress"]} for each in products]
    series = {"Before ads": "contribution", "After ads": "net_profit"}
    return Result(
        "Unit profit",
        f"Products: {common.tally(each['verdict'] for each in products)}.",
        {"products": products, "currency": job.currency.name},
        [
            common.listing(
                "Per unit",
                products,
                ["sku", "verdict", "price", "contribution", "pre_ad_margin%", "net_profit", "net_margin%"],
            ),
            Chart(
                "Profit per unit",
                [each["sku"] for each in products[:20]],
                {label: [each[key] for each in products[:20]] for label, key in series.items()},
            ),
            common.listing("Profit per unit under stress", stressed, list(stressed[0])),
        ],
        formulas={
            "Contribution": f"price − ({', '.join(names)})",
            "Pre-ad margin": f"contribution / price, also the break-even ACoS; at least {percent(pre_ad_margin)}",
            "Net margin": f"(contribution − ad spend) / price; at least {percent(net_margin)}",
            "Stress": "ads at 30% and 40% of the price; the price down 10%, with its referral fee; goods up 10%",
        },
        assumptions=["All amounts are per unit sold. Under a stress, the other costs stay as they are."],
        unknowns=common.unknowns(products)
        + ["The age of costs that have no Cost date."] * any(row["dated"] is None for row in rows),
        shortfalls=[f"products that do not pass: {short}"] if short else [],
    )


def _product(row: Row, names: list[str], bars: tuple[Decimal, Decimal], day: date) -> Item:
    price, costs = row["price"], {name: row[name] for name in names}
    if costs["referral_fee"] is None and row["referral_rate"] is not None:
        costs["referral_fee"] = price * row["referral_rate"]
    ads = price * row["tacos"] if row["ads"] is None and row["tacos"] is not None else row["ads"]
    unknown = [name for name, cost in costs.items() if cost is None]
    at_most = price - sum(cost for cost in costs.values() if cost is not None)
    contribution = None if unknown else at_most
    net = None if unknown or ads is None else at_most - ads
    # What is known may be enough to fail, and never to pass.
    if at_most < bars[0] * price or at_most - (ads or 0) < bars[1] * price or not price:
        verdict = "fail"
    else:
        is_old = row["dated"] and (day - row["dated"]).days > FRESH_DAYS
        verdict = "unknown" if net is None else "unverified" if is_old else "pass"
    stress = {f"ads_{share}_percent": None if unknown else at_most - price * share / 100 for share in (30, 40)}
    stress["price_down_10_percent"] = None if net is None else net - (price - costs["referral_fee"]) * _TENTH
    stress["goods_up_10_percent"] = None if net is None else net - costs["goods"] * _TENTH
    return {
        "sku": row["sku"],
        "row": row["row"],
        "verdict": verdict,
        "price": rounded(price),
        "costs": costs,
        "ad_spend": ads,
        "contribution": rounded(contribution),
        "contribution_at_most": rounded(at_most),
        "pre_ad_margin": ratio(contribution, price),
        "net_profit": rounded(net),
        "net_margin": ratio(net, price),
        "stress": {name: rounded(value) for name, value in stress.items()},
        "cost_date": row["dated"],
        "unknown": unknown + ["ad_spend"] * (ads is None),
    }
