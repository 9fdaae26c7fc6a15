"""JSON and JSON Lines as rows. The keys stand in a header, row 0; a row's number is its line, or its place."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import Any

from openharness.model.findings import refusal
from openharness.model.text import MIB
from openharness.packs.table.records import File, Grid, Record, cell_text

MAX_WRAPPED = 64 * MIB
_BLANK_LINE = ()
# Past Python's 4,300 digits, ijson takes the process down. Half of such a number lies in one chunk.
_ENDLESS_NUMBER = re.compile(r"(?<![0-9])[0-9]{2000}")
_DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=str)


def json_grid(file: File, keys_from: int | None) -> Grid:
    """`keys_from` limits the records that are searched for keys."""
    with file.text() as text:
        opening = text.read(MIB).lstrip()
    is_lines = not file.location.lower().endswith(".json") or _is_a_line_of_several(opening)
    read = _array if opening.startswith("[") else _lines if is_lines else _wrapped

    def objects() -> Iterator[tuple[int, Any]]:
        row = 0
        try:
            for row, item in read(file):
                if not isinstance(item, dict) and item is not _BLANK_LINE:
                    raise refusal("table-unreadable", file.path, row, cause="the record is not a JSON object")
                yield row, item
        except (ValueError, ArithmeticError, RecursionError) as error:
            detail = "a number is too large" if isinstance(error, ArithmeticError) else str(error).splitlines()[0]
            cause = f"it is not valid JSON ({detail})"
            raise refusal("table-unreadable", file.path, getattr(error, "lineno", row + 1), cause=cause) from None

    keys = list(dict.fromkeys(key for _, item in islice(objects(), keys_from) for key in item))
    if not any(keys):
        raise refusal("table-empty", file.path)

    def records() -> Iterator[Record]:
        yield 0, keys
        for row, item in objects():
            yield row, [] if item is _BLANK_LINE else [_text(item.get(key)) for key in keys]

    return Grid("jsonl" if read is _lines else "json", "", records)


def _is_a_line_of_several(opening: str) -> bool:
    first, _, rest = opening.partition("\n")
    return first.rstrip().endswith("}") and rest.lstrip().startswith("{")


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=float) if isinstance(value, dict | list) else cell_text(value)


def _lines(file: File) -> Iterator[tuple[int, object]]:
    with file.text() as text:
        for row, line in enumerate(text, 1):
            try:
                yield row, _DECODER.decode(line) if line.strip() else _BLANK_LINE
            except json.JSONDecodeError as error:
                raise ValueError(error.msg) from None


def _array(file: File) -> Iterator[tuple[int, object]]:
    import ijson

    with file.text() as text:
        events = ijson.sendable_list()
        parser = ijson.items_coro(events, "item")
        row = 0
        try:
            while True:
                if _ENDLESS_NUMBER.search(chunk := text.read(1 << 16)):
                    raise OverflowError
                parser.send(chunk.encode()) if chunk else parser.close()
                yield from enumerate(events, row + 1)
                row += len(events)
                events.clear()
                if not chunk:
                    return
        except ijson.JSONError as error:
            yield from enumerate(events, row + 1)  # So that the error names the record after them.
            raise ValueError(f"record {row + len(events) + 1}: {error}") from None


def _wrapped(file: File) -> Iterator[tuple[int, object]]:
    """An object with one list of records in it, or else one record."""
    with file.text() as text:
        if len(content := text.read(MAX_WRAPPED + 1)) > MAX_WRAPPED:
            raise refusal("file-too-large", file.path, limit="64 MiB for JSON that is not an array or lines")
    whole = _DECODER.decode(content)
    fields = whole.items() if isinstance(whole, dict) else ()
    lists = {key: each for key, each in fields if isinstance(each, list) and each and isinstance(each[0], dict)}
    if len(lists) > 1:
        raise refusal("table-unreadable", file.path, cause=f"it holds several lists of records: {', '.join(lists)}")
    is_empty_export = any(each == [] for _, each in fields)
    return enumerate(next(iter(lists.values()), [] if is_empty_export else [whole]), 1)
