"""The built-in word lists, and what a project adds to them."""

import pkgutil
import tomllib
from typing import Any, NamedTuple

from openharness.governance.routing.lexicon import Lexicon, normalised
from openharness.model.findings import Finding, Refusal, refusal
from openharness.model.names import comparable
from openharness.model.text import decode_resolved, one_line
from openharness.model.yaml_read import read_yaml
from openharness.repo.files import read_file

PROJECT_RULES = ".harness/routing.yaml"
MAX_PHRASE_LENGTH = 80
# A project's key, and the built-in list that it adds to.
_EXTENDABLE = {"high_impact": "act", "guarded": "guarded", "live": "live", "change": "change", "read": "read"}
_KEYS = (*_EXTENDABLE, "workflows", "experts")


class Rules(NamedTuple):
    lexicon: Lexicon
    own_actions: Lexicon  # The project's high-impact phrases, which no longer built-in phrase may hide.
    workflows: dict[str, list[str]]
    experts: dict[str, list[str]]
    focus: dict[str, str]


def load_rules(top: str, root: str) -> Rules:
    grammar = _built_in("grammar")
    lists = {kind: _split(text) for kind, text in (grammar | _built_in("actions")).items()}
    topics = _built_in("topics")
    workflows = {name: _split(text) for name, text in topics["workflows"].items()}
    experts = {name: _split(expert["words"]) for name, expert in topics["experts"].items()}
    focus = {name: expert["focus"] for name, expert in topics["experts"].items()}

    own = _project_rules(top, path := root + PROJECT_RULES)
    for key, kind in _EXTENDABLE.items():
        lists[kind] += _phrases(own.get(key, []), path, key)
    for name, words in _table(own.get("workflows", {}), path, "workflows").items():
        workflows.setdefault(comparable(name), []).extend(_phrases(words, path, f"workflows.{name}"))
    for name, value in _table(own.get("experts", {}), path, "experts").items():
        expert = _table(value, path, f"experts.{name}", ("words", "focus"))
        experts[name] = _phrases(expert.get("words"), path, f"experts.{name}.words") + experts.get(name, [])
        focus[name] = one_line(str(expert.get("focus", focus.get(name, ""))))
    own_actions = Lexicon({"act": _phrases(own.get("high_impact", []), path, "high_impact")})
    return Rules(Lexicon(lists, grammar.keys() - {"general", "inert"}), own_actions, workflows, experts, focus)


def _built_in(name: str) -> dict[str, Any]:
    return tomllib.loads((pkgutil.get_data(__package__, f"{name}.toml") or b"").decode())


def _split(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(",")]


def _project_rules(top: str, path: str) -> dict[str, Any]:
    if isinstance(content := read_file(top, path), Finding):
        raise Refusal([content])
    return _table(read_yaml(decode_resolved(content, path), path)["data"], path, "the file", _KEYS) if content else {}


def _table(value: object, path: str, place: str, keys: tuple[str, ...] = ()) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise refusal("field-invalid", path, cause=f"{place} must hold `key: value` lines")
    if not keys:
        return value
    table = {key.lower().replace("-", "_").replace(" ", "_"): each for key, each in value.items()}
    if unknown := [key for key in table if key not in keys]:
        raise refusal("field-invalid", path, cause=f"unknown key `{unknown[0]}` in {place} (known: {', '.join(keys)})")
    return table


def _phrases(value: object, path: str, place: str) -> list[str]:
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise refusal("field-invalid", path, cause=f"{place} must be a list of words or phrases")
    phrases = [phrase for item in items for phrase in _split(normalised(item))]
    if any(len(phrase) > MAX_PHRASE_LENGTH for phrase in phrases):
        raise refusal("field-invalid", path, cause=f"{place} has a phrase of over {MAX_PHRASE_LENGTH} characters")
    return phrases
