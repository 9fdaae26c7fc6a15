"""Cells as numbers and dates. What one cell leaves open, the rest of the file may settle; else it is refused."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from decimal import Decimal

from openharness.model.dates import is_dotted, read_date, read_serial
from openharness.model.findings import Refusal, refusal
from openharness.packs.table.currencies import Currency
from openharness.packs.table.header import says_percent
from openharness.packs.table.numbers import Number, is_blank, read_number
from openharness.packs.table.table import Table

_Proof = Callable[[str], str | None]
_SHORT_DATE = re.compile(r"\d\d[-/.]\d\d?[-/.]\d\d(?!\d)")
_POINT_UNITS = ("$", "US$", "£", "¥", "₹")  # Where these stand, nobody writes a decimal comma.


class Cells:
    def __init__(self, table: Table, limit: int | None = None) -> None:
        """`limit` bounds the rows in which evidence is sought."""
        self.table, self._limit = table, limit
        self._proofs: dict[_Proof, list[set[str]]] = {}
        self._year_first: dict[int, bool] = {}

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
        order = self.table.reading.dates
        if not order and (short := _short_date(text)) and self._years_seem_first(at):
            either = dict.fromkeys([*dates.values(), *read_date(f"20{short}").values()])
            raise self._ambiguous(text, row, at, either, "the century to the years, or `--dates dmy` or `--dates mdy`")
        if len(dates) == 1 and order not in (None, *dates) and not is_dotted(text):
            raise self.invalid(text, row, at, f"is not a date in the order {order}")
        if len(set(dates.values())) == 1:
            return next(iter(dates.values()))
        if is_dotted(text):
            shown = self._shown(_dotted_order, at)
            order = min(shown) if len(shown) == 1 else order or (None if shown else "dmy")
        if order := order or (None if is_dotted(text) else self._proven(_date_order, at)):
            return dates[order]
        raise self._ambiguous(text, row, at, dates.values(), "`--dates dmy` or `--dates mdy`")

    def has_percentage_points(self, at: int) -> bool:
        """Whether 1 means 1% in a column of rates: its name has the sign, and some cell is over 1 without it."""
        return says_percent(self.table.names[at]) and bool(self._evidence(_over_one)[at])

    def decimal_mark(self, at: int) -> str | None:
        return self.table.reading.decimal or self._proven(_decimal_mark, at)

    def invalid(self, text: str, row: int, at: int, cause: str) -> Refusal:
        value = f'"{text[:60]}"' if text else "an empty cell"
        return refusal("table-cell", self.table.path, row, value=value, column=self.table.names[at], cause=cause)

    def _years_seem_first(self, at: int) -> bool:
        """As in `26/09/01`, `26/09/02`: each can be read so, and the last number varies more than the first."""
        if at not in self._year_first:
            texts = self._evidence(_short_date)[at]
            varies = len({text[-2:] for text in texts}) > len({text[:2] for text in texts})
            self._year_first[at] = varies and all(read_date(f"20{text}") for text in texts)
        return self._year_first[at]

    def _settled(self, number: Number, text: str, row: int, at: int, whole: bool) -> str:
        wholes = [mark for mark, value in number.values.items() if value == value.to_integral_value()]
        if whole and len(wholes) == 1:
            return wholes[0]
        if mark := self.decimal_mark(at):
            return mark
        if whole:
            return max(number.values, key=lambda mark: abs(number.values[mark]))
        if number.unit in _POINT_UNITS and not any(self._evidence(_decimal_mark)):
            return "."
        raise self._ambiguous(text, row, at, number.values.values(), "`--decimal point` or `--decimal comma`")

    def _proven(self, proof: _Proof, at: int) -> str | None:
        return min(shown) if len(shown := self._shown(proof, at)) == 1 else None

    def _shown(self, proof: _Proof, at: int) -> set[str]:
        """What the column's other cells show; failing that, what the whole file does."""
        return self._evidence(proof)[at] or set().union(*self._evidence(proof))

    def _evidence(self, proof: _Proof) -> list[set[str]]:
        if proof not in self._proofs:
            columns: list[set[str]] = [set() for _ in self.table.names]
            for _, cells in self.table.body(self._limit):
                for shown, cell in zip(columns, cells, strict=True):
                    if found := proof(cell):
                        shown.add(found)
            self._proofs[proof] = columns
        return self._proofs[proof]

    def _ambiguous(self, text: str, row: int, at: int, values: Iterable[object], options: str) -> Refusal:
        either, column = " or ".join(map(str, values)), self.table.names[at]
        return refusal(
            "table-ambiguous", self.table.path, row, value=text, column=column, either=either, options=options
        )


def _decimal_mark(cell: str) -> str | None:
    return number.mark if ("." in cell or "," in cell) and (number := read_number(cell)) else None


def _over_one(cell: str) -> str | None:
    number = read_number(cell)
    return "over" if number and number.unit != "%" and min(number.values.values()) > 1 else None


def _short_date(cell: str) -> str | None:
    return found[0] if (found := _SHORT_DATE.match(cell)) else None


def _date_order(cell: str) -> str | None:
    return _only_order(cell) if cell[:1].isdigit() and not is_dotted(cell) else None


def _dotted_order(cell: str) -> str | None:
    return _only_order(cell) if is_dotted(cell) else None


def _only_order(cell: str) -> str | None:
    return next(iter(dates)) if len(dates := read_date(cell)) == 1 else None
