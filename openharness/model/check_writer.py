"""Writes checks as `check_reader` reads them."""

import shlex
from collections.abc import Iterable

from openharness.model.checks import DEFAULT_TIMEOUT, QUALITATIVE, Check
from openharness.model.escaping import as_code, as_fence, as_text


def checks_text(checks: Iterable[Check]) -> str:
    """Numbers them from C1."""
    return "\n\n".join(_check_text(check, number) for number, check in enumerate(checks, 1))


def _check_text(check: Check, number: int) -> str:
    fields = [f"covers: {', '.join(check['covers'])}"]
    if check["method"] != "unit_test":
        fields.append(f"method: {check['method']}")
    if check["tests"]:
        fields.append(f"tests: {', '.join(map(as_code, check['tests']))}")
    if check["timeout"] != DEFAULT_TIMEOUT:
        fields.append(f"timeout: {check['timeout']}")
    if check["env"]:
        fields.append(f"env: {as_code(shlex.join(f'{name}={value}' for name, value in check['env'].items()))}")
    if not check["repeat"]:
        fields.append("repeat: false")
    fields += [f"{key}: {as_code(value)}" for key, value in (("cwd", check["cwd"]), ("junit", check["junit"])) if value]
    fields += [f"expect: {as_code(text)}" for text in check["expect"]]
    is_reviewed = check["method"] == QUALITATIVE
    body = as_text(check["criteria"]) if is_reviewed else as_fence(check["command"], check["shell"])
    listed = "\n".join(f"- {field}" for field in fields)
    return f"### C{number}: {as_text(check['title'])}\n\n{listed}\n\n{body}"
