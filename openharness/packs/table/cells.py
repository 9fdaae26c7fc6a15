"""Cells as numbers and dates. What one cell leaves open, the rest of the file may settle; else it is refused."""

from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal

from openharness.model.findings import Refusal, refusal
from openharness.packs.table.currencies import Currency
from openharness.packs.table.dates import read_date, read_serial
from openharness.packs.table.numbers import Number, is_blank, read_number
from openharness.packs.table.table import Table

_POINT_UNITS = ("$", "US$", "£", "¥", "₹")  # Where these stand, nobody writes a decimal comma.


class Cells:
    def __init__(self, table: Table, limit: int | None = None) -> None:
        """`limit` bounds the rows in which evidence is sought."""
        self.table, self._limit = table, limit
        self._proofs: dict[Callable[[str], str | None], list[set[str]]] = {}

    def number(self, text: str, row: int, at: int, currency: Currency, *, whole: bool = False) -> Decimal | None:
        if not (number := read_number(text)):
            if is_blank(text):
                return None
            raise self.invalid(text, row, at, "is not a number")
        if number.unit and number.unit != "%":
            currency.meet(number.unit, self.table.path, row)
        if (value := number.certain) is None:
            value = number.values[self._settled(number, text, row, at, whole)]
        if whole and value != value.to_integral_value():
            raise self.invalid(text, row, at, "is not a whole number")
        return value

    def date(self, text: str, row: int, at: int) -> date | None:
        if not (dates := read_date(text) or read_serial(text)):
            if is_blank(text):
                return None
            raise self.invalid(text, row, at, "is not a date")
        if len(dates) == 1 and self.table.reading.dates not in (None, *dates):
            raise self.invalid(text, row, at, f"is not a date in the order {self.table.reading.dates}")
        if len(set(dates.values())) == 1:
            return next(iter(dates.values()))
        if order := self.table.reading.dates or self._proven(_date_order, at):
            return dates[order]
        raise self._ambiguous(text, row, at, dates.values(), "`--dates dmy` or `--dates mdy`")

    def decimal_mark(self, at: int) -> str | None:
        return self.table.reading.decimal or self._proven(_decimal_mark, at)

    def invalid(self, text: str, row: int, at: int, cause: str) -> Refusal:
        value = f'"{text[:60]}"' if text else "an empty cell"
        return refusal("table-cell", self.table.path, row, value=value, column=self.table.names[at], cause=cause)

    def _settled(self, number: Number, text: str, row: int, at: int, whole: bool) -> str:
        wholes = [mark for mark, value in number.values.items() if value == value.to_integral_value()]
        if whole and len(wholes) == 1:
            return wholes[0]
        if mark := self.decimal_mark(at):
            return mark
        if whole:
            return max(number.values, key=lambda mark: abs(number.values[mark]))
        if number.unit in _POINT_UNITS and not any(self._proofs[_decimal_mark]):
            return "."
        raise self._ambiguous(text, row, at, number.values.values(), "`--decimal point` or `--decimal comma`")

    def _proven(self, proof: Callable[[str], str | None], at: int) -> str | None:
        """What the column's other cells show; failing that, what the whole file does."""
        if proof not in self._proofs:
            self._proofs[proof] = [set() for _ in self.table.names]
            for _, cells in self.table.body(self._limit):
                for shown, cell in zip(self._proofs[proof], cells, strict=True):
                    if found := proof(cell):
                        shown.add(found)
        shown = self._proofs[proof][at] or set().union(*self._proofs[proof])
        return min(shown) if len(shown) == 1 else None

    def _ambiguous(self, text: str, row: int, at: int, values: Iterable[object], options: str) -> Refusal:
        either, column = " or ".join(map(str, values)), self.table.names[at]
        return refusal(
            "table-ambiguous", self.table.path, row, value=text, column=column, either=either, options=options
        )


def _decimal_mark(cell: str) -> str | None:
    return number.mark if ("." in cell or "," in cell) and (number := read_number(cell)) else None


def _date_order(cell: str) -> str | None:
    return next(iter(dates)) if cell[:1].isdigit() and len(dates := read_date(cell)) == 1 else None
