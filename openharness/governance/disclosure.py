"""What a workflow's front matter says of its effects beyond the repository."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from openharness.model.findings import refusal
from openharness.model.text import one_line

EFFECTS = {"network": "uses the network", "cost": "costs money", "writes_outside": "writes outside the repository"}
UNKNOWN = "unknown"
_OTHER_SPELLINGS = {
    "uses_network": "network", "网络": "network", "联网": "network",
    "paid": "cost", "money": "cost", "costs_money": "cost", "付费": "cost",
    "write_outside": "writes_outside", "外部写入": "writes_outside",
}  # fmt: skip
_NOTHING = ("", "false", "no", "off", "none", "0", "无", "否")
_REQUIRED = ("provider", "purpose", "data_scope", "impact", "rollback")
_TELLING = ("data_scope", "estimated_cost", "cost_source")


class Disclosure(NamedTuple):
    effects: list[str]
    provider: str
    purpose: str
    data_scope: str
    estimated_cost: str
    cost_source: str
    impact: str
    rollback: str


def disclosure_of(front_matter: Mapping[str, Any], path: str) -> Disclosure | None:
    """A declaration that is begun but cannot be read is refused: a slip must not let the script run unasked."""
    fields = {_key(name): value for name, value in front_matter.items()}
    declared = fields.get("effects", fields.get("effect"))
    if isinstance(declared, dict):
        switches = {_key(name): value for name, value in declared.items()}
        words = [name for name, value in switches.items() if name not in Disclosure._fields and _is_on(value)]
        fields |= switches
    else:
        words = [_key(word) for word in re.split(r"[,，、;；]", _text(declared)) if _is_on(word)]
    words += [name for name in (*EFFECTS, *_OTHER_SPELLINGS) if _is_on(fields.get(name))]
    effects = {_OTHER_SPELLINGS.get(word, word) for word in words}
    if unknown := sorted(effects - EFFECTS.keys()):
        raise refusal("disclosure-invalid", path, cause=f"declares the unknown effect `{unknown[0]}`")
    if not effects:
        if declared is None and (told := [name for name in _TELLING if name in fields]):
            raise refusal("disclosure-invalid", path, cause=f"has `{told[0]}` but no `effects`")
        return None
    said = {name: _text(fields.get(name)) for name in Disclosure._fields[1:]}
    if missing := [name for name in _REQUIRED if not said[name]]:
        raise refusal("disclosure-invalid", path, cause=f"declares effects but no {', '.join(missing)}")
    return Disclosure([name for name in EFFECTS if name in effects], *(text or UNKNOWN for text in said.values()))


def _key(typed: str) -> str:
    return "_".join(typed.lower().replace("-", " ").split())


def _text(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{name}: {_text(each)}" for name, each in value.items()]
    return ", ".join(map(_text, value)) if isinstance(value, list) else one_line(str(value or ""))


def _is_on(value: Any) -> bool:
    return _text(value).lower() not in _NOTHING
