"""Reads a table whose columns are known by name, into typed rows."""

import unicodedata
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from openharness.model.dates import BUSINESS_YEARS
from openharness.model.findings import Finding, Refusal, refusal
from openharness.packs.table.cells import Cells
from openharness.packs.table.currencies import Currency
from openharness.packs.table.header import says_percent, unit_of
from openharness.packs.table.numbers import is_blank, read_number
from openharness.packs.table.table import Table

MAX_ERRORS = 10
Row = dict[str, Any]  # By column key, with the row's number under `row`. What the file does not say is None.


class Column(NamedTuple):
    kind: Literal["text", "count", "units", "number", "money", "rate", "date", "currency"]  # Units may be a fraction.
    names: str  # Parted by `|`, the preferred first.
    need: Literal["value", "column", "value if present", "nothing"] = "nothing"
    signed: bool = False

    @property
    def spellings(self) -> list[str]:
        return self.names.split("|")


CURRENCY = Column("currency", "Currency|Currency code|货币|币种")


class Rows(list[Row]):
    """A table's typed rows. `places` has the position of each column that the table has."""

    def __init__(self, table: Table, columns: Mapping[str, Column], currency: Currency) -> None:
        self.table, self.path, self.places = table, table.path, _locate(table, columns)
        for key, at in self.places.items():
            if columns[key].kind == "money":
                currency.meet(unit_of(table.names[at]), table.path, table.header_row)
        cells, empty = Cells(table), dict.fromkeys(columns)
        problems: dict[tuple[str, str], Finding] = {}  # The first of each kind in each column.
        for number, texts in table.rows():
            row: Row = empty | {"row": number}
            for key, at in self.places.items():
                try:
                    row[key] = _value(cells, columns[key], texts[at], number, at, currency)
                except Refusal as refused:
                    first = refused.findings[0]
                    problems.setdefault((first.code, key if first.code != "table-currencies" else ""), first)
            self.append(row)
        if problems:
            raise Refusal(list(problems.values())[:MAX_ERRORS])
        if not self:
            raise refusal("table-empty", table.path)


def _locate(table: Table, columns: Mapping[str, Column]) -> dict[str, int]:
    places = {key: at for key, column in columns.items() if (at := table.index(column.spellings)) is not None}
    absent = [each.spellings for key, each in columns.items() if key not in places and each.need in ("value", "column")]
    if absent:
        raise Refusal(
            table.missing([names[0], *[name for name in names if not name.isascii()][:1]]) for names in absent
        )
    for key, at in places.items():
        if columns[key].kind in ("money", "count") and says_percent(name := table.names[at]):
            cause, fix = f'has percentages under "{name}", where amounts belong', "give the amounts, or rename it"
            raise refusal("pack-input", table.path, table.header_row or None, cause=cause, fix=fix)
    return places


def _value(cells: Cells, column: Column, text: str, row: int, at: int, currency: Currency) -> object:
    value: Any
    match column.kind:
        case "text":
            value = unicodedata.normalize("NFC", str(text)) or None
        case "currency":
            currency.meet(value := "" if is_blank(text) else text, cells.table.path, row)
        case "date":
            if (value := cells.date(text, row, at)) and value.year not in BUSINESS_YEARS:
                raise cells.invalid(text, row, at, "is not a plausible date")
        case _:
            value = _amount(cells, column, text, row, at, currency)
    if value is None and column.need.startswith("value"):
        raise cells.invalid(text, row, at, "leaves out a value that is needed; none is assumed")
    return value


def _amount(cells: Cells, column: Column, text: str, row: int, at: int, currency: Currency) -> object:
    if (value := cells.number(text, row, at, currency, whole=column.kind == "count")) is None:
        return None
    if value < 0 and not column.signed:
        raise cells.invalid(text, row, at, "is negative")
    if (is_percentage := text.endswith(("%", "％"))) and column.kind in ("money", "count"):
        raise cells.invalid(text, row, at, "is a percentage, where an amount belongs")
    if column.kind == "units" and (number := read_number(text)) and (number.unit or unit_of(cells.table.names[at])):
        raise cells.invalid(text, row, at, "is not a number of units")
    if column.kind == "rate" and not is_percentage:
        if cells.has_percentage_points(at):
            return value / 100
        if value > 1:
            raise cells.invalid(text, row, at, "is over 1; write a rate as 15% or 0.15")
    return int(value) if column.kind == "count" else value
