"""`scan tools`: what a list of MCP tools could do, set against a profile. No server is started."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from openharness.governance.scans import tree
from openharness.governance.scans.matching import HIDES_TEXT, invisible_at
from openharness.governance.scans.reading import prose_hits
from openharness.governance.scans.signs import HIGH
from openharness.governance.scans.tiers import HIGH_RISK, MODIFY, PROFILES, TIERS, is_on, name_words, tier_of
from openharness.model.findings import refusal
from openharness.model.text import decode, one_line
from openharness.model.yaml_read import read_yaml

ALLOWED, LEARNING_ONLY, DENIED = "allowed_for_simulation", "blocked_learning_only", "denied"
_TARGETS = ("binary-ref:", "database-ref:", "workspace-ref:")
_ADDRESSES = {"url", "urls", "endpoint", "host", "hostname", "port", "webhook"}
_OUTSIDE = r"://|^[/\\~]|^[A-Za-z]:[/\\]|(?:^|[/\\])\.\.(?:[/\\]|$)"


class Tool(NamedTuple):
    name: str
    tier: str | None
    denials: list[str]


class Simulation(NamedTuple):
    decision: str
    tools: list[Tool]
    denials: list[str]  # Of the manifest as a whole.


def simulate(file: str, path: str, profile: str) -> Simulation:
    manifest = _load(file, path)
    listed = [manifest[key] for key in ("tools", "capabilities") if isinstance(manifest.get(key), list)]
    if not (entries := [entry for entries in listed for entry in entries]):
        raise refusal("manifest-invalid", path, cause="it has no list of `tools` or `capabilities`")
    tools = [_tool(entry, path, profile) for entry in entries]
    may_write = PROFILES[profile] >= MODIFY
    denials = list(_manifest_denials(manifest, may_write))
    if denials or any(tool.denials for tool in tools):
        return Simulation(DENIED, tools, denials)
    return Simulation(LEARNING_ONLY if may_write else ALLOWED, tools, [])


def _load(file: str, path: str) -> dict[str, Any]:
    try:
        text = decode(tree.read(file), path)
        data = read_yaml(text, path)["data"] if path.lower().endswith((".yaml", ".yml")) else json.loads(text)
    except tree.Unreadable as cause:
        raise refusal("file-error", path, cause=cause) from None
    except (ValueError, RecursionError) as error:
        raise refusal("manifest-invalid", path, cause=f"it cannot be read as JSON ({error})") from None
    data = data["result"] if isinstance(data, dict) and "result" in data else data
    return {key.lower(): value for key, value in data.items()} if isinstance(data, dict) else {"tools": data}


def _nested(value: object) -> Iterator[tuple[str, object]]:
    """Every value at any depth, with the key that it stands under."""
    waiting: list[tuple[str, object]] = [("", value)]
    while waiting:
        key, each = waiting.pop()
        yield key, each
        waiting += (
            each.items() if isinstance(each, dict) else [(key, item) for item in each] if isinstance(each, list) else []
        )


def _manifest_denials(manifest: dict[str, Any], may_write: bool) -> Iterator[str]:
    if manifest.get("nextcursor") or manifest.get("next_cursor"):
        yield "has a `nextCursor`, so it is one page of the server's tools and the others cannot be judged"
    if str(manifest.get("transport", "stdio")).lower() != "stdio":
        yield "uses a transport other than stdio"
    if "tools" not in manifest:
        yield from (f"has no `{key}`" for key in ("tool_id", "transport", "target_ref") if not manifest.get(key))
    if target := str(manifest.get("target_ref") or ""):
        if not target.startswith(_TARGETS):
            yield f"has a `target_ref` that starts with none of {', '.join(_TARGETS)}"
        elif re.search(_OUTSIDE, target.partition(":")[2]):
            yield "has an address, an absolute path or `..` in `target_ref`"
    settings = {
        key: value for key, value in manifest.items() if key not in ("tools", "capabilities", "$schema", "target_ref")
    }
    for key, value in _nested(settings):
        words = set(name_words(key))
        if is_on(value) and words & {*_ADDRESSES, "network"}:
            yield f"asks for the network in `{key}`"
        elif is_on(value) and words & {"write", "writes"} and not may_write:
            yield f"asks to write in `{key}`"
        elif isinstance(value, str) and key != "description" and re.search(_OUTSIDE, value):
            yield f"has an address, an absolute path or `..` in `{key}`"


def _tool(entry: object, path: str, profile: str) -> Tool:
    tool = entry if isinstance(entry, dict) else {"name": entry}
    if not isinstance(name := tool.get("name"), str) or not name:
        raise refusal("manifest-invalid", path, cause="a tool has no `name`")
    schema = list(_nested(tool.get("inputSchema") or tool.get("input_schema")))
    inputs = {
        word
        for key, value in schema
        if key == "properties" and isinstance(value, dict)
        for each in value
        for word in name_words(each)
    }
    tier = tier_of(name, tool, inputs)
    denials = []
    if tier is None and PROFILES[profile] < HIGH_RISK:
        denials.append("has a name that does not say what it does, so it counts as high-risk")
    elif tier and tier > PROFILES[profile]:
        denials.append(f"is in the tier {TIERS[tier]}, outside the profile {profile}")
    if addresses := sorted((inputs | {word for key in tool for word in name_words(key)}) & _ADDRESSES):
        denials.append(f"takes an address ({addresses[0]})")
    told = [one_line(text) for key, text in _nested(tool) if key in ("description", "title") and isinstance(text, str)]
    risks = [hit.reason for hit in prose_hits(told, set()) if hit.risk == HIGH]
    risks += [HIDES_TEXT for text in told if invisible_at(text) is not None]
    denials += [f"has a description that {reason}" for reason in dict.fromkeys(risks)]
    return Tool(name, None if tier is None else TIERS[tier], denials)
