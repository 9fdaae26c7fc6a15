"""RSpec."""

import re
from collections import Counter

from openharness.runners.base import TestRunner, remainder_passed
from openharness.runners.cases import FAILED, SKIPPED


class RSpec(TestRunner):
    marks = (" example",)
    summary = r"(\d{1,9}) examples?, \d{1,9} failures?(?:, \d{1,9} pending)?(?:, \d{1,9} errors? occurred)?"
    settings = {".rspec": None}

    def count(self, found: re.Match[str]) -> Counter[str]:
        counts = super().count(found)
        return remainder_passed(int(found[1]), counts[FAILED], counts[SKIPPED])
