"""What the scripts of this pack share."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from openharness.model.findings import finding, refusal
from openharness.model.text import listed
from openharness.packs.figures import percent
from openharness.packs.job import Job
from openharness.packs.result import Listing
from openharness.packs.table.columns import Column, Row, locate
from openharness.packs.table.numbers import read_number

SKU = "SKU|Seller SKU|MSKU|ASIN|(Child) ASIN|Product|Name|商品|产品|（子）ASIN"
UNITS = "Units|Units Ordered|Units sold|Quantity|已订购商品数量|销量"
SALES = "Sales|Ordered Product Sales|Revenue|已订购商品销售额|销售额"
AD_SPEND = "Ad spend|Advertising|Ads|Ad cost|Spend|广告费|广告花费|花费"
Item = dict[str, Any]


def one_row_each(job: Job, typed: str, columns: Mapping[str, Column], key: str = "sku") -> list[Row]:
    rows, seen = job.rows(typed, columns), dict[str, int]()
    for row in rows:
        if (first := seen.setdefault(row[key], row["row"])) != row["row"]:
            cause = f'names "{row[key]}" again, after row {first}'
            raise refusal("pack-input", job.source(typed).path, row["row"], cause=cause, fix="keep one row for it")
    return rows


def present_columns(job: Job, typed: str, columns: Mapping[str, Column]) -> dict[str, int]:
    table = job.source(typed).table
    return locate(table, columns) if table else {}


def warn_of_unread_amounts(job: Job, typed: str, columns: Mapping[str, Column]) -> None:
    """A cost under a name that is not known would otherwise pass for profit."""
    if not (table := job.source(typed).table):
        return
    read = set(locate(table, columns).values())
    filled = {at for _, cells in table.body(50) for at, cell in enumerate(cells) if read_number(cell)}
    if unread := [table.names[at] for at in sorted(filled - read)]:
        cause = f"has figures that were not used, under: {listed(unread, 10)}"
        fix = 'if one is a cost, give it a name from `--help`, or add it to "Other"'
        job.warnings.append(finding("pack-caution", table.path, cause=cause, fix=fix))


def tally(words: Iterable[str]) -> str:
    return ", ".join(f"{count:,} {word}" for word, count in sorted(Counter(words).items()))


def listing(title: str, items: Iterable[Item], keys: Sequence[str]) -> Listing:
    """A key that ends in `%` is shown as a percentage."""
    headings = [key.rstrip("%").replace("_", " ").capitalize().replace("Sku", "SKU") for key in keys]
    rows = [[percent(item[key[:-1]]) if key.endswith("%") else item[key] for key in keys] for item in items]
    return Listing(title, headings, rows)
