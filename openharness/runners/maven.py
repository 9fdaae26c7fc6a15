"""Maven's Surefire."""

import re
from collections import Counter

from openharness.runners.base import TestRunner, remainder_passed


class Maven(TestRunner):
    marks = ("Tests run: ", "No tests to run.", "Tests are skipped.")
    # The line for each class goes on with its time, and only the total ends here.
    summary = (
        r"(?:\[[A-Z]+\] )?(?:Tests run: (\d{1,9}), Failures: (\d{1,9}), Errors: (\d{1,9}), Skipped: (\d{1,9})"
        r"(?:, Flakes: \d+)?|No tests to run\.|Tests are skipped\.)$"
    )

    def count(self, found: re.Match[str]) -> Counter[str]:
        total, failures, errors, skipped = map(int, found.groups("0"))
        return remainder_passed(total, failures + errors, skipped)
