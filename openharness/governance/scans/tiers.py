"""The most that a tool could do, from its name, its inputs and what it says of itself."""

import re
from typing import Any

# The words of a tool's name, from the least that it can do to the most. The highest word decides.
_WORDS = {
    "query": "list get read search find query lookup show view describe info status stat count strings imports "
    "exports xrefs "
    "xref functions metadata log diff tree",
    "analysis": "analyze analyse analysis disassembly disassemble disasm decompile graph callgraph flow compare "
    "explain summarize",
    "modify": "rename comment edit set write create update add insert append move copy save put modify replace "
    "declare define "
    "apply commit checkout merge undo",
    "high-risk": "patch debug debugger dbg eval exec execute run shell bash cmd command spawn kill delete remove drop "
    "destroy reset "
    "purge wipe clear truncate send post publish push upload download deploy install pay refund transfer grant sql "
    "fetch http request browse navigate web",
}  # fmt: skip
TIERS = tuple(_WORDS)


def name_words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def is_on(value: object) -> bool:
    return str(value).lower() not in ("false", "no", "none", "off", "0", "", "[]", "{}", "deny", "denied")


def tier_of(name: str, tool: dict[str, Any], inputs: set[str]) -> str | None:
    """What a tool says of itself can raise its tier, and never lower it."""
    words = name_words(name)
    if words and words[0] in ("get", "list", "read", "search") and not {"and", "or", "then"} & set(words):
        words = [word for word in words if word not in ("comment", "commit", "request", "run", "post", "set", "merge")]
    found = [at for at, tier in enumerate(TIERS) if set(words) & set(_WORDS[tier].split())]
    if {"memory", "write"} <= set(words) or inputs & {"command", "cmd", "script", "shell", "sql"}:
        found.append(3)
    hints = tool["annotations"] if isinstance(tool.get("annotations"), dict) else {}
    if any(is_on(hints.get(hint)) for hint in ("destructiveHint", "openWorldHint")):
        found.append(3)
    opening = name_words(str(tool.get("description", ""))[:40])[:1]
    if found:
        found += [2] if "readOnlyHint" in hints and not is_on(hints["readOnlyHint"]) else []
        said = {word.removesuffix("s") for word in opening} - {"run", "fetch", "request", "browse"}
        found += [at for at in (2, 3) if said & set(_WORDS[TIERS[at]].split())]
    return TIERS[max(found)] if found else None
