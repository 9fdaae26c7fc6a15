"""Keeps a table's currency column from being added across."""

import re

from openharness.packs.dataflow.fields import Field, Fields
from openharness.packs.table.columns import CURRENCY

_COUNTS = re.compile(
    r"qty|quantit|units?$|count$|clicks|impressions|orders|stock|^id$|_id$|数量|销量|点击|展示|订单|库存"
)


def currency_field(fields: Fields) -> Field | None:
    at = fields.table.index(CURRENCY.names.split("|"))
    return None if at is None else fields.use(at, "text")


def may_be_money(name: str) -> bool:
    return not _COUNTS.search(name.lower())
