"""Node's own runner. With `--test`, its names come from `hooks/node/reporter.cjs`; without, from its output."""

import re
from collections import Counter
from collections.abc import Iterator

from openharness.runners.base import Launch, TestRunner
from openharness.runners.cases import FAILED, PASSED, SKIPPED, Case

_TAP = re.compile(r" *(?P<sign>ok|not ok) \d+ - (?P<name>.+?)(?P<skip> # (?:SKIP|TODO).*)?")
_SPEC = re.compile(r" *(?P<sign>[✔✖﹣]) (?P<name>.+) \([\d.]+ms\)(?P<skip> # .*)?")
_OUTCOME_OF = {"pass": PASSED, "fail": FAILED, "cancelled": FAILED, "skipped": SKIPPED, "todo": SKIPPED}


class NodeTest(TestRunner):
    name = "node"
    marks = ("# pass ", "ℹ pass ")
    summary = r"[#ℹ] (pass|fail|cancelled|skipped|todo) +(\d{1,9})$"

    def count(self, found: re.Match[str]) -> Counter[str]:
        return Counter({_OUTCOME_OF[found[1]]: int(found[2])})

    def printed(self, lines: Iterator[str], launch: Launch) -> list[Case] | None:
        cases: list[Case] = []
        for line in lines:
            if found := _TAP.fullmatch(line) or _SPEC.fullmatch(line):
                outcome = FAILED if found["sign"] in ("not ok", "✖") else PASSED
                cases.append(launch.case("", found["name"], SKIPPED if found["skip"] else outcome))
            elif cases and line.strip() in ("type: 'suite'", "failureType: 'subtestsFailed'"):
                cases[-1] = cases[-1]._replace(outcome="")
            elif cases and cases[-1].outcome == FAILED and not cases[-1].cause and "error" in line.lower():
                cases[-1] = launch.case("", cases[-1].test.name, FAILED, line)
        return [case for case in cases if case.outcome] or None
