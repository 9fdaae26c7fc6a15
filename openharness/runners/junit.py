"""Reads the tests of any runner from its JUnit XML reports."""

import glob
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

from openharness.runners.base import Launch
from openharness.runners.cases import FAILED, PASSED, SKIPPED, Case


def report_files(place: Path, typed: str) -> list[Path]:
    """Returns the files that a check's `junit` names from a folder: one file, a folder of them, or a pattern."""
    named = place / typed
    if named.is_dir():
        return sorted(file.resolve() for file in named.rglob("*.xml"))
    if named.is_file() or not glob.has_magic(typed):
        return [named.resolve()]
    return sorted((place / name).resolve() for name in glob.glob(typed, root_dir=place, recursive=True))


def read_reports(reports: Iterable[Path], launch: Launch) -> list[Case] | None:
    """Returns None if a report is malformed."""
    try:
        return [case for report in reports for case in _cases(report, launch)]
    except OSError, ValueError, ParseError, LookupError:
        return None


def _cases(report: Path, launch: Launch) -> Iterator[Case]:
    with report.open("rb") as file:
        for _event, element in iterparse(file):
            if _tag(element) == "testcase":
                yield _case(element, launch)
                element.clear()


def _case(element: Element, launch: Launch) -> Case:
    name = "::".join(filter(None, [element.get("classname"), element.get("name")]))
    location = element.get("file", "")
    for child in element:
        if _tag(child) in ("failure", "error"):
            cause = ": ".join(filter(None, [child.get("type"), child.get("message") or child.text]))
            return launch.case(location, name, FAILED, cause)
    # GoogleTest and CTest mark a disabled test only in its status.
    is_skipped = "skipped" in map(_tag, element) or element.get("status") in ("notrun", "disabled")
    return launch.case(location, name, SKIPPED if is_skipped else PASSED)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]
