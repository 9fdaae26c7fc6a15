"""Finds assertions that left existing tests, and skips that came in. It reads text, so it points and never refuses."""

import re
from collections import Counter
from collections.abc import Iterator

from openharness.gates.change import Change
from openharness.model.findings import Finding, finding
from openharness.model.layout import is_bookkeeping
from openharness.model.receipt import Entry

MAX_LINES_NAMED, MAX_LINE_LENGTH = 50, 160
_ASSERTION = re.compile(
    r"\b(?:assert\w*|expect\w*\s*\(|should\b\s*[.(]|raises\s*\(|require\.[A-Z]|t\.(?:Error|Fatal|Fail)|verify\s*\()"
    r"""|\bdef test|\bfunc Test|^(?:it|test)\(['"`]|@Test\b|#\[test\]"""
)
_SKIP = re.compile(
    r"\b(?:skip(?:if|If|Unless|Test)?\s*\(|mark\.(?:skip|xfail)|importorskip|xfail\s*\(|expectedFailure|SkipTest"
    r"|x(?:it|test|describe)\s*\(|(?:it|test|describe)\.(?:skip|todo|only)|t\.Skip)|#\[ignore|@(?:Disabled|Ignore)\b"
    r"|--ignore|--deselect|collect_ignore|testPathIgnorePatterns"
)
_MAY_HOLD_TESTS = re.compile(r"(?:\.rs|pytest\.ini|tox\.ini|setup\.cfg|pyproject\.toml|jest\.config\.\w+)$")
_COMMENT = re.compile(r"#(?!\[)|//")


def erosion_findings(change: Change) -> list[Finding]:
    tests = {path: pair for path, pair in sorted(change.parents[0].difference.items()) if _holds_tests(path, change)}
    if not any(before for before, _after in tests.values()):
        return []
    old, new = ({path: _lines(change, pair[side]) for path, pair in tests.items()} for side in (0, 1))
    # A line that only moved, to another file too, is no news.
    old_counts, new_counts = (Counter(key for lines in side.values() for key, *_ in lines) for side in (old, new))
    removed = _only_here(old, new, old_counts - new_counts, _ASSERTION)
    added = _only_here({path: new[path] for path in new if old[path]}, old, new_counts - old_counts, _SKIP)
    findings = [finding("assertion-removed", path, text=text) for path, _line, text in removed]
    findings += [finding("skip-added", path, line, text=text) for path, line, text in added]
    more = [finding("more-erosion", count=len(findings) - MAX_LINES_NAMED)] if len(findings) > MAX_LINES_NAMED else []
    return findings[:MAX_LINES_NAMED] + more


def _holds_tests(path: str, change: Change) -> bool:
    return not is_bookkeeping(path) and (bool(_MAY_HOLD_TESTS.search(path)) or change.policy_over(path).is_test(path))


_Lines = list[tuple[str, int, str]]  # Each line with its layout taken out, its number, and as it is shown.


def _lines(change: Change, entry: Entry) -> _Lines:
    content = change.snapshot.blob(entry) or b""
    texts = [] if b"\0" in content else content.decode("utf-8-sig", "replace").split("\n")
    return [
        ("".join(text.split()).replace("'", '"'), number, text.strip()[:MAX_LINE_LENGTH])
        for number, text in enumerate(texts, 1)
        if text.strip() and not _COMMENT.match(text.lstrip())
    ]


def _only_here(
    files: dict[str, _Lines], others: dict[str, _Lines], surplus: Counter[str], pattern: re.Pattern[str]
) -> Iterator[tuple[str, int, str]]:
    for path, lines in files.items():
        kept = Counter(key for key, *_ in others[path])
        for key, number, text in lines:
            if kept[key]:
                kept[key] -= 1
            elif surplus[key] and pattern.search(text):
                surplus[key] -= 1
                yield path, number, text
