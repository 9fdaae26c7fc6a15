"""How records and decisions are shown, and how an answer is kept within its budget."""

import io
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout

from openharness.cli.report import Report, present
from openharness.memory.records import Record
from openharness.model.decisions import Decision
from openharness.model.findings import Finding
from openharness.model.text import shortened

TEXT_BYTES, LEAST_TEXT_BYTES, WARNINGS_SHOWN, REJECTED_SHOWN = 280, 80, 5, 10


def record_data(record: Record) -> dict[str, object]:
    data: dict[str, object] = {
        "id": record.id,
        "name": record.name,
        "title": record.title,
        "path": record.location.folder,
        "status": record.status,
        "outcome": record.outcomes[0],
        "verified": record.verified,
        "date": record.date or None,
    }
    data |= {"source_id": record.source_id} if record.source_id else {}
    data |= {"ended_promises": record.ended} if record.ended else {}
    return data | ({"superseded_by": record.superseded_by} if record.superseded_by else {})


def record_line(record: Record) -> str:
    return f"{record.title} [{', '.join(filter(None, (record.source_id or record.id, record.label, record.date)))}]"


def decision_data(record: Record, decision: Decision, size: int) -> dict[str, object]:
    data: dict[str, object] = {
        "decision": shortened(decision.decision, size),
        "reason": shortened(decision.reason, size),
        "rejected": [shortened(text, size) for text in decision.rejected[:REJECTED_SHOWN]],
        "source": f"{record.location.path(decision.file)}:{decision.line}",
    }
    data |= {"decision_id": f"{record.name}:{decision.id}"} if decision.id else {}
    return data | ({"ended": decision.ended} if decision.ended else {})


def decision_lines(decision: Decision, size: int, indent: str = "") -> list[str]:
    reason = "" if decision.reason == " ".join(decision.rejected) else decision.reason
    # What is out of scope is its own rejection.
    rejected = [text for text in decision.rejected if not decision.decision.endswith(f": {text}")]
    parts = [
        (f"[{decision.ended}] " if decision.ended else "", decision.decision),
        ("  Why: ", reason),
        *(("  Rejected: ", text) for text in rejected[:REJECTED_SHOWN]),
    ]
    return [f"{indent}{label}{shortened(text, size)}" for label, text in parts if text]


def within_budget(
    render: Callable[[int, int], Report], count: int, warnings: Sequence[Finding], budget: int, *, as_json: bool
) -> Report:
    """`render` takes a number of results and a size for their texts. Texts shrink first, then the last results go."""

    def attempt(shown: int, size: int, warned: int) -> Report:
        report = render(shown, size)
        lines = [*report.lines, *([f"{count - shown} more did not fit --budget."] if shown < count else [])]
        return Report(lines, {**report.data, "omitted": count - shown}, warnings[:warned], report.next_step)

    def fits(report: Report) -> bool:
        with redirect_stdout(output := io.StringIO()):
            present(report, as_json=as_json)
        return len(output.getvalue().encode(errors="backslashreplace")) <= budget

    for size in (TEXT_BYTES, TEXT_BYTES * 2 // 3, LEAST_TEXT_BYTES):
        if fits(report := attempt(count, size, WARNINGS_SHOWN)):
            return report
    from bisect import bisect_left

    warned = 1 if fits(attempt(min(count, 1), LEAST_TEXT_BYTES, 1)) else 0
    shown = bisect_left(range(1, count + 1), True, key=lambda shown: not fits(attempt(shown, LEAST_TEXT_BYTES, warned)))
    return attempt(shown, LEAST_TEXT_BYTES, warned)
