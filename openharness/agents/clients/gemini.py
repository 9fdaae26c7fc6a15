"""Gemini CLI."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from openharness.agents.clients.record import (
    EMPTY_OBJECT,
    SERVER,
    TOOLS_THAT_RUN_CHECKS,
    Client,
    Obstacle,
    Reply,
    nested_hooks,
    nested_reply,
)
from openharness.agents.pieces import Piece

if TYPE_CHECKING:
    from openharness.agents.project import Project

_SETTINGS = ".gemini/settings.json"
# Only after the call does Gemini pass a warning on.
_EVENTS = {"start": "SessionStart", "post-tool": "AfterTool", "stop": "AfterAgent"}
# Named in the settings, since Copilot would follow an import in GEMINI.md and read AGENTS.md twice.
_CONTEXT_FILES = ["GEMINI.md", "AGENTS.md"]


def _context_files(settings: str) -> Any:
    with suppress(ValueError, RecursionError, AttributeError):  # Reported when a piece is put in.
        return json.loads(settings).get("context", {}).get("fileName")
    return None


def _pieces(project: Project) -> Iterator[Piece]:
    is_projects_choice = _context_files(project.text(_SETTINGS)) not in (None, _CONTEXT_FILES)
    if not is_projects_choice and not project.includes_agents_file("GEMINI.md"):
        yield Piece(_SETTINGS, _CONTEXT_FILES, "context.fileName", EMPTY_OBJECT)
    yield from nested_hooks(_SETTINGS, "run_shell_command|write_file|replace", _EVENTS, timeout=20_000)  # Milliseconds.
    # A server gets no variable with a name such as *TOKEN* or *KEY*.
    yield Piece(_SETTINGS, {**SERVER, "excludeTools": TOOLS_THAT_RUN_CHECKS}, "mcpServers.openharness", EMPTY_OBJECT)


def _agents_file_unread(text: str) -> Obstacle:
    names = _context_files(text)
    if names is not None and "AGENTS.md" not in str(names):
        return "`context.fileName` keeps Gemini from reading AGENTS.md", 'make it a list that also holds "AGENTS.md"'
    return None


def _hooks_disabled(text: str) -> Obstacle:
    if json.loads(text).get("hooksConfig", {}).get("enabled") is False:
        return "`hooksConfig.enabled` turns Gemini's hooks off", "remove that key"
    return None


def _reply(event: str, text: str | None) -> Reply:
    if text is None or event == "stop":
        return nested_reply(event, text)
    return {"hookSpecificOutput": {"hookEventName": _EVENTS[event], "additionalContext": text}}


CLIENT = Client(
    first_start="Gemini CLI: trust the folder.",
    pieces=_pieces,
    obstacles=((_SETTINGS, _agents_file_unread), (_SETTINGS, _hooks_disabled)),
    is_caller=lambda given: given.get("hook_event_name") == _EVENTS["post-tool"],  # Its other hooks are as usual.
    reply=_reply,
)
