"""SQL that reads a column's numbers or dates in the one spelling that its first cells have, and stops at another."""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from openharness.model.dates import read_date
from openharness.packs.dataflow.fields import SAMPLE, Field, Fields, literal
from openharness.packs.table.cells import Cells
from openharness.packs.table.currencies import Currency
from openharness.packs.table.numbers import BLANKS, Exact, Number, read_number

STOP = "error('irregular')"
_DATE_FORMATS = (
    "%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%b %d, %Y", "%Y-%m-%d %H:%M:%S", "%Y-%m-%dT%H:%M:%S",
    "%Y-%m-%dT%H:%M:%SZ",
)  # fmt: skip


class Spelling(NamedTuple):
    cast: str  # Computed once, under the field's name with `cast_` in front.
    value: str


def spelled(fields: Fields, field: Field) -> Spelling:
    cell, cells = f"c{field.at}", Cells(fields.table, SAMPLE)
    cast, cases = (_date if field.kind == "date" else _number)(field, fields.values(field.at), cells)
    blank = f"{cell} IS NULL OR lower(trim({cell})) IN ({', '.join(map(literal, sorted(BLANKS)))})"
    return Spelling(cast, f"CASE {cases} WHEN {blank} THEN NULL ELSE {STOP} END")


def _date(field: Field, texts: list[str], cells: Cells) -> Spelling:
    cell, dates = f"c{field.at}", {text: cells.date(text, 0, field.at) for text in texts}
    case = f"WHEN cast_{field} BETWEEN DATE '1000-01-01' AND DATE '9999-12-31'"
    if all(text == str(day) for text, day in dates.items()):
        return Spelling(
            f"try_cast({cell} AS DATE)",
            f"WHEN strlen({cell}) = 10 AND cast_{field} >= DATE '1000-01-01' THEN cast_{field}",
        )
    # An order of day and month must have been proven, not merely have fitted.
    is_proven = any(len(read_date(text)) == 1 or len(set(read_date(text).values())) > 1 for text in dates)
    for form in (form for form in _DATE_FORMATS if is_proven or not form.endswith(("/%Y", ".%Y"))):
        with suppress(ValueError):
            if all(datetime.strptime(text, form).date() == day for text, day in dates.items()):
                return Spelling(f"try_strptime({cell}, '{form}')::DATE", f"{case} THEN cast_{field}")
    return Spelling("NULL", "")


def _number(field: Field, texts: list[str], cells: Cells) -> Spelling:
    cell, currency = f"c{field.at}", Currency()
    scale = max((len(f"{cells.number(text, 0, field.at, currency):f}".partition(".")[2]) for text in texts), default=0)
    room = 6 if scale <= 6 else 18
    kind = f"DECIMAL({18 if room == 6 else 38}, {room})"
    # Unless a cell proves the point, three digits after it may be thousands.
    is_proven = any(type(text) is Exact or (read_number(text) or Number({}, "")).mark == "." for text in texts)
    is_plain = all(re.fullmatch(r"-?\d+(\.\d+)?", text) for text in texts) and (is_proven or not scale)
    if is_plain and cells.table.reading.decimal != ",":
        # Casting there and back is far cheaper than a pattern.
        usual = f"DECIMAL({12 + scale}, {scale})" if 0 < scale <= 6 else "INTEGER"
        pattern = r"-?\d{1,12}(\.\d{1,PLACES})?".replace("PLACES", str(room if is_proven else 2))
        return Spelling(
            f"try_cast({cell} AS {usual})",
            f"WHEN cast_{field}::VARCHAR = {cell} THEN cast_{field}::{kind} "
            f"WHEN regexp_full_match({cell}, '{pattern}') THEN {cell}::{kind}",
        )
    mark = cells.decimal_mark(field.at)
    if not mark or not (dress := re.fullmatch(r"-?([^\d(%.,-]*)-?\d[\d.,]*([^\d%)-]*)", texts[0] if texts else "")):
        return Spelling("NULL", "")
    group, before, after = "," if mark == "." else ".", rf"\Q{dress[1]}\E", rf"\Q{dress[2]}\E"
    whole = rf"(\d{{1,12}}|[1-9]\d{{0,2}}([{group}]\d{{3}}){{1,3}})"
    pattern = rf"(-?{before}|{before}-){whole}([{mark}]\d{{1,{room}}})?{after}"
    plain = cell
    for old, new in ((dress[1], ""), (dress[2], ""), (group, ""), (mark, ".")):
        plain = f"replace({plain}, {literal(old)}, '{new}')" if old not in ("", new) else plain
    return Spelling("NULL", f"WHEN regexp_full_match({cell}, {literal(pattern)}) THEN {plain}::{kind}")
