"""How `stat` tells that a file is as it was, without reading it."""

import time
from collections.abc import Sequence
from operator import attrgetter

# A file's times can hide a second edit within one tick, and some file systems tick every two seconds.
_SETTLED_NS = 2_500_000_000

signs_of = attrgetter("st_mtime_ns", "st_ctime_ns", "st_size", "st_ino")


def settled_time() -> int:
    """Take it before looking at the files."""
    return time.time_ns() - _SETTLED_NS


def is_settled(signs: Sequence[int], settled_before: int) -> bool:
    """Whether any further edit will show in the signs."""
    return signs[0] < settled_before > signs[1]
