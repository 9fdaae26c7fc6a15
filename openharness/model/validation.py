"""Checks data against the published JSON Schemas."""

import json
from functools import cache
from itertools import islice
from typing import Any

from openharness.model.findings import refusal

FORMAT = 1


@cache
def schema(name: str) -> dict[str, Any]:
    import pkgutil

    loaded: dict[str, Any] = json.loads(pkgutil.get_data(__package__, f"schemas/{name}.json") or b"")
    return loaded


@cache
def _validator(name: str) -> Any:
    from jsonschema_rs import Draft202012Validator

    return Draft202012Validator(schema(name))


def validate(data: dict[str, Any], name: str, path: str) -> None:
    version = str(data.get("format", FORMAT))
    if version.isdecimal() and float(version) > FORMAT:
        raise refusal("format-newer", path, found=version[:20], known=FORMAT)
    try:
        found = list(islice(_validator(name).iter_errors(data), 20))
    except UnicodeEncodeError:
        # A file name that is not UTF-8 holds lone surrogates, which the validator cannot take.
        validate(json.loads(json.dumps(data, ensure_ascii=False).encode(errors="replace")), name, path)
        return
    # A misspelt key explains the missing one, and "none of these fit" explains the least.
    if error := min(
        found, key=lambda each: {"additionalProperties": 0, "anyOf": 2}.get(each.schema_path[-1], 1), default=None
    ):
        place = ".".join(str(step) for step in error.instance_path)
        cause = _cause(error, schema(name))
        cause = cause if len(cause) <= 240 else f"{cause[:120]} … {cause[-120:]}"
        raise refusal("field-invalid", path, cause=f"{place}: {cause}" if place else cause)


def _cause(error: Any, rules: Any) -> str:
    from difflib import get_close_matches

    for step in error.schema_path[:-1]:
        rules = rules[step]
    if error.schema_path[-1] == "enum":
        return (
            f"`{error.instance}` is not one of {', '.join(dict.fromkeys(str(each).lower() for each in rules['enum']))}"
        )
    if error.schema_path[-1] != "additionalProperties":
        return str(error.message)
    known = list(rules["properties"])
    key = next(key for key in error.instance if key not in known)
    close = get_close_matches(key.lower(), known, 1)
    return f"unknown key `{key}`" + (f" (did you mean `{close[0]}`?)" if close else f" (known: {', '.join(known)})")
