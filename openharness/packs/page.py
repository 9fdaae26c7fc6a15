"""The report: one HTML file with no script, which loads nothing."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from html import escape
from pathlib import Path
from typing import Any

from openharness.packs.charts import drawn
from openharness.packs.figures import shown
from openharness.packs.result import Cards, Chart, Listing, Result

MAX_ROWS, MAX_CARDS = 1000, 300


def page(result: Result, receipt: Mapping[str, Any]) -> str:
    period = f"{result.period[0]} to {result.period[1]}" if result.period else "not stated"
    sources = [
        [each["path"], each.get("rows", each.get("files")), _skipped(each), each["sha256"]]
        for each in receipt["sources"]
    ]
    run = {"Task": receipt["task"], "Period": period, "Command": receipt["command"], "OpenHarness": receipt["version"]}
    body = [
        f"<h1>{escape(result.title)}</h1><p class=lead>{escape(result.summary)}</p>",
        f"<p class=note>{period}</p>" if result.period else "",
        _bullets("Needs attention", [*(item.message for item in result.findings), *result.shortfalls]),
        _bullets("Unknown", result.unknowns),
        *map(_part, result.parts),
        _bullets("Assumptions", result.assumptions),
        f"<h2>Formulas</h2>{_facts(result.formulas)}" if result.formulas else "",
        _part(Listing("Sources", ["Path", "Read", "Rows passed over", "SHA-256"], sources)),
        f"<h2>Receipt</h2>{_facts(run)}",
    ]
    return (
        '<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport content="width=device-width">\n'
        "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<title>{escape(result.title)}</title>\n<style>\n{Path(__file__).with_name('page.css').read_text('utf-8')}</style>\n"
    ) + "\n".join(filter(None, body))


def _skipped(source: Mapping[str, Any]) -> str:
    kinds = source.get("skipped", {}).items()
    return (
        "; ".join(
            f"{each['count']} {kind}" + f" ({shown(each['rows'][:10])})" * bool(each["rows"]) for kind, each in kinds
        )
        or "none"
    )


def _bullets(title: str, items: Iterable[str]) -> str:
    text = "".join(f"<li>{escape(item)}</li>" for item in items)
    return text and f"<h2>{title}</h2><ul>{text}</ul>"


def _facts(facts: Mapping[str, object]) -> str:
    pairs = (f"<dt>{escape(name)}</dt><dd>{escape(shown(value))}</dd>" for name, value in facts.items())
    return f"<dl>{''.join(pairs)}</dl>"


def _part(part: Listing | Chart | Cards) -> str:
    if isinstance(part, Chart):
        body, left_out = drawn(part), 0
    elif isinstance(part, Cards):
        body = "\n".join(
            f"<article><h3><span>{escape(tag)}</span> {escape(heading)}</h3>{_facts(facts)}</article>"
            for tag, heading, facts in part.cards[:MAX_CARDS]
        )
        left_out = len(part.cards) - MAX_CARDS
    else:
        body, left_out = _table(part), len(part.rows) - MAX_ROWS
    more = f"<p class=note>And {left_out:,} more, in result.json.</p>" if left_out > 0 else ""
    return body and f"<h2>{escape(part.title)}</h2>{body}{more}"


def _table(listing: Listing) -> str:
    if not (rows := listing.rows[:MAX_ROWS]):
        return ""
    styles = [" class=n" * any(map(_is_figure, column)) for column in zip(*rows, strict=True)]

    def line(tag: str, cells: Iterable[object]) -> str:
        parts = (f"<{tag}{style}>{escape(shown(cell))}</{tag}>" for style, cell in zip(styles, cells, strict=True))
        return f"<tr>{''.join(parts)}</tr>\n"

    return (
        f"<div class=wide><table>{line('th', listing.headings)}{''.join(line('td', row) for row in rows)}</table></div>"
    )


def _is_figure(cell: object) -> bool:
    return type(cell) in (int, Decimal) or (isinstance(cell, str) and cell.endswith("%") and len(cell) < 10)
