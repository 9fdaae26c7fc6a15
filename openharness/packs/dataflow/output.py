"""A query's result, as rows for the report and as a CSV file in which text stays text."""

import csv
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from openharness.packs.dataflow.engine import Engine
from openharness.packs.dataflow.fields import Kind, literal

_FORMULA = r"^[=+\-@\t\r]"


class Output(NamedTuple):
    heading: str
    sql: str
    kind: Kind


class Selection:
    def __init__(self, engine: Engine, outputs: Sequence[Output], source: str) -> None:
        self._engine, self._outputs, self._source = engine, outputs, source
        names = [each.heading for each in outputs]
        self.headings = [f"{name}_{at + 1}" if name in names[:at] else name for at, name in enumerate(names)]

    def rows(self, limit: int) -> list[list[Any]]:
        columns = ", ".join(each.sql for each in self._outputs)
        return self._engine.all(f"SELECT {columns} FROM {self._source} LIMIT {limit}")

    def export(self, location: Path) -> None:
        columns = ", ".join(_as_text(each.sql) if each.kind == "text" else each.sql for each in self._outputs)
        body = location.with_suffix(".body")
        self._engine.all(f"COPY (SELECT {columns} FROM {self._source}) TO {literal(body)} (FORMAT csv, HEADER false)")
        with open(location, "w", encoding="utf-8-sig", errors="replace", newline="") as file, open(body, "rb") as rows:
            csv.writer(file, lineterminator="\n").writerow(
                f"'{name}" if name.startswith(tuple("=+-@\t\r")) else name for name in self.headings
            )
            file.flush()
            shutil.copyfileobj(rows, file.buffer)


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    is_formula = f"regexp_matches({name}, '{_FORMULA}') AND NOT regexp_full_match({name}, '[-+]?[\\d.,]*')"
    return f"CASE WHEN {is_formula} THEN '''' || {name} ELSE {name} END"
