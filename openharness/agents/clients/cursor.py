"""Cursor."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from openharness.agents.clients.record import EMPTY_OBJECT, SERVER, Client, Reply, hook_command
from openharness.agents.pieces import Piece

if TYPE_CHECKING:
    from openharness.agents.project import Project


def _pieces(project: Project) -> Iterator[Piece]:
    yield Piece(".cursor/rules/openharness.mdc", project.pointer("alwaysApply: false"))
    hooks = {
        "sessionStart": hook_command("start"),
        # Only after the call is Cursor documented to pass a warning on.
        "postToolUse": {**hook_command("post-tool"), "matcher": "Shell|Write"},
        "stop": {**hook_command("stop"), "loop_limit": 1},
    }
    start = f'{{\n{project.files.json_style.indent}"version": 1\n}}\n'
    for name, entry in hooks.items():
        yield Piece(".cursor/hooks.json", entry, f"hooks.{name}[]", start)
    yield Piece(".cursor/mcp.json", {"type": "stdio", **SERVER}, "mcpServers.openharness", EMPTY_OBJECT)


def _reply(event: str, text: str | None) -> Reply:
    if event == "pre-tool":
        return {"permission": "allow"}  # Cursor also runs Claude Code's hooks, and wants an answer.
    if text is None:
        return {}
    return {"followup_message" if event == "stop" else "additional_context": text}


CLIENT = Client(
    first_start="Cursor: trust the workspace, and enable the MCP server.",
    pieces=_pieces,
    is_caller=lambda given: "cursor_version" in given,
    reply=_reply,
)
