"""Reads the test cases of a JUnit XML report."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import ParseError, iterparse

from openharness.model.receipt import TestCounts


class Case(NamedTuple):
    name: str
    outcome: str  # passed, failed or skipped
    group: str  # Its class and file, as far as the report names them.
    cause: str


def cases(report: Path) -> Iterator[Case]:
    """Raises OSError or ValueError for a report that is missing or malformed."""
    try:
        with report.open("rb") as file:
            for _event, element in iterparse(file):
                if _tag(element.tag) == "testcase":
                    marks = {_tag(child.tag) for child in element}
                    # GoogleTest and CTest mark a disabled test only in its status.
                    is_skipped = "skipped" in marks or element.get("status") in ("notrun", "disabled")
                    outcome = "failed" if marks & {"failure", "error"} else "skipped" if is_skipped else "passed"
                    group = f"{element.get('classname', '')} {element.get('file', '')}"
                    faults = (child for child in element if _tag(child.tag) in ("failure", "error"))
                    cause = " ".join(
                        f"{each.get('type', '')}: {each.get('message') or each.text}"[:500] for each in faults
                    )
                    yield Case(element.get("name", ""), outcome, group, cause)
                    element.clear()
    except (ParseError, LookupError) as error:
        raise ValueError(error) from None


def _tag(qualified: str) -> str:
    return qualified.rpartition("}")[2]


def count(report: Path) -> TestCounts:
    outcomes = Counter(case.outcome for case in cases(report))
    return {"passed": outcomes["passed"], "failed": outcomes["failed"], "skipped": outcomes["skipped"]}
