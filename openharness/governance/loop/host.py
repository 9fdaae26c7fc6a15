"""What a loop is asked to do, and what it needs from the rest of the program."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from openharness.governance.loop.boundary import Bound, Holds
from openharness.model.layout import Location
from openharness.tasks.workspace import Workspace

DEFAULT_ROUNDS, DEFAULT_TIMEOUT = 5, 1800.0


class Request(NamedTuple):
    builder: str
    max_rounds: int | None = None
    timeout: float | None = None
    restart: str | None = None  # The reason.
    widen: bool = False


class Host(NamedTuple):
    location: Location
    workspace: Callable[[], Workspace]  # A new one, which remembers nothing of the repository.
    briefing: Callable[[Workspace], str]
    claims: Callable[[Workspace], list[Bound]]
    holds: Holds
    renew: Callable[[Workspace], None]
    notes: Callable[[Workspace], list[str]]  # Their texts, oldest first.
    add_note: Callable[[Workspace, str, str, Sequence[str]], str]  # Kind, text and items; gives the path.
    say: Callable[[str], None]
