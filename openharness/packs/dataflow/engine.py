"""Runs a query's one pass over the data, within a memory limit, and keeps its result for further questions."""

import os
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from openharness.model.findings import refusal
from openharness.packs.dataflow import direct
from openharness.packs.dataflow.fields import Field, Fields
from openharness.packs.dataflow.staging import Staging
from openharness.packs.job import Job

MEMORY_LIMIT = "512MB"


class Engine:
    """After `scan`, `data` is the rows that were kept, and `result` has a row for each group: keys, `n` and `v0`…"""

    def __init__(self, job: Job, fields: Fields) -> None:
        import duckdb  # Only now, while the file is being hashed.

        self.job, self.fields = job, fields
        self._irregular = duckdb.DataError, duckdb.ProgrammingError
        self._no_room = duckdb.IOException, duckdb.OutOfMemoryException
        settings: dict[str, Any] = {
            "memory_limit": MEMORY_LIMIT, "temp_directory": job.scratch, "threads": min(os.cpu_count() or 1, 4),
            "autoinstall_known_extensions": False, "autoload_known_extensions": False,
        }  # fmt: skip
        self._database = job.cleanup.enter_context(duckdb.connect(config=settings))
        self.all("SET enable_progress_bar = false")
        self.invalid: dict[int, int] = {}

    def scan(self, keys: Sequence[Field], values: Sequence[str], where: str | None, *, lenient: bool = False) -> None:
        # Padding in what is only a key shows in the result, where it costs nothing to look.
        untrimmed = [key for key in keys if key.kind == "text" and self.fields.used[key] == 1]
        for relation, is_careful in direct.relations(self.fields, untrimmed):
            try:
                self._group(relation, keys, values, where, skips=is_careful)
            except self._irregular:
                continue
            padded = " OR ".join(map(direct.is_padded, untrimmed)) or "false"
            if not is_careful and self.one(f"SELECT count(*) FROM result WHERE {padded}"):
                continue
            counts = dict(self.all("SELECT skipped, sum(n) FROM scanned GROUP BY skipped"))
            # Where the lines that it skips end in two ways, DuckDB finds no rows, and does not say so.
            if not counts.get(None):
                break
            self.fields.table.row_count = counts.pop(None)
            self.fields.table.skipped.update(counts)
            return
        staging = Staging(self.fields, lenient=lenient)
        self._group(staging.relation(os.path.join(self.job.scratch, "staged.csv")), keys, values, where, skips=False)
        self.invalid = staging.invalid
        self.job.warnings += staging.warnings.values()

    def _group(
        self, relation: str, keys: Sequence[Field], values: Sequence[str], where: str | None, *, skips: bool
    ) -> None:
        kept = f"({where}) IS TRUE" if where else "true"
        kept = f"skipped IS NULL AND {kept}" if skips else kept
        # A group key that is constant would still cost a hash for every row.
        groups = ["skipped"] * skips + ["kept"] * bool(skips or where) + list(map(str, keys))
        constants = ["NULL AS skipped"] * (not skips) + ["true AS kept"] * (not skips and not where)
        measures = ", ".join(["count(*) AS n", *(f"{value} AS v{at}" for at, value in enumerate(values))])
        columns = ", ".join([*groups, *constants, measures])
        self.all(
            f"CREATE OR REPLACE TEMP VIEW everything AS SELECT *, {kept} AS kept FROM ({relation});"
            f"CREATE OR REPLACE TEMP TABLE scanned AS SELECT {columns} FROM everything GROUP BY ({', '.join(groups)});"
            "CREATE OR REPLACE TEMP VIEW data AS SELECT * FROM everything WHERE kept;"
            "CREATE OR REPLACE TEMP VIEW result AS SELECT * FROM scanned WHERE kept"
        )
        if not keys and not self.one("SELECT count(*) FROM result"):  # The aggregates of no rows are one row too.
            self.all(f"CREATE OR REPLACE TEMP VIEW result AS SELECT {measures} FROM everything WHERE false")

    def all(self, query: str) -> list[list[Any]]:
        try:
            return [list(map(_tidy, row)) for row in self._database.execute(query).fetchall()]
        except self._no_room as error:
            cause, fix = (
                f"cannot be worked through: {str(error).splitlines()[0]}",
                "free some disk space, or ask for less",
            )
            raise refusal("pack-input", self.fields.table.path, cause=cause, fix=fix) from None
        except RuntimeError as error:
            # DuckDB's way to pass on Ctrl-C.
            raise KeyboardInterrupt if "interrupted" in str(error) else error from None

    def one(self, query: str) -> Any:
        return self.all(query)[0][0]


def _tidy(value: object) -> object:
    """The same digits, whatever room the column had."""
    if not isinstance(value, Decimal | float):
        return value
    whole, _, fraction = f"{Decimal(str(value)):f}".partition(".")
    return Decimal(f"{whole}.{fraction.rstrip('0'):0<2}") if fraction.strip("0") else int(whole)
