"""Labels each new or changed test by what it does without the change."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from openharness.audit.result import LabelledTest
from openharness.evidence.junit import Case
from openharness.model.receipt import Entry
from openharness.model.snapshot import Snapshot

_DEFINITION = re.compile(
    r"\s*(?:(?:async\s+)?def|func|(?:pub\s+)?(?:async\s+)?fn|(?:@\w+\s+)?(?:public\s+)?void)\s+(?P<name>\w+)\s*\("
    r"""|.{0,80}?\b(?:it|test)(?:\.\w+)*\(\s*(?P<quote>['"`])(?P<title>.{1,300}?)(?P=quote)"""
)
_DECORATION, _CLOSING = ("@", "#["), (")", "}", "]", "{")
_NOT_LOADED = re.compile(
    r"ImportError|ModuleNotFoundError|NameError|collection failure|Failed to import"
    r"|AttributeError: module|Cannot find module"
    r"|Failed to (?:load|resolve)|does not provide an export|is not a function|ERR_MODULE_NOT_FOUND"
    r"|NoClassDefFoundError|ClassNotFoundException|\[(?:build|setup) failed\]|could not compile|COMPILATION ERROR"
)
_CRASH = re.compile(r"[:\s]*(?![\w.]*Assert)[\w.]+(?:Error|Exception)\b")
_NAMED_AFTER_THEIR_FILE = (".py", ".java", ".kt")


def stopped_at_loading(cause: str) -> bool:
    return bool(_NOT_LOADED.search(cause))


def labelled_tests(
    reports: Sequence[tuple[list[Case], list[Case]]], tests: Mapping[str, Entry], tip: Snapshot
) -> list[LabelledTest]:
    """Each report is a check's cases with the change, and without it. `tests` has each test file as it was before."""
    changed = list(_changed_tests(tests, tip)) if reports else []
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
            labels.setdefault((path, case.group, case.name), LabelledTest(path, _full_name(case, path), label))
    return list(labels.values())


def _full_name(case: Case, path: str) -> str:
    """With its class, since two classes of a Python file may have a test of one name."""
    suite = re.search(r"\.([A-Z]\w*) ", case.group) if path.endswith(".py") else None
    return f"{suite[1]}.{case.name}" if suite else case.name.strip()


def _label(case: Case | None, never_loaded: bool) -> str:
    if case is None:
        return "import" if never_loaded else "not-run"
    if case.outcome == "failed":
        return "import" if stopped_at_loading(case.cause) else "error" if _CRASH.match(case.cause) else "assertion"
    return "passes" if case.outcome == "passed" else "not-run"


def _is_case_of(case: Case, path: str, name: str) -> bool:
    if name not in case.name:
        return False
    file = PurePosixPath(path)
    if file.suffix in _NAMED_AFTER_THEIR_FILE and not re.search(rf"(?<!\w){re.escape(file.stem)}(?!\w)", case.group):
        return False
    # Runners put suites before a test's name, and parameters or subtests after it.
    return re.search(rf"(?:^|[\s.:]){re.escape(name)}(?:$|[\[(/])", case.name) is not None


def _changed_tests(tests: Mapping[str, Entry], tip: Snapshot) -> Iterator[tuple[str, str]]:
    """A test that only moved to another file has not changed."""
    old = {(name, *body) for entry in tests.values() for name, body in _bodies(tip, entry).items()}
    for path in tests:
        yield from ((path, name) for name, body in _bodies(tip, tip.entry(path)).items() if (name, *body) not in old)


def _bodies(tip: Snapshot, entry: Entry) -> dict[str, list[str]]:
    """Each test's lines, from its decorators to where the indentation comes back."""
    bodies: dict[str, list[str]] = {}
    body, depth = None, 0
    above: list[str] = []
    for line in filter(str.strip, (tip.blob(entry) or b"").decode("utf-8-sig", "replace").splitlines()):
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
