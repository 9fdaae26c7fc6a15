"""The checker: one run of `verify`, and what the loop remembers of it."""

import hashlib
import os
import re
import shutil
from pathlib import Path
from typing import NamedTuple, cast

from openharness.evidence.masking import Masker
from openharness.evidence.runner import Outcome
from openharness.gates.proof import problem_text, remark_finding
from openharness.model.findings import Finding, refusal
from openharness.model.layout import EVIDENCE, Location
from openharness.model.package import Package
from openharness.model.receipt import own_changes, proof_refusals
from openharness.runners import log as logs
from openharness.runners.cases import FAILED
from openharness.tasks.asked import Asked
from openharness.tasks.footprint import is_setting
from openharness.tasks.verify import verify
from openharness.tasks.workspace import Workspace

MAX_OUTPUT, LINES_COMPARED, MAX_CASES = 48_000, 500, 100_000
_NOISE = re.compile(
    r"(?<![\w.])\d[\d.,:]{0,20} ?(?:[mµun]?s|secs?|seconds?|milliseconds?|m|min|minutes?|秒|毫秒)(?![a-z])"
    r"|(?<=\dm)[\d.]{1,12}s|(?:duration|elapsed|time|took|seed|pid|process)\w{0,9}\"?[:= ]{1,9}[\d.]{1,20}"
    r"|0x[0-9a-f]+|\d{4}[-/]\d\d[-/]\d\d|\d\d?:\d\d:\d\d(?:[.,]\d+)?|(?<!\d)1\d{9,18}(?:\.\d+)?|\$TMPDIR\S+"
    r"|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?:localhost|127\.0\.0\.1):\d+|\[gw\d+\]|[=_ -]{2,}",
    re.IGNORECASE,
)


class Result(NamedTuple):
    """Of one check."""

    id: str
    title: str
    command: str
    problem: str | None
    cause: str
    counts: dict[str, int] | None
    cases: dict[str, str]
    output: str  # The end of a failing check's, with secrets masked.
    signature: str  # Of that output, less whatever differs from run to run.
    sha256: str  # Of the whole log.

    @property
    def needs_a_person(self) -> bool:
        return "error[confirmation-unattended]" in self.output or '"code": "confirmation-unattended"' in self.output


class Reading(NamedTuple):
    results: dict[str, Result]
    objections: list[str]  # What else keeps the run from passing, and a builder could put right.
    has_work: bool

    @property
    def failing(self) -> list[Result]:
        return [result for result in self.results.values() if result.problem]

    @property
    def ends_the_loop(self) -> bool:
        """All is green, or only a person can make it so."""
        if self.failing:
            return all(result.needs_a_person for result in self.failing)
        return self.has_work and not self.objections


def run_checker(
    workspace: Workspace, location: Location, since: str | None, folder: Path
) -> tuple[Reading, list[Finding]]:
    """The reading, and what is owed by people. Each check's raw output is copied into the folder."""
    standing = verify(workspace, location, Asked(since))
    package = workspace.catalog.load(location)
    if (receipt := package.receipt) is None or receipt["run"]["since"] != since:
        raise refusal("loop-base-moved", location.path(EVIDENCE))
    results = dict(_result(workspace, package, each, folder) for each in standing.outcomes)
    objections = [item.message for item in standing.findings if item.code in ("review-failed", "run-disturbed")]
    has_work = any(before or not is_setting(path) for path, (before, _after) in own_changes(receipt).items())
    refusals = (remark_finding(package, remark) for remark in proof_refusals(receipt) if has_work)
    objections += [f"{item.message} ({item.code}; the way forward: {item.fix})" for item in refusals]
    return Reading(results, objections, has_work), list(standing.findings)


def _result(workspace: Workspace, package: Package, outcome: Outcome, folder: Path) -> tuple[str, Result]:
    check, result = outcome.check, outcome.result
    folder.mkdir(parents=True, exist_ok=True)
    with (log := Path(shutil.copyfile(outcome.log, folder / f"{result['id']}.log"))).open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    output = signature = ""
    if result["problem"]:
        masker = Masker([*os.environ.items(), *check["env"].items()], workspace.top, workspace.root)
        output = masker.secrets(logs.tail(log)).strip("\n")
        lines = _NOISE.sub("", masker.output("\n".join(output.split("\n")[-LINES_COMPARED:]))).split("\n")
        # Sorted, since tests that run in parallel finish in any order.
        signature = hashlib.sha256("\n".join(sorted(lines)).encode(errors="replace")).hexdigest()
        output = output if len(output) <= MAX_OUTPUT else f"[the start is left out]\n{output[-MAX_OUTPUT:]}"
    counts = cast("dict[str, int] | None", result["tests"])
    # The policy's checks are numbered anew in each run.
    key = result["id"] if check in package.commands else result["digest"]
    return key, Result(
        result["id"], result["title"], result["command"], result["problem"],
        problem_text(result) if result["problem"] else "", counts, _cases(outcome), output, signature,
        sha256,
    )  # fmt: skip


def _cases(outcome: Outcome) -> dict[str, str]:
    cases: dict[str, str] = {}
    for test, ending, _cause in outcome.cases[:MAX_CASES]:
        # Of two tests with one name, a failure is what counts. One with no name is a file that did not load.
        if test.name and cases.get(str(test)) != FAILED:
            cases[str(test)] = ending
    return cases
