"""A piece is one thing that `init` puts into a project: a whole file, a marked block, or an entry in settings."""

from typing import Any, NamedTuple

HOOK_COMMAND = "openharness agent-hook"
FILE, BLOCK = "file", "block"


class Piece(NamedTuple):
    path: str  # From the root.
    value: Any  # Text, or an entry's data.
    key: str = FILE  # Or BLOCK, or an entry's dotted path.
    start: str = ""  # What a new file holds before the piece goes in.

    @property
    def is_plainly_ours(self) -> bool:
        """Whether an identical one that the ledger lacks must still have come from `init`."""
        return self.key in (FILE, BLOCK) or self.key.endswith("[]")
