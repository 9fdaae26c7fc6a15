"""CTest."""

import re
from collections.abc import Iterator

from openharness.runners.base import Launch, TestRunner
from openharness.runners.cases import FAILED, PASSED, SKIPPED, Case

_TEST = re.compile(r" *\d+/\d+ Test +#\d+: (?P<name>.+?) \.+ *\**(?P<word>[A-Z].+?) +[\d.]+ sec")
_OUTCOME_OF = {"Passed": PASSED, "Skipped": SKIPPED, "Not Run (Disabled)": SKIPPED}


class CTest(TestRunner):
    marks = ("Total Test time (real)", "No tests were found!!!")

    def printed(self, lines: Iterator[str], launch: Launch) -> list[Case] | None:
        cases = []
        for found in filter(None, map(_TEST.fullmatch, lines)):
            outcome = _OUTCOME_OF.get(found["word"], FAILED)
            # "Not Run" is a test whose program was not built.
            name = "" if found["word"] == "Not Run" else found["name"]
            cases.append(launch.case("", name, outcome, found["word"] if outcome == FAILED else ""))
        return cases
