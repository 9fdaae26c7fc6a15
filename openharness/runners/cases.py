"""A test's name, and how it ended."""

from typing import NamedTuple

PASSED, FAILED, SKIPPED = "passed", "failed", "skipped"


class TestId(NamedTuple):
    file: str  # From the top level; empty if the runner does not say.
    name: str  # Empty for the whole file.

    def __str__(self) -> str:
        return "::".join(filter(None, self))

    @property
    def function(self) -> TestId:
        """The test function that made this test, which may have made others from other parameters."""
        separator = {".py": "[", ".go": "/"}.get(self.file[-3:])
        return TestId(self.file, self.name.partition(separator)[0]) if separator else self


class Case(NamedTuple):
    """How one test ended. A failure with no name is a file or a package that did not load."""

    test: TestId
    outcome: str
    cause: str = ""  # Of a failure. A test that passed has one if it passed only when it was tried again.
