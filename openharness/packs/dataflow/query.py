"""`query.py`."""

import csv
import os
import shutil
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from openharness.model.findings import refusal
from openharness.packs.dataflow.conditions import ASSERTION_OPTIONS, Assertions, Comparison, names_in
from openharness.packs.dataflow.engine import Engine
from openharness.packs.dataflow.fields import Field, Fields
from openharness.packs.dataflow.money import currency_field, may_be_money
from openharness.packs.figures import shown
from openharness.packs.job import Job
from openharness.packs.options import script
from openharness.packs.result import Chart, Listing, Result

_AGGREGATES = {
    "sum": "sum({})",
    "mean": "round(avg({}), 6)",
    "min": "min({})",
    "max": "max({})",
    "distinct": "count(DISTINCT {})",
}
_FORMULA = r"^[=+\-@\t\r]"


@script()
@click.argument("file")
@click.option(
    "--where",
    "filters",
    metavar="CONDITION",
    multiple=True,
    help="Keep rows: COLUMN then =, !=, <, <=, >, >=, contains, `is blank` or `is not blank`.",
)
@click.option("--group-by", metavar="COLUMN[,COLUMN]", multiple=True, help="A result row for each value.")
@click.option("--sum", metavar="COLUMN", multiple=True, help="Add up, exactly.")
@click.option("--mean", "--avg", metavar="COLUMN", multiple=True, help="Average, to six places.")
@click.option("--min", metavar="COLUMN", multiple=True, help="The least.")
@click.option("--max", metavar="COLUMN", multiple=True, help="The greatest.")
@click.option("--distinct", metavar="COLUMN", multiple=True, help="Count different values.")
@click.option(
    "--limit", type=click.IntRange(0), default=1000, help="Rows in the JSON and the report; rows.csv has all."
)
def command(
    job: Job, /, file: str, filters: Sequence[str], group_by: Sequence[str], limit: int, **options: Any
) -> Result:
    """Filter, group and aggregate a CSV, TSV, xlsx, JSON or JSON Lines file, and assert facts of the kept rows.

    Every group has a count. With --where alone, the result is the matching rows. Options repeat, and a failed
    assertion exits with 1.

    \b
    query.py sales.csv --where "day >= 2026-09-01" --group-by region --sum amount
    query.py sales.csv --expect-rows 1.. --unique order_id --range amount=0..5000
    """
    aggregates = [(function, name) for function in _AGGREGATES for name in options.pop(function)]
    assertions = Assertions(options["expect_rows"], options["unique"], options["ranges"], options["not_null"])
    comparisons, groups = list(map(Comparison.parse, filters)), [name for typed in group_by for name in names_in(typed)]
    lists_rows = bool(filters) and not groups and not aggregates
    names = [*groups, *(name for _, name in aggregates), *(each.column for each in comparisons), *assertions.names]
    fields = Fields(job, file, names, all_columns=lists_rows)
    table, where = fields.table, " AND ".join(each.sql(fields) for each in comparisons)
    values = assertions.values(fields, is_grouped=bool(groups))
    measured = [(function, _measured(fields, function, name)) for function, name in aggregates]
    numbers = list(dict.fromkeys(field for _, field in measured if field.kind == "number"))
    currency = currency_field(fields) if any(may_be_money(table.names[field.at]) for field in numbers) else None
    listed = [fields.use(at, "text") for at in range(len(table.names))] if lists_rows else []
    keys = list(dict.fromkeys(fields.keys(groups)))
    first = len(values)
    values += [_AGGREGATES[function].format(field) for function, field in measured]
    values += [f"count({field})" for field in numbers]
    values += [f"{function}(upper({currency}))" for function in ("min", "max") if currency]
    (engine := Engine(job, fields)).scan(keys, values, where or None)
    if currency:
        _require_one_currency(engine, len(values) - 2, table.names[currency.at])
    count = engine.one("SELECT coalesce(sum(n), 0) FROM result")
    outcomes, findings = assertions.judge(engine, count)
    headings = [table.names[field.at] for field in listed or keys]
    headings += [] if listed else ["count", *(f"{function}_{table.names[field.at]}" for function, field in measured)]
    headings = [name if name not in headings[:at] else f"{name}_{at + 1}" for at, name in enumerate(headings)]
    rest = [] if listed else ["n", *(f"v{first + at}" for at in range(len(measured)))]
    source = "data" if listed else f"result ORDER BY {', '.join(f'result.{key}' for key in keys) or 'n'}"
    rows = engine.all(f"SELECT {', '.join([*map(str, listed or keys), *rest])} FROM {source} LIMIT {limit}")
    rows = rows or (
        [] if listed or keys else [[0, *(0 if function == "distinct" else None for function, _ in measured)]]
    )
    shapes = [
        *(listed or keys),
        *([] if listed else [Field(0, "number")]),
        *(Field(0, "number") if function == "distinct" else field for function, field in measured),
    ]
    guarded = [
        _as_text(name) if field.kind == "text" else name
        for name, field in zip([*map(str, listed or keys), *rest], shapes, strict=True)
    ]
    blanks = {
        table.names[field.at]: count - engine.one(f"SELECT coalesce(sum(v{first + len(measured) + at}), 0) FROM result")
        for at, field in enumerate(numbers)
    }
    size = count if listed else engine.one("SELECT count(*) FROM result") if keys else 1
    return Result(
        "Query",
        f"Rows: {table.row_count:,} read, {count:,} kept. Result rows: {size:,}." + passed(outcomes),
        {
            "rows_read": table.row_count,
            "rows_kept": count,
            "row_count": size,
            "columns": headings,
            "rows": [dict(zip(headings, row, strict=True)) for row in rows],
            "assertions": outcomes,
        },
        [*_chart(headings, rows, len(keys)), Listing("Result", headings, rows)],
        formulas={"Filter": " and ".join(filters) or "none", "Groups": ", ".join(groups) or "none"}
        | {
            f"{function}_{table.names[field.at]}": f"{function} of the cells that are not blank"
            for function, field in measured
        },
        unknowns=[
            f'Blank cells in "{name}", left out and not taken for zero: {blank:,}.'
            for name, blank in blanks.items()
            if blank
        ],
        findings=findings,
        files={"rows.csv": partial(_export, engine, headings, f"SELECT {', '.join(guarded)} FROM {source}")},
    )


command.params[8:8] = ASSERTION_OPTIONS


def passed(outcomes: Sequence[dict[str, object]]) -> str:
    return f" Assertions: {sum(bool(each['passed']) for each in outcomes)} of {len(outcomes)} hold." if outcomes else ""


def _measured(fields: Fields, function: str, name: str) -> Field:
    at = fields.place(name)
    return (
        fields.key(at)
        if function == "distinct"
        else fields.use(at, "number" if function in ("sum", "mean") else fields.kind(at))
    )


def _require_one_currency(engine: Engine, at: int, column: str) -> None:
    for least, most in engine.all(f"SELECT v{at}, v{at + 1} FROM result WHERE v{at} != v{at + 1} LIMIT 1"):
        cause = f'mixes currencies in "{column}": {least} and {most} would be aggregated together'
        raise refusal(
            "pack-input", engine.fields.table.path, cause=cause, fix=f'add `--group-by "{column}"`, or a --where on it'
        )


def _chart(headings: list[str], rows: list[list[Any]], keys: int) -> list[Chart]:
    at = min(keys + 1, len(headings) - 1)
    if not keys or not all(hasattr(row[at], "as_integer_ratio") for row in rows):
        return []
    top = sorted(rows, key=lambda row: -row[at])[:15]
    return [
        Chart(
            f"The largest by {headings[at]}",
            [" · ".join(map(shown, row[:keys])) for row in top],
            {headings[at]: [row[at] for row in top]},
        )
    ]


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    is_formula = f"regexp_matches({name}, '{_FORMULA}') AND NOT regexp_full_match({name}, '[-+]?[\\d.,]*')"
    return f"CASE WHEN {is_formula} THEN '''' || {name} ELSE {name} END"


def _export(engine: Engine, headings: list[str], query: str, location: str) -> None:
    engine.export(query, body := os.path.join(engine.scratch, "result.csv"))
    with open(location, "w", encoding="utf-8-sig", newline="") as file, open(body, "rb") as rows:
        csv.writer(file, lineterminator="\n").writerow(
            f"'{name}" if name.startswith(tuple("=+-@")) else name for name in headings
        )
        file.flush()
        shutil.copyfileobj(rows, file.buffer)
