"""How `stat` tells that a file is as it was, without reading it."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter

from openharness.model.memo import Memo

# A file's times can hide a second edit within one tick, and some file systems tick every two seconds.
_SETTLED_NS = 2_500_000_000

signs_of = attrgetter("st_mtime_ns", "st_ctime_ns", "st_size", "st_ino")


def settled_time() -> int:
    """Take it before looking at the files."""
    return time.time_ns() - _SETTLED_NS


def is_settled(signs: Sequence[int], settled_before: int) -> bool:
    """Whether any further edit will show in the signs."""
    return signs[0] < settled_before > signs[1]


def for_each_file[T](
    memo: Memo, key: str, top: str, paths: Iterable[str], work_out: Callable[[str], T]
) -> dict[str, T]:
    """Returns what `work_out` makes of each file that is there, from the cache while `stat` says the same of it."""
    known = memo.get(key) or {}
    settled_before = settled_time()
    values, new_rows = {}, {}
    for path in paths:
        try:
            signs = signs_of(os.stat(f"{top}/{path}"))
        except OSError, ValueError:
            continue
        row = known.get(path)
        if not row or row[0] != hash(signs):
            row = [hash(signs), work_out(path)]
            if is_settled(signs, settled_before):
                new_rows[path] = row
        values[path] = row[1]
    if new_rows:
        memo.put(key, known | new_rows)
    return values
