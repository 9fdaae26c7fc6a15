"""How long a task spent in each state, by its history."""

from datetime import UTC, datetime
from itertools import pairwise

from openharness.model.history import Progress
from openharness.model.info import Info
from openharness.model.states import ARCHIVED


def time_spent(info: Info) -> tuple[dict[str, float], float | None]:
    """Seconds in each state that it has left, and when it entered the present one."""
    progress, spent = Progress(info.history[:1], info.declared_type), dict[str, float]()
    entered = [(progress.state, _moment(first["at"])) for first in info.history[:1]]
    for event in info.history[1:]:
        progress.add(event)
        if progress.state != entered[-1][0]:
            entered.append((progress.state, _moment(event["at"])))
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
