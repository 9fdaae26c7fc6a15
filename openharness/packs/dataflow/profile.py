"""`profile.py`."""

from collections.abc import Sequence
from typing import Any

import click

from openharness.packs.dataflow.conditions import ASSERTION_OPTIONS, Assertions, passed
from openharness.packs.dataflow.engine import Engine
from openharness.packs.dataflow.fields import Fields
from openharness.packs.dataflow.money import currency_field, may_be_money
from openharness.packs.job import Job
from openharness.packs.options import script
from openharness.packs.result import Listing, Result

_FACTS = ("name", "kind", "filled", "blank", "invalid", "distinct", "min", "max", "sum", "mean")


@script(strict="a cell is not of its column's kind")
@click.argument("file")
def command(
    job: Job, file: str, expect_rows: str | None, unique: Sequence[str], ranges: Sequence[str], not_null: Sequence[str]
) -> Result:
    """Describe each column of a CSV, TSV, xlsx, JSON or JSON Lines file: kind, blanks, distinct values, range, sum.

    A failed assertion exits with 1.
    """
    assertions = Assertions(expect_rows, unique, ranges, not_null)
    fields = Fields(job, file, assertions.names, all_columns=True)
    table, values = fields.table, assertions.values(fields, is_grouped=False)
    first, used = len(values), [fields.use(at, fields.kind(at)) for at in range(len(table.names))]
    for field in used:
        sums = [f"sum({field})", f"round(avg({field}), 6)"] if field.kind == "number" else ["NULL", "NULL"]
        values += [f"count({field})", f"count(DISTINCT {field})", f"min({field})", f"max({field})", *sums]
    currency = currency_field(fields)
    # A cell that an assertion cannot judge must not pass it.
    (engine := Engine(job, fields)).scan([], values, None, lenient=not assertions.names)
    (found,) = engine.all(f"SELECT {', '.join(f'v{at}' for at in range(first, len(values)))} FROM result")
    is_mixed = currency and engine.one(f"SELECT count(DISTINCT upper({currency})) FROM data") > 1
    columns: list[list[Any]] = []
    for field in used:
        filled, distinct, *figures = found[6 * field.at : 6 * field.at + 6]
        name, invalid = table.names[field.at], engine.invalid.get(field.at, 0)
        figures = [None] * 4 if is_mixed and field.kind == "number" and may_be_money(name) else figures
        columns.append([name, field.kind, filled, table.row_count - filled - invalid, invalid, distinct, *figures])
    outcomes, findings = assertions.judge(engine, table.row_count)
    if is_mixed:
        cause, fix = "mixes currencies, so its amounts are not added up", "use query.py, grouped by the currency"
        job.caution(table.path, cause=cause, fix=fix)
    days = [day for column in columns if column[1] == "date" for day in column[6:8] if day]
    return Result(
        "Profile",
        f"Rows: {table.row_count:,}. Columns: {len(columns)}." + passed(outcomes),
        {
            "rows_read": table.row_count,
            "columns": [dict(zip(_FACTS, each, strict=True)) for each in columns],
            "assertions": outcomes,
        },
        [Listing("Columns", [name.capitalize() for name in _FACTS], columns)],
        (min(days), max(days)) if days else None,
        {"sum, mean": "of the cells that are neither blank nor invalid", "distinct": "exact; dates count by the day"},
        ["A column's kind is that of most of its first cells."],
        findings=findings,
        shortfalls=[f"invalid cells: {sum(engine.invalid.values()):,}"] if engine.invalid else [],
    )


command.params[1:1] = ASSERTION_OPTIONS
