"""Labels each new or changed test by what it does without the change."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from openharness.audit.result import LabelledTest
from openharness.evidence.junit import Case
from openharness.gates.change import Change
from openharness.model.layout import is_bookkeeping
from openharness.model.receipt import Entry

_DEFINITION = re.compile(
    r"\s*(?:(?:async\s+)?def|func|(?:pub\s+)?(?:async\s+)?fn|(?:@\w+\s+)?(?:public\s+)?void)\s+(?P<name>\w+)\s*\("
    r"""|.{0,80}?\b(?:it|test)(?:\.\w+)*\(\s*(?P<quote>['"`])(?P<title>.{1,300}?)(?P=quote)"""
)
_DECORATION, _CLOSING = ("@", "#["), (")", "}", "]", "{")
_NOT_LOADED = re.compile(
    r"ImportError|ModuleNotFoundError|collection failure|Failed to import|AttributeError: module|Cannot find module"
    r"|Failed to (?:load|resolve)|does not provide an export|is not a function|ERR_MODULE_NOT_FOUND"
    r"|NoClassDefFoundError|ClassNotFoundException|\[(?:build|setup) failed\]|could not compile|COMPILATION ERROR"
)
_NAMED_AFTER_THEIR_FILE = (".py", ".java", ".kt")


def stopped_at_loading(cause: str) -> bool:
    return bool(_NOT_LOADED.search(cause))


def labelled_tests(reports: Sequence[tuple[list[Case], list[Case]]], change: Change) -> list[LabelledTest]:
    """Each report is a check's cases with the change, and without it."""
    changed = list(_changed_tests(change)) if reports else []
    labels: dict[tuple[str, str, str], LabelledTest] = {}
    for with_change, without in reports:
        outcomes = {(case.group, case.name): case for case in without}
        never_loaded = not without or any(
            case.outcome == "failed" and stopped_at_loading(case.cause) for case in without
        )
        homes = {
            case: next((path for path, name in changed if _is_case_of(case, path, name)), "") for case in with_change
        }
        loaded = {path for case, path in homes.items() if (case.group, case.name) in outcomes}
        for case, path in ((case, path) for case, path in homes.items() if path and case.outcome == "passed"):
            # Jest leaves a file that could not be loaded out of its report.
            is_left_out = path not in loaded and not path.endswith(_NAMED_AFTER_THEIR_FILE)
            label = _label(outcomes.get((case.group, case.name)), never_loaded or is_left_out)
            labels.setdefault((path, case.group, case.name), LabelledTest(path, case.name.strip(), label))
    return list(labels.values())


def _label(case: Case | None, never_loaded: bool) -> str:
    if case is None:
        return "import" if never_loaded else "not-run"
    if case.outcome == "failed":
        return "import" if stopped_at_loading(case.cause) else "assertion"
    return "passes" if case.outcome == "passed" else "not-run"


def _is_case_of(case: Case, path: str, name: str) -> bool:
    if name not in case.name:
        return False
    file = PurePosixPath(path)
    if file.suffix in _NAMED_AFTER_THEIR_FILE and file.stem not in re.split(r"\W", case.group):
        return False
    # Runners put suites before a test's name, and parameters or subtests after it.
    return re.search(rf"(?:^|[\s.:]){re.escape(name)}(?:$|[\[(/])", case.name) is not None


def _changed_tests(change: Change) -> Iterator[tuple[str, str]]:
    for path, entries in sorted(change.parents[0].difference.items()):
        if entries[1] and not is_bookkeeping(path) and change.policy_over(path).is_test(path):
            old, new = (_bodies(change, entry) for entry in entries)
            yield from ((path, name) for name, body in new.items() if old.get(name) != body)


def _bodies(change: Change, entry: Entry) -> dict[str, list[str]]:
    """Each test's lines, from its decorators to where the indentation comes back."""
    bodies: dict[str, list[str]] = {}
    body, depth = None, 0
    above: list[str] = []
    for line in filter(str.strip, (change.snapshot.blob(entry) or b"").decode("utf-8-sig", "replace").splitlines()):
        text, indent = line.strip(), len(line) - len(line.lstrip())
        if body is not None and (indent > depth or (indent == depth and text.startswith(_CLOSING))):
            body.append(text)
        elif found := _DEFINITION.match(line):
            body, depth = bodies.setdefault(found["name"] or found["title"], []), indent
            body += [*above, text]
            above = []
        else:
            body = None
            above += [text] if above or text.startswith(_DECORATION) else []
    return bodies
