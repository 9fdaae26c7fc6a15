"""How pure code avoids parsing the same bytes twice without knowing where results are kept."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")
MAX_KNOWN = 2000  # Long work goes through the packages once, and need not keep them all.


class Memo:
    """Remembers results for this process. `repo.cache` extends it to disk, so results must be plain JSON."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, bytes], Any] = {}

    def recall(self, kind: str, content: bytes, compute: Callable[[], T]) -> T:
        if (kind, content) not in self._known:
            value = compute()
            if len(self._known) >= MAX_KNOWN:
                self._known.clear()
            self._known[kind, content] = value
        return cast(T, self._known[kind, content])
