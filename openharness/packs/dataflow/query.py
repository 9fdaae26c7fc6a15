"""`query.py`."""

from collections.abc import Sequence
from typing import Any

import click

from openharness.model.findings import refusal
from openharness.packs.dataflow.conditions import ASSERTION_OPTIONS, Assertions, Comparison, names_in, passed
from openharness.packs.dataflow.engine import Engine
from openharness.packs.dataflow.fields import Field, Fields
from openharness.packs.dataflow.money import currency_field, may_be_money
from openharness.packs.dataflow.output import Output, Selection
from openharness.packs.figures import shown
from openharness.packs.job import Job
from openharness.packs.options import script
from openharness.packs.result import Chart, Listing, Result

CHART_BARS = 15
_AGGREGATES = {
    "sum": "sum({})",
    "mean": "round(avg({}), 6)",
    "min": "min({})",
    "max": "max({})",
    "distinct": "count(DISTINCT {})",
}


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
    outputs = [Output(table.names[field.at], str(field), field.kind) for field in listed or keys]
    outputs += [] if listed else [Output("count", "n", "number")]
    outputs += [
        Output(f"{function}_{table.names[field.at]}", f"v{at}", "number" if function == "distinct" else field.kind)
        for at, (function, field) in enumerate(measured, first)
    ]
    order = ", ".join(f"result.{key}" for key in keys) or "n"
    selection = Selection(engine, outputs, "data" if listed else f"result ORDER BY {order}")
    headings, rows = selection.headings, selection.rows(limit)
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
        [*_chart(engine, outputs, len(keys), order), Listing("Result", headings, rows)],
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
        files={"rows.csv": selection.export},
    )


command.params[8:8] = ASSERTION_OPTIONS


def _measured(fields: Fields, function: str, name: str) -> Field:
    at = fields.place(name)
    return (
        fields.key(at)
        if function == "distinct"
        else fields.use(at, "number" if function in ("sum", "mean") else fields.kind(at, decides=True))
    )


def _require_one_currency(engine: Engine, at: int, column: str) -> None:
    for least, most in engine.all(f"SELECT v{at}, v{at + 1} FROM result WHERE v{at} != v{at + 1} LIMIT 1"):
        cause = f'mixes currencies in "{column}": {least} and {most} would be aggregated together'
        raise refusal(
            "pack-input", engine.fields.table.path, cause=cause, fix=f'add `--group-by "{column}"`, or a --where on it'
        )


def _chart(engine: Engine, outputs: list[Output], keys: int, order: str) -> list[Chart]:
    """Of the first aggregate, or of the count."""
    if not keys or (measure := outputs[: keys + 2][-1]).kind != "number":
        return []
    largest = f"result WHERE {measure.sql} IS NOT NULL ORDER BY {measure.sql} DESC, {order}"
    top = Selection(engine, [*outputs[:keys], measure], largest).rows(CHART_BARS)
    labels = [" · ".join(map(shown, row[:-1])) for row in top]
    return [Chart(f"The largest by {measure.heading}", labels, {measure.heading: [row[-1] for row in top]})]
