"""Codex."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from openharness.agents.clients.record import SERVER, TOOLS_THAT_RUN_CHECKS, Client, Obstacle, nested_hooks
from openharness.agents.marked_block import END
from openharness.agents.pieces import Piece

if TYPE_CHECKING:
    from openharness.agents.project import Project
    from openharness.model.findings import Finding
    from openharness.tasks.workspace import Workspace

_BYTES_READ = 32 * 1024


def _pieces(_project: Project) -> Iterator[Piece]:
    yield from nested_hooks(".codex/hooks.json", "Bash|Edit|Write")
    # A server gets only a handful of variables, and more only by name.
    yield Piece(".codex/config.toml", {**SERVER, "disabled_tools": TOOLS_THAT_RUN_CHECKS}, "mcp_servers.openharness")


def _override(text: str) -> Obstacle:
    if text.strip() and "using-openharness" not in text:
        return "Codex reads it instead of AGENTS.md", "copy the OpenHarness block into it, or remove it"
    return None


def _block_cut_off(text: str) -> Obstacle:
    if text.encode().find(END.encode()) > _BYTES_READ:
        return "Codex reads only its first 32 KiB", "move the OpenHarness block to the top"
    return None


def _unknown_keys(text: str) -> Obstacle:
    if unknown := ", ".join(sorted(json.loads(text).keys() - {"hooks", "description"})):
        return f"Codex drops the whole file for the top-level key {unknown}", "remove that key"
    return None


def _feature_off(text: str) -> Obstacle:
    import tomllib

    features = tomllib.loads(text).get("features", {})
    if features.get("hooks", features.get("codex_hooks")) is False:
        return "`features.hooks = false` turns Codex's hooks off", "remove that key"
    return None


def _untrusted(workspace: Workspace) -> Iterator[Finding]:
    """Said only to someone who uses Codex, going by its settings file."""
    import tomllib
    from pathlib import Path

    from openharness.model.findings import finding

    settings = Path(os.environ.get("CODEX_HOME") or os.path.expanduser("~/.codex"), "config.toml")
    main_checkout = Path(workspace.git.text("rev-parse", "--path-format=absolute", "--git-common-dir")).parent
    places = {Path(workspace.top), Path(workspace.absolute(workspace.root)), main_checkout}
    with suppress(OSError, ValueError, AttributeError):
        projects = tomllib.loads(settings.read_text(encoding="utf-8-sig")).get("projects", {})
        trusted = {Path(path).resolve() for path, each in projects.items() if each.get("trust_level") == "trusted"}
        if not trusted & places:
            yield finding("codex-untrusted", str(settings))


CLIENT = Client(
    first_start="Codex: trust the folder, then approve the hooks in /hooks.",
    pieces=_pieces,
    obstacles=(
        ("AGENTS.override.md", _override),
        ("AGENTS.md", _block_cut_off),
        (".codex/hooks.json", _unknown_keys),
        (".codex/config.toml", _feature_off),
    ),
    user_findings=_untrusted,
)
