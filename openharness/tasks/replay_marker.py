"""While a replay has old files in the checkout, a marker keeps other commands from taking them for work."""

import json
import os
from typing import TYPE_CHECKING, NamedTuple

from openharness.model.findings import refusal
from openharness.model.layout import REPLAY_MARKER
from openharness.model.text import listed
from openharness.repo.files import local_folder, write_file

if TYPE_CHECKING:
    from openharness.tasks.workspace import Workspace


class Marker(NamedTuple):
    process: int
    started: float
    base: str
    tip: str
    untouchable: list[str]


def place(top: str, base: str, tip: str, untouchable: list[str]) -> None:
    import psutil

    local_folder(top, "")
    marker = Marker(os.getpid(), psutil.Process().create_time(), base, tip, untouchable)
    write_file(f"{top}/{REPLAY_MARKER}", json.dumps(marker).encode())


def remove(top: str) -> None:
    os.remove(f"{top}/{REPLAY_MARKER}")


def left_behind(top: str) -> Marker | None:
    """The marker of a replay that was killed. Refuses while one is running, unless this is one of its checks."""
    import psutil

    try:
        with open(f"{top}/{REPLAY_MARKER}", "rb") as file:
            marker = Marker(*json.load(file))
        owner = psutil.Process(marker.process)
        if abs(owner.create_time() - marker.started) > 2 or owner.status() == psutil.STATUS_ZOMBIE:
            return marker
    except psutil.Error:
        return marker
    except (OSError, ValueError, TypeError, RecursionError):
        return None
    if owner not in psutil.Process().parents():
        raise refusal("replay-running", REPLAY_MARKER, process=marker.process)
    return None


def unrestored(workspace: "Workspace", marker: Marker) -> list[str]:
    """The paths that the replay could have changed, and that are not as `HEAD` has them."""
    base, tip = (workspace.git.commit_id(commit) for commit in (marker.base, marker.tip))
    if not base or not tip:
        return []
    changed = workspace.worktree.tracked_changes
    return sorted(
        path
        for path in workspace.commit(tip).since(workspace.commit(base)).keys() - set(marker.untouchable)
        if path in changed or (not workspace.head.entry(path) and os.path.isfile(workspace.absolute(path)))
    )


def require_no_replay(workspace: "Workspace") -> None:
    if marker := left_behind(workspace.top):
        if paths := unrestored(workspace, marker):
            raise refusal("replay-interrupted", paths[0], files=listed(paths))
        remove(workspace.top)
