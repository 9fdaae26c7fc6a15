"""The most that a tool could do, from its name, its inputs and what it says of itself."""

import re
from typing import Any

# The words of a tool's name, from the least that it can do to the most. The highest word decides.
_WORDS = {
    "query": """list get read search find query lookup show view describe info status stat count strings imports exports
        xrefs xref functions metadata log diff tree""",
    "analysis": """analyze analyse analysis disassembly disassemble disasm decompile graph callgraph flow compare
        explain summarize""",
    "modify": """rename comment edit set write create update add insert append move copy save put modify replace declare
        define apply commit checkout merge undo""",
    "high-risk": """patch debug debugger dbg eval exec execute run shell bash cmd command spawn kill delete remove drop
        destroy reset purge wipe clear truncate send post publish push upload download deploy install pay refund
        transfer grant sql fetch http request browse navigate web""",
}
TIERS = tuple(_WORDS)
QUERY, ANALYSIS, MODIFY, HIGH_RISK = range(len(TIERS))
# The highest tier that each allows.
PROFILES = {
    "query": QUERY, "read-only": ANALYSIS, "edit": MODIFY, "full": HIGH_RISK,
    "reverse-triage": QUERY, "reverse-readonly": ANALYSIS, "reverse-edit": MODIFY, "reverse-debug": HIGH_RISK,
}  # fmt: skip


def name_words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def is_on(value: object) -> bool:
    return str(value).lower() not in ("false", "no", "none", "off", "0", "", "[]", "{}", "deny", "denied")


def tier_of(name: str, tool: dict[str, Any], inputs: set[str]) -> int | None:
    """What a tool says of itself can raise its tier, and never lower it."""
    words = name_words(name)
    if words and words[0] in ("get", "list", "read", "search") and not {"and", "or", "then"} & set(words):
        words = [word for word in words if word not in ("comment", "commit", "request", "run", "post", "set", "merge")]
    annotations = tool["annotations"] if isinstance(tool.get("annotations"), dict) else {}
    # The protocol writes `destructiveHint`, and a dump from Python's SDK `destructive_hint`.
    hints = {"_".join(name_words(key)): is_on(value) for key, value in annotations.items() if value is not None}
    if (
        {"memory", "write"} <= set(words)
        or inputs & {"command", "cmd", "script", "shell", "sql"}
        or hints.get("destructive_hint")
        or hints.get("open_world_hint")
    ):
        return HIGH_RISK
    if not (named := _tiers(set(words))):
        return None
    opening = {word.removesuffix("s") for word in name_words(str(tool.get("description", ""))[:40])[:1]}
    said = [tier for tier in _tiers(opening - {"run", "fetch", "request", "browse"}) if tier >= MODIFY]
    return max([*named, *said, QUERY if hints.get("read_only_hint", True) else MODIFY])


def _tiers(words: set[str]) -> list[int]:
    return [tier for tier, text in enumerate(_WORDS.values()) if not words.isdisjoint(text.split())]
