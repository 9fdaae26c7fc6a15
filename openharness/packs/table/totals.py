"""Tells a total row from a row about something that is called Total."""

import re
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from openharness.packs.table.currencies import is_currency
from openharness.packs.table.header import is_value
from openharness.packs.table.numbers import is_blank, read_number
from openharness.packs.table.records import Record

LABEL = r"(?i)(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt|totale|合计|总计|小计|汇总|总和|合計) ?(?:[:：(（].*)?"
_LABEL = re.compile(LABEL)
_ROUNDING = Decimal("0.011")
_Sums = dict[tuple[int, str], Decimal]


def is_labelled(cells: list[str]) -> bool:
    return bool(_LABEL.fullmatch(cells[0] or next(filter(None, cells), "")))


def total_rows(records: Iterable[Record]) -> tuple[set[int], list[int]]:
    """A labelled row is a total if it leaves out what every other row names, or holds the sum of the others.

    A last row with no label must do both. Also gives the totals that are not the sum of the rows.
    """
    named: set[int] | None = None  # The columns in which every row has a word or a date.
    sums: _Sums = defaultdict(Decimal)
    at_last_label: _Sums = {}
    doubtful: dict[int, list[str]] = {}
    totals, count, last = set(), 0, None
    for row, cells in records:
        if is_labelled(cells) and sum(map(_is_word, cells)) == 1:
            if count and _holds(cells, {key: total - at_last_label.get(key, 0) for key, total in sums.items()}):
                totals.add(row)
            else:
                doubtful[row] = cells
            at_last_label = dict(sums)
            continue
        numbers = _numbers(cells)
        if count > 1 and not any(map(_is_word, cells)) and _lacks(cells, named) and _holds(cells, sums):
            last = row
            continue
        last, count = None, count + 1
        texts = {at for at, cell in enumerate(cells) if not is_blank(cell) and not read_number(cell)}
        named = texts if named is None else named & texts
        for key, value in numbers.items():
            sums[key] += value
    wrong = [row for row, cells in doubtful.items() if _lacks(cells, named) and not _holds(cells, sums)]
    totals |= {*wrong, *(row for row, cells in doubtful.items() if _holds(cells, sums))}
    return totals | ({last} if last else set()), [row for row in wrong if _numbers(doubtful[row])]


def _is_word(cell: str) -> bool:
    return not is_blank(cell) and not is_value(cell) and not is_currency(cell)


def _lacks(cells: list[str], named: set[int] | None) -> bool:
    return any(is_blank(cells[at]) for at in named or ())


def _numbers(cells: list[str]) -> _Sums:
    numbers = ((at, number) for at, cell in enumerate(cells) if (number := read_number(cell)))
    return {(at, mark): value for at, number in numbers for mark, value in number.values.items()}


def _holds(cells: list[str], sums: _Sums) -> bool:
    """Some columns hold rates, which do not add up, so a third of them is enough."""
    numbers = {key: value for key, value in _numbers(cells).items() if value}
    equal = {at for (at, mark), value in numbers.items() if abs(value - sums.get((at, mark), 0)) <= _ROUNDING}
    return bool(equal) and 3 * len(equal) >= len({at for at, _ in numbers})
