"""The receipt: the machine-readable record of one run, bound to file contents."""

import json
from collections.abc import Mapping
from typing import NotRequired, TypedDict

Entry = str | None  # "<mode> <object id>" as git stores a file, or None where there is no file.


class TestCounts(TypedDict):
    passed: int
    failed: int
    skipped: int


PROVEN, HOLDS, SHARED, COMMAND, REVIEWED, UNTRIED = "proven", "holds", "shared", "command", "reviewed", "untried"
CODE, REFACTOR, TESTS_ONLY, PROSE, EXISTING, PARTS = "code", "refactor", "tests-only", "prose", "existing", "parts"
TASK_PLACEHOLDER = "<task>"  # In a stored fix, since what names a task changes when it is archived.


class Observation(TypedDict):
    name: str
    value: str


class Artifact(TypedDict):
    path: str
    sha256: str
    bytes: int


class WorkflowRun(TypedDict):
    workflow: str
    script: str
    exit_code: int | None
    observations: list[Observation]
    artifacts: list[Artifact]
    omitted: int


class CheckResult(TypedDict):
    id: str
    title: str
    shell: str
    command: str
    expect: list[str]
    digest: str
    exit_code: int | None
    problem: str | None
    tests: TestCounts | None
    failing: NotRequired[list[str]]
    workflows: NotRequired[list[WorkflowRun]]
    workflows_omitted: NotRequired[int]


class Remark(TypedDict):
    """A refusal or a concern, in the project's language."""

    code: str
    path: str | None
    line: int | None
    message: str
    fix: str


class Shown(TypedDict):
    """How one requirement was shown."""

    proof: str
    tests: list[str]
    code: NotRequired[dict[str, list[str]]]  # Of existing code: the functions that its tests entered, by file.


class Proof(TypedDict):
    kind: str  # Of the change: code, refactor, tests-only, prose, existing or parts; off if no proof is asked.
    requirements: dict[str, Shown]
    refusals: list[Remark]
    concerns: list[Remark]
    untried: list[str]
    notes: list[str]
    definitions: NotRequired[dict[str, list[str]]]  # For each of those tests, the rest of its `PromisedTest`.
    code: NotRequired[dict[str, list[str]]]  # The names of what the change edited, by file.
    followed: NotRequired[dict[str, list[str]]]  # The new `PromisedTest` for an earlier task's id and test.


class Run(TypedDict):
    number: int
    at: str
    base: str | None
    since: str | None


class Receipt(TypedDict):
    """`schemas/receipt.json` says what each key means."""

    format: int
    task: str
    run: Run
    documents: dict[str, str]
    checks: list[CheckResult]
    disturbed: list[str]
    footprint: dict[str, list[Entry]]
    inherited: list[str]
    left_behind: dict[str, str]
    proof: NotRequired[Proof]


def commands_passed(receipt: Receipt) -> bool:
    return not receipt["disturbed"] and not any(check["problem"] for check in receipt["checks"])


def proof_refusals(receipt: Receipt) -> list[Remark]:
    return receipt["proof"]["refusals"] if "proof" in receipt else []


def proof_not_asked(requirements: list[str]) -> Proof:
    """Returns the proof of a task under `prove: off`."""
    shown: dict[str, Shown] = {name: {"proof": UNTRIED, "tests": []} for name in requirements}
    return {"kind": "off", "requirements": shown, "refusals": [], "concerns": [], "untried": [], "notes": []}


def untried_requirements(proof: Proof) -> list[str]:
    """Returns those whose proof was asked for and could not be given."""
    untried = [name for name, shown in proof["requirements"].items() if shown["proof"] == UNTRIED]
    return [] if proof["kind"] == "off" else untried


def has_gaps(proof: Proof) -> bool:
    """Whether something was not tried, or would have been refused but for `prove: warn`."""
    from openharness.model.messages.proof import MESSAGES

    let_through = [each for each in proof["concerns"] if MESSAGES.get(each["code"], [""])[0] == "error"]
    return bool(proof["untried"] or untried_requirements(proof) or let_through)


def changed_paths(receipt: Receipt) -> list[str]:
    return [path for path, (before, after) in receipt["footprint"].items() if before != after]


def own_changes(receipt: Receipt) -> dict[str, list[Entry]]:
    """The paths that this task itself changed."""
    inherited = set(receipt["inherited"])
    footprint = receipt["footprint"].items()
    return {path: entries for path, entries in footprint if entries[0] != entries[1] and path not in inherited}


def records(receipt: Receipt, path: str, entry: Entry) -> bool:
    """Whether the run saw this content at this path."""
    if path in receipt["footprint"]:
        return receipt["footprint"][path][1] == entry
    return entry is not None and receipt["left_behind"].get(path) == entry


def receipt_text(receipt: Receipt) -> str:
    """JSON with a line for each key, check and file, so that a diff shows only what changed."""
    fields: Mapping[str, object] = receipt
    spread = {
        "checks": _spread("[]", [_json(check) for check in receipt["checks"]]),
        "footprint": _spread("{}", [f"{_json(path)}: {_json(pair)}" for path, pair in receipt["footprint"].items()]),
    }
    if "proof" in receipt:
        spread["proof"] = _spread("{}", [f'"{key}": {_json(value)}' for key, value in receipt["proof"].items()])
    return "{\n" + ",\n".join(f'  "{key}": {spread.get(key) or _json(fields[key])}' for key in fields) + "\n}"


def _spread(brackets: str, lines: list[str]) -> str:
    return f"{brackets[0]}\n    " + ",\n    ".join(lines) + f"\n  {brackets[1]}" if lines else brackets


def _json(value: object) -> str:
    # A file name that is not UTF-8 holds lone surrogates, which only an escape can carry.
    return json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace").decode()
