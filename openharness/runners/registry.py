"""Every known runner, and the questions that are put to all of them."""

import json
import re
from collections import Counter
from collections.abc import Callable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from openharness.model.receipt import TestCounts
from openharness.runners import log as logs
from openharness.runners.base import Launch, TestRunner
from openharness.runners.bun import Bun
from openharness.runners.cargo import Cargo
from openharness.runners.cases import FAILED, PASSED, SKIPPED, Case
from openharness.runners.ctest import CTest
from openharness.runners.go import Go
from openharness.runners.jest import Jest, Vitest
from openharness.runners.maven import Maven
from openharness.runners.mocha import Mocha
from openharness.runners.node_test import NodeTest
from openharness.runners.npm import Npm
from openharness.runners.phpunit import PhpUnit
from openharness.runners.python import Pytest, Tox, Unittest
from openharness.runners.rspec import RSpec

RUNNERS: tuple[TestRunner, ...] = (
    Cargo(), Go(), Npm(), Pytest(), Unittest(), Tox(), Jest(), Vitest(), Mocha(), NodeTest(), Bun(), RSpec(), PhpUnit(),
    Maven(), CTest(),
)  # fmt: skip
REPORT_VARIABLE = "OPENHARNESS_REPORT"
# The hook of the outermost runner sets this, so that a runner which a test starts is left alone.
_INSIDE_VARIABLE = "OPENHARNESS_INSIDE_RUNNER"
# pnpm and Turborepo put a package's name before each line.
_PREFIX = re.compile(r"(?m)^(?:\S{1,200} test[\w:-]{0,40}|\S{1,200}:test[\w:-]{0,40}): ")


class Results(NamedTuple):
    counts: TestCounts | None  # None if no runner was recognised.
    cases: list[Case]
    loaded: dict[str, str]  # For each watched Python module that was loaded: its file, and its name.


def prepare(launch: Launch) -> None:
    if launch.environment.get(REPORT_VARIABLE) == "":  # The check has asked to be left alone.
        return
    request = launch.request
    plan = {
        "top": str(launch.top),
        "only": None if request.only is None else sorted({test.function for test in request.only}),
        "keep_going": request.keep_going,
        "tests_only": request.tests_only,
        "has_junit": launch.has_junit,
        "watched": sorted(request.watched),
    }
    (launch.folder / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
    launch.environment[REPORT_VARIABLE] = str(launch.folder)
    launch.environment.pop(_INSIDE_VARIABLE, None)
    for runner in RUNNERS:
        runner.prepare(launch)


def read_results(launch: Launch, log: Path) -> Results:
    summaries, seen = _read_summaries(log)
    cases: list[Case] = []
    tallies = []
    for runner in RUNNERS:
        named = runner.reported(launch)
        if named is not None:
            tallies.append(Counter(case.outcome for case in named))
        elif runner in seen:
            named = runner.printed(logs.lines(log, _PREFIX), launch)
            if runner in summaries:
                tallies.append(summaries[runner])
            elif named is not None:
                tallies.append(Counter(case.outcome for case in named))
        cases += named or []
    loaded = {launch.relative(record["loaded"]): record["module"] for record in launch.records if "loaded" in record}
    return Results(as_counts(sum(tallies, Counter())) if tallies else None, cases, loaded)


def _read_summaries(log: Path) -> tuple[dict[TestRunner, Counter[str]], set[TestRunner]]:
    """Returns the sum of each runner's closing lines, and the runners whose marks the log has."""
    summaries: dict[TestRunner, Counter[str]] = {}
    seen = set()
    for chunk in logs.chunks(log):
        present = [runner for runner in RUNNERS if any(mark in chunk for mark in runner.marks)]
        seen.update(present)
        text = _PREFIX.sub("", chunk) if present else ""
        for runner in (each for each in present if each.summary):
            for found in re.finditer(f"(?m)^(?:{runner.summary})", text):
                summaries.setdefault(runner, Counter()).update(runner.count(found))
    return summaries, seen


def as_counts(outcomes: Counter[str]) -> TestCounts:
    return {"passed": outcomes[PASSED], "failed": outcomes[FAILED], "skipped": outcomes[SKIPPED]}


def is_settings_file(path: str) -> bool:
    """Whether a file holds a runner's settings and nothing else."""
    return None in _readers(path)


def may_hold_settings(path: str) -> bool:
    return bool(_readers(path))


def settings_differ(path: str, old: bytes, new: bytes) -> bool:
    before, after = (settings_in(path, each.decode("utf-8-sig", "replace").replace("\r", "")) for each in (old, new))
    return before != after


def settings_in(path: str, text: str) -> list[object]:
    """Returns the runners' settings in a file that holds other things too."""
    try:
        return [read(text) for read in _readers(path) if read]
    except ValueError, AttributeError, RecursionError:
        return [text]


def _readers(path: str) -> list[Callable[[str], object] | None]:
    name = path.rpartition("/")[2]
    return [read for runner in RUNNERS for pattern, read in runner.settings.items() if fnmatchcase(name, pattern)]


def without_own_lines(output: str) -> str:
    """Returns the output without what Jest and Vitest say of the report that the hook asked for."""
    return re.sub(r"(?m)^(?:Test results|JSON report) written to.*(?:jest|vitest)-\d+\.json\n?", "", output)
