"""Jest and Vitest, which write the same JSON report."""

import json
from collections.abc import Iterator
from typing import Any

from openharness.runners.base import Launch, TestRunner
from openharness.runners.cases import FAILED, PASSED, SKIPPED, Case


class Jest(TestRunner):
    name = "jest"
    marks: tuple[str, ...] = ("Tests: ", "No tests found")
    summary = r"Tests: +[\w, ]{0,200}\d+ total$|No tests found"
    settings = {"jest.config.*": None, "jest.setup.*": None}

    def reported(self, launch: Launch) -> list[Case] | None:
        try:
            reports = [json.loads(file.read_bytes()) for file in sorted(launch.folder.glob(f"{self.name}-*.json"))]
        except ValueError:  # It was killed as it wrote.
            return None
        files = [file for report in reports for file in report["testResults"]]
        return [case for file in files for case in _cases(file, launch)] if reports else None


class Vitest(Jest):
    name = "vitest"
    marks = ("Tests  ", "No test files found")
    summary = r" +Tests  (?:no tests|\d.{1,200}\(\d+\))$|No test files found"
    settings = {"vitest.config.*": None, "vitest.workspace.*": None, "vitest.setup.*": None}


def _cases(file: dict[str, Any], launch: Launch) -> Iterator[Case]:
    tests = file["assertionResults"]
    if file["status"] == FAILED and not any(test["status"] == FAILED for test in tests):
        yield launch.case(file["name"], "", FAILED, _message(file.get("message") or ""))
    for test in tests:
        name = " > ".join([*filter(None, test["ancestorTitles"]), test["title"]])
        outcome = test["status"] if test["status"] in (PASSED, FAILED) else SKIPPED
        causes = test.get("failureMessages") or test.get("retryReasons") or [""]
        yield launch.case(file["name"], name, outcome, _message(causes[0]))


def _message(text: str) -> str:
    return text.replace("● Test suite failed to run", "").partition("\n    at ")[0]
