"""The columns that a query uses, each as text, number or date."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from openharness.model.dates import read_date, read_serial
from openharness.model.findings import Refusal
from openharness.model.text import MIB
from openharness.packs.job import Job
from openharness.packs.table.numbers import is_blank, read_number
from openharness.packs.table.totals import is_labelled

SAMPLE = 500
LARGE = 4 * MIB  # From here on it pays to let the engine read the file itself.
_DATE_NAME = re.compile(r"(?i)(?<![a-z])date(?![a-z])|^day$|日期")
Kind = Literal["text", "number", "date"]


class Field(NamedTuple):
    at: int
    kind: Kind

    def __str__(self) -> str:
        """Its name in SQL, so that no name from a file ever stands there."""
        return f"{self.kind}_{self.at}"


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


class Fields:
    def __init__(self, job: Job, typed: str, names: Collection[str], *, all_columns: bool) -> None:
        self.is_large = job.source(typed, limit=None).size >= LARGE
        # Finding every key of a large JSON file takes a pass of its own.
        self.table = job.table(typed, names, keys_from=SAMPLE if self.is_large and not all_columns else None)
        if self.table.grid.is_json and any(self.table.index([name]) is None for name in names):
            self.table = job.table(typed, names)
        if absent := [name for name in dict.fromkeys(names) if self.table.index([name]) is None]:
            raise Refusal(self.table.missing([name]) for name in absent)
        self.used: Counter[Field] = Counter()

    @cached_property
    def sample(self) -> list[list[str]]:
        return [cells for _, cells in self.table.body(SAMPLE) if not is_labelled(cells)]

    def values(self, at: int) -> list[str]:
        return [cells[at] for cells in self.sample if not is_blank(cells[at])]

    def place(self, name: str) -> int:
        return self.table.index([name]) or 0

    def use(self, at: int, kind: Kind) -> Field:
        self.used[field := Field(at, kind)] += 1
        return field

    @cached_property
    def _later_values(self) -> dict[int, list[str]]:
        """The first values of each column that is blank throughout the sample."""
        later: dict[int, list[str]] = {at: [] for at in range(len(self.table.names)) if not self.values(at)}
        for _, cells in self.table.body():
            for at, values in later.items():
                values += [cells[at]] if len(values) < SAMPLE and not is_blank(cells[at]) else []
        return later

    def kind(self, at: int, *, decides: bool = False) -> Kind:
        """What most of the column's first values are. Codes such as 007 are text.

        A large file is searched for them only where the kind `decides` an order or an equality.
        """
        values = self.values(at) or (self._later_values[at] if decides or not self.is_large else [])
        if values and _DATE_NAME.search(self.table.names[at]) and all(map(read_serial, values)):
            return "date"
        if 2 * sum(bool(read_number(cell)) for cell in values) > len(values):
            return "text" if any(re.fullmatch(r"0\d+|\d{16,}", cell) for cell in values) else "number"
        return "date" if 2 * sum(bool(read_date(cell)) for cell in values) > len(values) else "text"

    def key(self, at: int) -> Field:
        """For telling rows apart: a day however it is spelled, and otherwise the text, since 1.10 is not 1.1."""
        is_day = self.kind(at) == "date" and all(map(is_a_day, self.values(at) or self._later_values[at]))
        return self.use(at, "date" if is_day else "text")

    def keys(self, names: Sequence[str]) -> list[Field]:
        return [self.key(self.place(name)) for name in names]


def is_a_day(cell: str) -> bool:
    time = re.search(r"\d\d?:\d\d(:\d\d(\.\d+)?)?", cell)
    return bool(read_date(cell) or (cell.isdigit() and read_serial(cell))) and not (time and time[0].strip("0:."))
