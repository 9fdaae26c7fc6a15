"""`--deep`: undoes a task's hunks one at a time, to find changed lines that no check notices."""

import re
import time
from collections.abc import Iterator
from itertools import zip_longest

from openharness.audit.result import AuditedTask, Hunk
from openharness.audit.scenes import Scenes
from openharness.audit.span import Span
from openharness.model.findings import Finding, finding
from openharness.model.package import Package

_HEADER = re.compile(rb"@@ -[\d,]+ \+(\d+)(?:,(\d+))? @@")
_SAYS_NOTHING = re.compile(rb"[-+]\s*(?:#(?: .*)?|//.*)?\r?")
_PROSE = (".md", ".rst")


def probe(scenes: Scenes, span: Span, work: list[tuple[AuditedTask, list[str]]], seconds: float) -> list[Finding]:
    deadline, findings = time.monotonic() + seconds, []
    queues = []
    for task, files in work:
        if task.proof and task.proof.failing:
            code = (
                path
                for path in files
                if path in span.change.paths and span.tip.entry(path) and not path.endswith(_PROSE)
            )
            hunks = [hunk for path in code if path in scenes.stage.at_tip for hunk in _hunks(span, path)]
            task.proof.hunks = len(hunks)
            queues.append([(task.package, task.proof, hunk) for hunk in hunks])
    # In turns, so that one large task does not use up the budget.
    for package, proof, hunk in (item for turn in zip_longest(*queues) for item in turn if item):
        if (is_noticed := _is_noticed(scenes, span, package, hunk, deadline)) is None:
            break
        proof.hunks_tried += 1
        if not is_noticed:
            proof.unnoticed.append(hunk)
            lines = f"line {hunk.line}" if hunk.line == hunk.end_line else f"lines {hunk.line} to {hunk.end_line}"
            findings.append(finding("change-unnoticed", hunk.path, hunk.line, lines=lines, task=package.location.name))
    return findings


def _is_noticed(scenes: Scenes, span: Span, package: Package, hunk: Hunk, deadline: float) -> bool | None:
    """None when the budget ran out first."""
    if time.monotonic() >= deadline:
        return None
    failed = scenes.begin({hunk.path: span.fork.entry(hunk.path)}, hunk.patch, deadline)
    outcomes = (scenes.run(check, package.location.root, deadline) for check in package.commands)
    failed = failed or next((outcome for outcome in outcomes if outcome.result["problem"]), None)
    if failed and failed.result["problem"] == "timeout" and time.monotonic() >= deadline:
        return None
    return failed is not None


def _hunks(span: Span, path: str) -> Iterator[Hunk]:
    patch = span.tip.git.patch(span.fork.revision, span.tip.revision, path=path, context=0)
    header, *pieces = re.split(rb"(?m)^(?=@@ -)", patch)
    # A script that lost its new mode with each hunk would fail, as if the hunk had been noticed.
    header = re.sub(rb"(?m)^(?:old|new) mode .*\n", b"", header)
    entries = (span.fork.entry(path), span.tip.entry(path))
    if not pieces or not all(entry and entry.startswith("100") for entry in entries):
        yield Hunk(path, 1, max(1, (span.tip.blob(entries[1]) or b"").count(b"\n")), None)
        return
    for piece in pieces:
        if (numbers := _HEADER.match(piece)) and not all(map(_SAYS_NOTHING.fullmatch, piece.split(b"\n")[1:-1])):
            start, count = max(1, int(numbers[1])), int(numbers[2] or 1)
            # Undone alone, the hunk's old side starts where its new side does; git goes by both numbers.
            removed = sum(line.startswith(b"-") for line in piece.split(b"\n")[1:])
            at = int(numbers[1]) + (count == 0) - (removed == 0)
            alone = b"@@ -%d,%d +%s,%d @@" % (at, removed, numbers[1], count) + piece[numbers.end() :]
            yield Hunk(path, start, start + max(0, count - 1), header + alone)
