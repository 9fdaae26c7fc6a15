"""A check: one command, or one criterion for a reviewer, and the requirements that it covers."""

import json
from collections.abc import Iterable
from typing import TypedDict

from openharness.model.requirement_ids import is_plain, own_id

DEFAULT_TIMEOUT = 600
UNKNOWN = "unknown"
QUALITATIVE, RWP = "qualitative", "rwp"
SETUP, SUITE = "setup", "suite"  # The ids of the policy's commands when they run.
POLICY_TIMEOUT = 3600


class Check(TypedDict):
    id: str
    title: str
    line: int
    covers: list[str]
    method: str
    shell: str
    command: str
    criteria: str
    timeout: int
    cwd: str
    env: dict[str, str]
    expect: list[str]
    junit: str
    tests: list[str]  # Names, or parts of names, of the tests that stand for what it covers.
    repeat: bool


def blank_check(name: str, title: str, line: int = 0) -> Check:
    return {
        "id": name, "title": title, "line": line, "covers": [], "method": "unit_test", "shell": "sh", "command": "",
        "criteria": "", "timeout": DEFAULT_TIMEOUT, "cwd": "", "env": {}, "expect": [], "junit": "",
        "tests": [], "repeat": True,
    }  # fmt: skip


def is_repeatable(check: Check) -> bool:
    """Whether the proof may run it again. A runtime workflow may act on the world."""
    return check["repeat"] and check["method"] != RWP


def split_link(typed: str) -> tuple[str | None, str]:
    """Returns the requirement and the test's name in `R2=NAME`. Without the first part, there is only the name."""
    requirement, equals, name = typed.partition("=")
    number = requirement.strip().upper().removeprefix("R")
    if equals and number.isdecimal() and len(number) < 7 and number != requirement.strip():
        return f"R{int(number)}", name.strip()
    if equals and (own := own_id(requirement)):
        return own, name.strip()
    return None, typed.strip()


def own_ids(covers: Iterable[str], count: int) -> list[str]:
    """Returns the ids of the requirements that `new` is given. A part numbers them after those that it takes."""
    last = max((int(name[1:]) for name in covers if is_plain(name)), default=0)
    return [f"R{last + number}" for number in range(1, count + 1)]


def execution_digest(check: Check) -> str:
    """Names what a check runs and what it demands of the result. Receipts store it, so it never changes."""
    from openharness.model.seals import digest

    parts = [check["shell"], check["command"], check["cwd"], check["env"], check["expect"], check["junit"]]
    return digest(json.dumps(parts, sort_keys=True))[:16]


def meaning(check: Check) -> list[object]:
    """Everything that a check says, less its layout."""
    words = "".join((check["title"] + check["criteria"]).split())
    return [check["id"], check["covers"], check["method"], check["timeout"], words, execution_digest(check)]


def worst(results: Iterable[str]) -> str:
    """The result of a requirement, from those of its checks."""
    return min(results, key=("failed", UNKNOWN, "pending", "passed").index, default=UNKNOWN)
