"""Reads a table whose columns are known by name, into typed rows."""

import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from openharness.model.findings import Finding, Refusal, refusal
from openharness.packs.table.cells import Cells
from openharness.packs.table.currencies import Currency
from openharness.packs.table.header import unit_of
from openharness.packs.table.numbers import is_blank
from openharness.packs.table.table import Table

MAX_ERRORS = 10
Row = dict[str, Any]  # By column key, with the row's number under `row`. What the file does not say is None.
_YES, _NO = ("yes", "y", "true", "1", "x", "✓", "是", "有"), ("no", "n", "false", "0", "否", "无")


class Column(NamedTuple):
    kind: Literal["text", "count", "number", "money", "rate", "date", "currency"]
    names: str  # Parted by `|`, the preferred first.
    need: Literal["value", "column", "nothing"] = "nothing"
    signed: bool = False


CURRENCY = Column("currency", "Currency|Currency code|货币|币种")


def read_flag(text: str) -> bool | None:
    return True if text.lower() in _YES else False if text.lower() in _NO else None


def all_names(columns: Mapping[str, Column]) -> list[str]:
    return [name for column in columns.values() for name in column.names.split("|")]


def locate(table: Table, columns: Mapping[str, Column]) -> dict[str, int]:
    places = {key: table.index(column.names.split("|")) for key, column in columns.items()}
    absent = [
        column.names.split("|") for key, column in columns.items() if places[key] is None and column.need != "nothing"
    ]
    if absent:
        raise Refusal(
            table.missing([names[0], *[name for name in names if not name.isascii()][:1]]) for names in absent
        )
    return {key: at for key, at in places.items() if at is not None}


def typed_rows(table: Table, columns: Mapping[str, Column], currency: Currency) -> Iterator[Row]:
    places, cells = locate(table, columns), Cells(table)
    for key, at in places.items():
        if columns[key].kind == "money":
            currency.meet(unit_of(table.names[at]), table.path, table.header_row)
    empty = dict.fromkeys(columns)
    problems: dict[tuple[str, str], Finding] = {}  # The first of each kind in each column.
    for number, texts in table.rows():
        row: Row = empty | {"row": number}
        for key, at in places.items():
            try:
                row[key] = _value(cells, columns[key], texts[at], number, at, currency)
            except Refusal as refused:
                first = refused.findings[0]
                problems.setdefault((first.code, key if first.code != "table-currencies" else ""), first)
        if not problems:
            yield row
    if problems:
        raise Refusal(list(problems.values())[:MAX_ERRORS])
    if not table.row_count:
        raise refusal("table-empty", table.path)


def _value(cells: Cells, column: Column, text: str, row: int, at: int, currency: Currency) -> object:
    value: Any
    match column.kind:
        case "text":
            value = unicodedata.normalize("NFC", str(text)) or None
        case "currency":
            currency.meet(value := "" if is_blank(text) else text, cells.table.path, row)
        case "date":
            value = cells.date(text, row, at)
        case _:
            value = _amount(cells, column, text, row, at, currency)
    if value is None and column.need == "value":
        raise cells.invalid(text, row, at, "leaves out a value that is needed; none is assumed")
    return value


def _amount(cells: Cells, column: Column, text: str, row: int, at: int, currency: Currency) -> object:
    if (value := cells.number(text, row, at, currency, whole=column.kind == "count")) is None:
        return None
    if value < 0 and not column.signed:
        raise cells.invalid(text, row, at, "is negative")
    if (is_percentage := text.endswith(("%", "％"))) and column.kind in ("money", "count"):
        raise cells.invalid(text, row, at, "is a percentage, where an amount belongs")
    if column.kind == "rate" and not is_percentage and value > 1:
        if "%" not in cells.table.names[at]:
            raise cells.invalid(text, row, at, "is over 1; write a rate as 15% or 0.15")
        return value / 100
    return int(value) if column.kind == "count" else value
