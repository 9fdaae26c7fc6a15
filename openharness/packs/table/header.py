"""Finds the table in a file: which sheet or delimiter, and which row is the header."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from itertools import islice, pairwise
from typing import NamedTuple

from openharness.model.dates import read_date
from openharness.model.findings import Refusal, refusal
from openharness.packs.table.currencies import SIGN
from openharness.packs.table.numbers import read_number
from openharness.packs.table.records import Grid, Record

SEARCHED_ROWS = 60
_UNIT = re.compile(rf"[(\[] ?({SIGN}) ?[)\]]$|[ _]({SIGN})$", re.IGNORECASE)


class Header(NamedTuple):
    grid: Grid
    row: int
    names: list[str]
    known: int  # How many of the wanted names it has.
    regular: int  # How many rows are as wide as it is.


def unit_of(name: str) -> str:
    found = _UNIT.search(unicodedata.normalize("NFKC", name))
    return found[1] or found[2] if found else ""


def says_percent(name: str) -> bool:
    return "%" in name or "％" in name


def key_of(name: str) -> str:
    """A column's name without case, spacing, punctuation or currency."""
    name = _UNIT.sub("", unicodedata.normalize("NFKC", name).strip())
    return "".join(filter(str.isalnum, name.casefold())) or name


def is_value(cell: str) -> bool:
    return bool(read_number(cell) or read_date(cell))


def find_headers(grids: list[Grid], wanted: Collection[str], path: str) -> list[Header]:
    """The header of each grid that has one, the likeliest first."""
    headers, failures = [], []
    for grid in grids:
        sample: list[Record] = []
        try:
            sample.extend(islice((record for record in grid.records() if any(record[1])), SEARCHED_ROWS))
        except Refusal as refused:
            failures.append(refused)  # Under another delimiter the quotes may be in order.
        if sample:
            row, names = sample[0] if grid.is_json else _header_row(sample, wanted)
            regular = sum(len(cells) == len(names) > 1 for number, cells in sample if number >= row)
            headers.append(Header(grid, row, names, _known(names, wanted), regular))
    if not headers or (failures and max(len(header.names) for header in headers) == 1):
        raise failures[0] if failures else refusal("table-empty", path)
    return sorted(headers, key=lambda header: (-header.known, -header.regular, -len(header.names)))


def _known(cells: list[str], wanted: Collection[str]) -> int:
    return len({key for cell in cells if (key := key_of(cell)) in wanted})


def _header_row(sample: list[Record], wanted: Collection[str]) -> Record:
    shaped = _by_shape(sample)
    named = max(sample, key=lambda record: _known(record[1], wanted))
    return named if _known(named[1], wanted) > _known(shaped[1], wanted) else shaped


def _by_shape(sample: list[Record]) -> Record:
    """The first row that is as wide as most are, unless it is plainly part of a preamble or of the data."""
    extents = [max(at for at, cell in enumerate(cells, 1) if cell) for _, cells in sample]
    usual = max(Counter(extents).items(), key=lambda pair: pair[::-1])[0]
    at = next(at for at, extent in enumerate(extents) if extent >= usual)
    cells = sample[at][1]
    has_values = any(is_value(cell) and not re.fullmatch(r"(19|20)\d\d", cell) for cell in cells)
    if has_values or cells[0].endswith((":", "：")) or sum(map(bool, cells)) == 1:
        for (before, _), (row, later) in islice(pairwise(sample), at, at + 8):
            if row > before + 1 and len(later) >= usual and all(later[:usual]) and not any(map(is_value, later)):
                return row, later
    is_like_the_next = at + 1 < len(sample) and _pattern(cells) == _pattern(sample[at + 1][1])
    return sample[at - 1] if at and has_values and is_like_the_next else sample[at]


def _pattern(cells: list[str]) -> list[tuple[bool, bool]]:
    return [(bool(read_number(cell)), bool(read_date(cell))) for cell in cells]
