"""Settings with which a client silently ignores wiring that is itself correct."""

import json
import tomllib
from collections.abc import Callable

from openharness.agents.marked_block import END

CODEX_READS = 32 * 1024
Hindrance = tuple[str, str] | None  # The cause and its remedy.


def _hooks_disabled(text: str) -> Hindrance:
    is_off = json.loads(text).get("disableAllHooks")
    return ("`disableAllHooks` turns Claude Code's hooks off", "remove that key") if is_off else None


def _override(text: str) -> Hindrance:
    hides = text.strip() and "using-openharness" not in text
    return (
        ("Codex reads it instead of AGENTS.md", "copy the OpenHarness block into it, or remove it") if hides else None
    )


def _block_cut_off(text: str) -> Hindrance:
    is_late = text.encode().find(END.encode()) > CODEX_READS
    return ("Codex reads only its first 32 KiB", "move the OpenHarness block to the top") if is_late else None


def _unknown_keys(text: str) -> Hindrance:
    unknown = ", ".join(sorted(json.loads(text).keys() - {"hooks", "description"}))
    return (f"Codex drops the whole file for the top-level key {unknown}", "remove that key") if unknown else None


def _feature_off(text: str) -> Hindrance:
    features = tomllib.loads(text).get("features", {})
    is_off = features.get("hooks", features.get("codex_hooks")) is False
    return ("`features.hooks = false` turns Codex's hooks off", "remove that key") if is_off else None


HINDRANCES: list[tuple[str, str, Callable[[str], Hindrance]]] = [
    ("claude", ".claude/settings.json", _hooks_disabled),
    ("claude", ".claude/settings.local.json", _hooks_disabled),
    ("codex", "AGENTS.override.md", _override),
    ("codex", "AGENTS.md", _block_cut_off),
    ("codex", ".codex/hooks.json", _unknown_keys),
    ("codex", ".codex/config.toml", _feature_off),
]
