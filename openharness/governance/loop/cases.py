"""Which tests passed and which failed, by name: from a JUnit report, or as far as a runner's output tells."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from openharness.evidence import log as logs

PASSED, FAILED, SKIPPED = "passed", "failed", "skipped"
MAX_CASES = 100_000
_OUTCOMES = {
    **dict.fromkeys(("PASSED", "PASS", "ok", "✓", "✔", "√"), PASSED),
    **dict.fromkeys(("FAILED", "FAIL", "ERROR", "not ok", "✕", "✖", "×"), FAILED),
    **dict.fromkeys(("SKIPPED", "SKIP", "skipped", "ignored"), SKIPPED),
}
_NODE_ID = r"[^\s:]{1,300}::[^\s\[]{1,300}(?:\[.{0,300}?\](?= |$))?"
_LINES = [
    re.compile(f"\n{shape}", re.MULTILINE)
    for shape in (
        rf"(?:\[gw\d+\] \[[ \d]+%\] )?(?P<word>PASSED|FAILED|ERROR) (?P<name>{_NODE_ID})",  # pytest
        rf"(?P<name>{_NODE_ID}) (?P<word>PASSED|FAILED|ERROR|SKIPPED)\b",  # pytest -v
        r"(?P<word>FAIL|ERROR): (?P<name>\w{1,200} \([\w.]{1,300}\))",  # unittest
        r"(?P<name>\w{1,200} \([\w.]{1,300}\)) \.\.\. (?P<word>ok|FAIL|ERROR|skipped)\b",  # unittest -v
        r" {0,40}--- (?P<word>PASS|FAIL|SKIP): (?P<name>\S{1,300})",  # go test
        r"test (?P<name>\S{1,300}) \.\.\. (?P<word>ok|FAILED|ignored)\b",  # cargo test
        r" {0,40}(?P<word>not ok|ok) \d{1,9} - (?P<name>[^#\n]{1,300})$",  # TAP
        r" {0,40}(?P<word>[✓✔√✕✖×]) (?P<name>.{1,300}?)(?: \(?[\d.]+ ?m?s\)?)?$",  # Jest, Vitest, node
    )
]
# Failures of loading and setting up, which stand for any number of tests; and a heading of node's.
_NOT_A_TEST = re.compile(r"_FailedTest|^(?:setUp|tearDown)(?:Class|Module) |^failing tests:$")


def read_cases(log: Path, report: Path | None) -> dict[str, str]:
    cases: dict[str, str] = {}
    for name, outcome in _reported(report) if report else _printed(log):
        # Of two tests with one name, a failure is what counts.
        if cases.get(name) != FAILED and len(cases) < MAX_CASES and not _NOT_A_TEST.search(name):
            cases[name] = outcome
    return cases


def _reported(report: Path) -> Iterator[tuple[str, str]]:
    from openharness.evidence import junit

    with suppress(OSError, ValueError):
        for case in junit.cases(report):
            if "collection failure" not in case.cause:
                yield f"{case.group.strip()} {case.name}".strip(), case.outcome


def _printed(log: Path) -> Iterator[tuple[str, str]]:
    for chunk in logs.chunks(log):
        yield from (
            (found["name"], _OUTCOMES[found["word"]]) for line in _LINES for found in line.finditer(f"\n{chunk}")
        )
