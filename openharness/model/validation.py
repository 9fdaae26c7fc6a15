"""Checks data against the published JSON Schemas."""

import json
from functools import cache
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
    from jsonschema import Draft202012Validator

    return Draft202012Validator(schema(name))


def validate(data: dict[str, Any], name: str, path: str) -> None:
    from jsonschema.exceptions import best_match

    version = str(data.get("format", FORMAT))
    if version.isdecimal() and float(version) > FORMAT:
        raise refusal("format-newer", path, found=version[:20], known=FORMAT)
    if error := best_match(_validator(name).iter_errors(data)):
        place = ".".join(str(step) for step in error.absolute_path)
        cause = _unknown_key(error) if error.validator == "additionalProperties" else error.message
        cause = cause if len(cause) <= 240 else f"{cause[:120]} … {cause[-120:]}"
        raise refusal("field-invalid", path, cause=f"{place}: {cause}" if place else cause)


def _unknown_key(error: Any) -> str:
    from difflib import get_close_matches

    known = list(error.schema["properties"])
    key = next(key for key in error.instance if key not in known)
    close = get_close_matches(key.lower(), known, 1)
    return f"unknown key `{key}`" + (f" (did you mean `{close[0]}`?)" if close else f" (known: {', '.join(known)})")
