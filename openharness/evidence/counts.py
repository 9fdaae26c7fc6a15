"""Counts tests from the closing lines of pytest, unittest, Jest, Vitest, node, go test and cargo test."""

import re
from collections import Counter

from openharness.model.receipt import TestCounts

_KINDS = {
    "passed": ("passed", "pass", "xpassed"),
    "failed": ("failed", "fail", "error", "errors", "cancelled"),
    "skipped": ("skipped", "skip", "ignored", "todo", "pending", "xfailed"),
}
_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words}
_PYTEST_WORD = (
    r"(?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?|rerun|subtests \w+|tests? collected)"
)
_PYTEST_PART = rf"\d{{1,9}}(?:/\d+)? {_PYTEST_WORD}(?: \(\d+ deselected\))?"
_LINE = re.compile(
    "\n(?:"
    rf"(?:=+ )?(?P<pytest>{_PYTEST_PART}(?:, {_PYTEST_PART}){{0,9}}|no tests (?:ran|collected)) in [\d.]+ ?s"
    r"|Ran (?P<unittest>\d{1,9}) tests? in [\d.]+s$"
    r"|(?P<verdict>OK|FAILED|NO TESTS RAN)(?: \((?P<details>[a-z =\d,]{1,200})\))?$"
    r"|Tests: +(?P<jest>.{0,200})\d+ total$"
    r"| +Tests  (?P<vitest>no tests|\d.{1,200}\(\d+\))$"
    r"|test result: (?:ok|FAILED)\. (?P<cargo>\d.{1,200})"
    r"|[#ℹ] (?P<node>pass|fail|cancelled|skipped|todo) (?P<number>\d{1,9})$"
    r'|(?:\{"Time":.{1,400}"Output":")?--- (?P<go>PASS|FAIL|SKIP): '
    r"|(?P<package>ok|FAIL) *\t\S+\t(?P<remark>.{0,200})"
    r"|(?P<nothing>\? +\t\S+\t\[no test files\]|No tests? (?:files )?found)"
    r"|(?P<empty>testing: warning: no tests to run)"
    ")",
    re.MULTILINE,
)


class Tally:
    """Adds up every runner's summary in one log, which is fed to it piece by piece."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._saw_runner = self._go_was_empty = False
        self._unittest_total: int | None = None
        self._go_packages: Counter[str] = Counter()

    def feed(self, text: str) -> None:
        for line in _LINE.finditer(f"\n{text}"):
            if line["verdict"]:
                self._unittest(line["details"] or "")
                continue
            self._saw_runner = True
            if summary := line["pytest"] or line["jest"] or line["vitest"] or line["cargo"]:
                for number, word in re.findall(r"(\d{1,9}) ([a-z]+)", summary):
                    self._counts[_KIND_OF.get(word, "")] += int(number)
            elif line["unittest"]:
                self._unittest_total = int(line["unittest"])
            elif word := line["node"] or line["go"]:
                self._counts[_KIND_OF[word.lower()]] += int(line["number"] or 1)
            elif line["package"] and not self._go_was_empty and "[no tests to run]" not in line["remark"]:
                self._go_packages[line["package"]] += 1
            self._go_was_empty = bool(line["empty"])

    def _unittest(self, details: str) -> None:
        if self._unittest_total is None:
            return
        numbers = {name.strip(): int(number) for name, number in re.findall(r"([a-z ]+)=(\d{1,9})", details)}
        failed = sum(numbers.get(name, 0) for name in ("failures", "errors", "unexpected successes"))
        skipped = numbers.get("skipped", 0) + numbers.get("expected failures", 0)
        self._counts.update(passed=max(0, self._unittest_total - failed - skipped), failed=failed, skipped=skipped)
        self._unittest_total = None

    @property
    def counts(self) -> TestCounts | None:
        """None when no runner gave numbers: without `-v`, go test says only that a package is ok."""
        passed, failed, skipped = (self._counts[kind] for kind in _KINDS)
        failed = failed or self._go_packages["FAIL"]
        if not self._saw_runner or (self._go_packages["ok"] and not passed + failed + skipped):
            return None
        return {"passed": passed, "failed": failed, "skipped": skipped}
