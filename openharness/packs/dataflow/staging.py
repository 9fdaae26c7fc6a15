"""Hands any table to the engine: the shared reader goes through it row by row, and writes it out plain."""

import csv
from collections import defaultdict
from decimal import Decimal
from unicodedata import normalize

from openharness.model.findings import Finding, Refusal, as_warning
from openharness.packs.dataflow.fields import Field, Fields, literal
from openharness.packs.table.cells import Cells
from openharness.packs.table.currencies import Currency
from openharness.packs.table.header import unit_of

MAX_SCALE, MAX_WHOLE_DIGITS, REMEMBERED = 18, 19, 200_000


class Staging:
    def __init__(self, fields: Fields, *, lenient: bool) -> None:
        """If `lenient`, a cell that is not of its column's kind is counted, and not refused."""
        self._table, self._fields, self._lenient = fields.table, list(fields.used), lenient
        self._cells = Cells(fields.table)
        self._currencies = {field: Currency() for field in self._fields}
        self._scales: dict[Field, int] = defaultdict(int)
        self._digits: dict[Field, int] = defaultdict(int)
        self.invalid: dict[int, int] = defaultdict(int)
        self.warnings: dict[Field, Finding] = {}

    def relation(self, location: str) -> str:
        for field, currency in self._currencies.items():
            currency.meet(unit_of(self._table.names[field.at]), self._table.path, self._table.header_row)
        columns: list[tuple[Field, dict[str, str]]] = [(field, {}) for field in self._fields]
        with open(location, "w", encoding="utf-8", errors="replace", newline="") as file:
            write = csv.writer(file).writerow
            for row, cells in self._table.rows():
                line: list[object] = [row]
                for field, known in columns:
                    text = cells[field.at]
                    line.append(
                        normalize("NFC", text)
                        if field.kind == "text"
                        else (type(text) is str and known.get(text)) or self._plain(field, text, row, known)
                    )
                write(line)
        types = "".join(f", '{field}': '{self._type(field)}'" for field in self._fields)
        options = "auto_detect=false, header=false, delim=',', quote='\"', escape='\"', new_line='\\r\\n'"
        columns_option = f"columns={{'row': 'BIGINT'{types}}}"
        return f"SELECT *, NULL AS skipped FROM read_csv({literal(location)}, {options}, {columns_option})"

    def _plain(self, field: Field, text: str, row: int, known: dict[str, str]) -> str:
        try:
            plain = (
                str(self._cells.date(text, row, field.at) or "")
                if field.kind == "date"
                else self._number(field, text, row)
            )
        except Refusal as refused:
            if not self._lenient or refused.findings[0].code != "table-cell":
                raise
            self.invalid[field.at] += 1
            self.warnings.setdefault(field, as_warning(refused.findings[0]))
            return ""
        if type(text) is str and len(known) < REMEMBERED:
            known[text] = plain
        return plain

    def _number(self, field: Field, text: str, row: int) -> str:
        value: Decimal | None = self._cells.number(text, row, field.at, self._currencies[field])
        if value is None:
            return ""
        whole, _, fraction = (plain := f"{value:f}").lstrip("-").partition(".")
        if len(whole) > MAX_WHOLE_DIGITS:
            raise self._cells.invalid(text, row, field.at, f"has over {MAX_WHOLE_DIGITS} digits before its point")
        self._scales[field] = max(self._scales[field], len(fraction))
        self._digits[field] = max(self._digits[field], len(whole))
        return plain

    def _type(self, field: Field) -> str:
        if field.kind != "number":
            return "DATE" if field.kind == "date" else "VARCHAR"
        scale = min(self._scales[field], MAX_SCALE)
        return f"DECIMAL({18 if scale + self._digits[field] <= 18 else 38}, {scale})"
