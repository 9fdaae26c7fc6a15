"""Claude Code."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from openharness.agents.clients.record import EMPTY_OBJECT, SERVER, Client, Obstacle, nested_hooks
from openharness.agents.pieces import BLOCK, Piece

if TYPE_CHECKING:
    from openharness.agents.project import Project


def hooks_and_server() -> Iterator[Piece]:
    # On Windows, Claude Code runs commands with a PowerShell tool, and may have no Bash tool at all.
    yield from nested_hooks(".claude/settings.json", "Bash|Edit|Write|PowerShell")
    yield Piece(".mcp.json", {"type": "stdio", **SERVER}, "mcpServers.openharness", EMPTY_OBJECT)


def _instructions(project: Project) -> Iterator[Piece]:
    if project.includes_agents_file("CLAUDE.md"):
        return
    if "copilot" in project.agents:
        # Copilot follows an import in CLAUDE.md, and would read AGENTS.md twice.
        yield Piece(".claude/rules/openharness.md", "# OpenHarness\n\n@../../AGENTS.md\n")
    else:
        yield Piece("CLAUDE.md", "@AGENTS.md\n", BLOCK, "# Claude\n")


def _pieces(project: Project) -> Iterator[Piece]:
    yield from _instructions(project)
    yield from project.skill_pointer(".claude/skills")
    yield from hooks_and_server()


def _hooks_disabled(text: str) -> Obstacle:
    if json.loads(text).get("disableAllHooks"):
        return "`disableAllHooks` turns the client's hooks off", "remove that key"
    return None


CLIENT = Client(
    first_start="Claude Code: trust the folder, and approve the MCP server when asked.",
    pieces=_pieces,
    obstacles=((".claude/settings.json", _hooks_disabled), (".claude/settings.local.json", _hooks_disabled)),
)
