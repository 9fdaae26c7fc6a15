"""How long a task spent in each state, by its history."""

from datetime import UTC, datetime
from itertools import pairwise

from openharness.model.history import Event, Progress
from openharness.model.info import Info
from openharness.model.states import ARCHIVED


class _Replay(Progress):
    """Notes each change of state while the history is added up."""

    def __init__(self, info: Info) -> None:
        self.entered: list[tuple[str, float | None]] = []
        super().__init__(info.history, info.declared_type)

    def _apply(self, event: Event) -> None:
        super()._apply(event)
        if not self.entered or self.entered[-1][0] != self.state:
            self.entered.append((self.state, _moment(event["at"])))


def time_spent(info: Info) -> tuple[dict[str, float], float | None]:
    """Seconds in each state that it has left, and when it entered the present one."""
    entered, spent = _Replay(info).entered, dict[str, float]()
    for (state, start), (_, end) in pairwise(entered):
        if start is not None and end is not None and state != ARCHIVED:
            # Two machines' clocks may disagree.
            spent[state] = spent.get(state, 0) + max(0, end - start)
    return spent, entered[-1][1] if entered else None


def _moment(text: str) -> float | None:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
