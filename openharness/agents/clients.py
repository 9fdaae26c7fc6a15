"""The pieces that each client needs. None holds a local path, so they work in every clone."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from openharness.agents import marked_block
from openharness.agents.json_edit import HOOK_COMMAND
from openharness.agents.pieces import BLOCK, Piece
from openharness.agents.shared_file import SharedFiles
from openharness.agents.skill import INSTALLED, NAME, shipped, skill_files
from openharness.model.findings import Refusal
from openharness.model.markdown import read_blocks

CLIENTS = ("claude", "codex", "cursor")
_SERVER = {"command": "openharness", "args": ["mcp"]}
_POINTER = {"en": "Read `{}`.\n", "zh": "请读 `{}`。\n"}
_OBJECT = "{}\n"


def _command(event: str) -> dict[str, object]:
    # Exit 2 would block the agent, and an older or unrelated `openharness` gives it for an unknown command.
    # Codex asks for approval again whenever this changes.
    return {"command": f"{HOOK_COMMAND} {event}; exit 0", "timeout": 20}


def _nested_hooks(path: str, tools: str) -> Iterator[Piece]:
    for name, event in (("SessionStart", "start"), ("PreToolUse", "pre-tool"), ("Stop", "stop")):
        matcher = {"matcher": tools} if event == "pre-tool" else {}
        yield Piece(path, {**matcher, "hooks": [{"type": "command", **_command(event)}]}, f"hooks.{name}[]", _OBJECT)


def _pointer(language: str, first_field: str) -> str:
    description = next(line for line in shipped(f"{NAME}/SKILL.md", language).split("\n") if line.startswith("descr"))
    return f"---\n{first_field}\n{description}\n---\n\n" + _POINTER[language].format(f"{INSTALLED}/SKILL.md")


def _claude(files: SharedFiles, language: str) -> Iterator[Piece]:
    if not _imports_agents_file(files):
        yield Piece("CLAUDE.md", "@AGENTS.md\n", BLOCK)
    yield Piece(f".claude/skills/{NAME}/SKILL.md", _pointer(language, f"name: {NAME}"))
    # On Windows, Claude Code runs commands with a PowerShell tool, and may have no Bash tool at all.
    yield from _nested_hooks(".claude/settings.json", "Bash|Edit|Write|PowerShell")
    yield Piece(".mcp.json", {"type": "stdio", **_SERVER}, "mcpServers.openharness", _OBJECT)


def _imports_agents_file(files: SharedFiles) -> bool:
    """Whether the project's own text in CLAUDE.md does."""
    with suppress(Refusal, ValueError):  # Reported when the piece is put in.
        blocks = read_blocks(marked_block.remove(files.open("CLAUDE.md").text, BLOCK), "CLAUDE.md")
        prose = (block.text for block in blocks if block.kind not in ("fence", "indented"))
        return any(re.search(r"(?:^|\s)@(?:\./)?AGENTS\.md(?:\s|$)", text) for text in prose)
    return False


def _codex(_files: SharedFiles, _language: str) -> Iterator[Piece]:
    yield from _nested_hooks(".codex/hooks.json", "Bash|Edit|Write")
    # Codex gives up on a call after 60 seconds, and one check may take 600.
    yield Piece(".codex/config.toml", {**_SERVER, "tool_timeout_sec": 3600}, "mcp_servers.openharness")


def _cursor(_files: SharedFiles, language: str) -> Iterator[Piece]:
    yield Piece(".cursor/rules/openharness.mdc", _pointer(language, "alwaysApply: false"))
    hooks = {
        "sessionStart": _command("start"),
        # Only after the call is Cursor documented to pass a warning on.
        "postToolUse": {**_command("post-tool"), "matcher": "Shell|Write"},
        "stop": {**_command("stop"), "loop_limit": 1},
    }
    for name, entry in hooks.items():
        yield Piece(".cursor/hooks.json", entry, f"hooks.{name}[]", '{\n  "version": 1\n}\n')
    yield Piece(".cursor/mcp.json", {"type": "stdio", **_SERVER}, "mcpServers.openharness", _OBJECT)


def pieces_for(files: SharedFiles, agents: Iterable[str], language: str) -> list[Piece]:
    makers = [make for name, make in zip(CLIENTS, (_claude, _codex, _cursor), strict=True) if name in agents]
    if not makers:
        return []
    pieces = [Piece("AGENTS.md", shipped("agents-block.md", language), BLOCK)]
    pieces += [Piece(f"{INSTALLED}/{path}", text) for path, text in skill_files(language).items()]
    pieces += [piece for make in makers for piece in make(files, language)]
    # Where two names lead to one file, as CLAUDE.md and AGENTS.md often do, the first piece serves both.
    distinct: dict[object, Piece] = {}
    for piece in pieces:
        distinct.setdefault((files.real(piece.path), piece.key), piece)
    return list(distinct.values())
