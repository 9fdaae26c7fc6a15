"""What is known about one client, and the forms that several share. No piece holds a local path.

Hooks import the records, so a client's module imports nothing slow at its top.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from openharness.agents.pieces import HOOK_COMMAND, Piece

if TYPE_CHECKING:
    from openharness.agents.project import Project
    from openharness.model.findings import Finding
    from openharness.tasks.workspace import Workspace

Reply = dict[str, object] | None
Obstacle = tuple[str, str] | None  # A setting with which a client ignores good wiring, and its remedy.

EMPTY_OBJECT = "{}\n"
SERVER = {"command": "openharness", "args": ["mcp"]}
# A client that keeps variables from its servers is not offered these. Its shell runs checks with the whole environment.
TOOLS_THAT_RUN_CHECKS = ["advance", "verify"]
_EVENTS = {"start": "SessionStart", "pre-tool": "PreToolUse", "post-tool": "PostToolUse", "stop": "Stop"}


def nested_reply(event: str, text: str | None) -> Reply:
    """The answer to a hook in Claude Code's form, which most clients follow."""
    if text is None:
        return None
    if event == "stop":
        return {"decision": "block", "reason": text}
    return {"hookSpecificOutput": {"hookEventName": _EVENTS[event], "additionalContext": text}}


class Client(NamedTuple):
    first_start: str  # What its user must do once.
    pieces: Callable[[Project], Iterable[Piece]]
    obstacles: tuple[tuple[str, Callable[[str], Obstacle]], ...] = ()  # Each looks at the text of one file.
    user_findings: Callable[[Workspace], Iterable[Finding]] = (
        lambda _workspace: ()
    )  # From settings outside the project.
    is_caller: Callable[[Mapping[str, Any]], bool] = lambda _given: False  # From a hook's input; needed with `reply`.
    reply: Callable[[str, str | None], Reply] = nested_reply


def hook_command(event: str, timeout: int = 20) -> dict[str, object]:
    # Exit 2 would block the agent, and an older or unrelated `openharness` gives it for an unknown command.
    # Codex asks for approval again whenever this changes.
    return {"command": f"{HOOK_COMMAND} {event}; exit 0", "timeout": timeout}


def nested_hooks(path: str, tools: str, names: Mapping[str, str] | None = None, timeout: int = 20) -> Iterator[Piece]:
    """`names` gives the client's name for each of our events, if they are not Claude Code's."""
    for event, name in (names or {event: _EVENTS[event] for event in ("start", "pre-tool", "stop")}).items():
        matcher = {"matcher": tools} if event.endswith("-tool") else {}
        hooks = [{"type": "command", **hook_command(event, timeout)}]
        yield Piece(path, {**matcher, "hooks": hooks}, f"hooks.{name}[]", EMPTY_OBJECT)
