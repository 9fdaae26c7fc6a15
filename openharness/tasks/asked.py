"""The options of a run of the checks, and of an amendment."""

from collections.abc import Sequence
from typing import NamedTuple

from openharness.model.promises import Wish


class Asked(NamedTuple):
    since: str | None = None
    changes: str | None = None  # Why behaviour changes.
    deep: float | None = None  # Seconds for putting faults into the code.


NOTHING_MORE = Asked()


class Amendment(NamedTuple):
    """None leaves a thing as it is."""

    reason: str | None = None
    links: Sequence[str] = ()
    refactor: bool | None = None
    existing: bool | None = None
    endings: Sequence[Wish] = ()
    supersedes: Sequence[str] = ()
    parent: str | None = None  # Empty for none.
    covers: Sequence[str] | None = None

    @property
    def changes_the_kind(self) -> bool:
        return self.refactor is not None or self.existing is not None

    @property
    def declares(self) -> bool:
        return bool(self.endings or self.supersedes) or self.parent is not None or self.covers is not None
