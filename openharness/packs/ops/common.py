"""What the scripts of this pack share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from openharness.model.findings import refusal
from openharness.model.text import listed
from openharness.packs.figures import percent
from openharness.packs.job import Job
from openharness.packs.result import Listing
from openharness.packs.table.columns import Rows
from openharness.packs.table.numbers import read_number

SKU = "SKU|Seller SKU|MSKU|ASIN|(Child) ASIN|Product|Name|商品|产品|（子）ASIN"
UNITS = "Units|Units Ordered|Units sold|Quantity|已订购商品数量|销量"
SALES = "Sales|Ordered Product Sales|Revenue|已订购商品销售额|销售额"
AD_SPEND = "Ad spend|Advertising|Ads|Ad cost|Spend|广告费|广告花费|花费"
Item = dict[str, Any]


def one_row_each(rows: Rows, key: str = "sku") -> Rows:
    seen: dict[str, int] = {}
    for row in rows:
        if (first := seen.setdefault(row[key], row["row"])) != row["row"]:
            cause = f'names "{row[key]}" again, after row {first}'
            raise refusal("pack-input", rows.path, row["row"], cause=cause, fix="keep one row for it")
    return rows


def warn_of_unread_amounts(job: Job, rows: Rows) -> None:
    """A cost under a name that is not known would otherwise pass for profit."""
    others = [at for at in range(len(rows.table.names)) if at not in rows.places.values()]
    filled = {at for _, cells in rows.table.body() for at in others if read_number(cells[at])} if others else ()
    if unread := [rows.table.names[at] for at in sorted(filled)]:
        cause = f"has figures that were not used, under: {listed(unread, 10)}"
        job.caution(rows.path, cause=cause, fix='if one is a cost, give it a name from `--help`, or add it to "Other"')


def unknowns(items: Iterable[Item], key: str = "sku") -> list[str]:
    return [f"{each[key]}: {', '.join(each['unknown'])}." for each in items if each["unknown"]]


def tally(words: Iterable[str]) -> str:
    return ", ".join(f"{count:,} {word}" for word, count in sorted(Counter(words).items()))


def listing(title: str, items: Iterable[Item], keys: Sequence[str]) -> Listing:
    """A key that ends in `%` is shown as a percentage."""
    headings = [key.rstrip("%").replace("_", " ").capitalize().replace("Sku", "SKU") for key in keys]
    rows = [[percent(item[key[:-1]]) if key.endswith("%") else item[key] for key in keys] for item in items]
    return Listing(title, headings, rows)
