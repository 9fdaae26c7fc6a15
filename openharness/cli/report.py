"""What a command has to say, and its two forms: text and JSON."""

import json
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import click

from openharness.cli.terminal import printable
from openharness.model.findings import Finding, errors

_COLOURS = {"error": "red", "warning": "yellow"}


class Report(NamedTuple):
    lines: Sequence[str] = ()
    data: Mapping[str, object] = {}
    findings: Sequence[Finding] = ()
    next_step: str | None = None
    colours: Mapping[int, tuple[int, int, str]] = {}  # By line: where a coloured stretch starts and ends.
    document: str | None = None  # For another program: printed as it is, in place of all the text.

    @property
    def ok(self) -> bool:
        return not errors(self.findings)


def _next_step(report: Report) -> str | None:
    return report.next_step if report.ok else errors(report.findings)[0].fix


def as_data(report: Report) -> dict[str, object]:
    findings = [item._asdict() for item in report.findings]
    return {"ok": report.ok, "next": _next_step(report), "findings": findings, **report.data}


def present(report: Report, *, as_json: bool) -> None:
    next_step = _next_step(report)
    if as_json:
        text = json.dumps(as_data(report))
    elif report.document is not None:
        text = report.document.removesuffix("\n")
    else:
        ending = [printable(f"Next: {next_step}")] if next_step else []
        text = "\n".join([*_lines(report), *_finding_lines(report.findings, next_step), *ending])
    if text:
        sys.stdout.write(f"{text}\n")


def shows_colour() -> bool:
    # The old Windows console prints the codes as text; Windows Terminal sets this variable.
    can = os.environ.get("TERM") != "dumb" and (sys.platform != "win32" or "WT_SESSION" in os.environ)
    return can and sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def _lines(report: Report) -> list[str]:
    lines = list(map(printable, report.lines))
    for at, (start, end, colour) in report.colours.items():
        lines[at] = lines[at][:start] + click.style(lines[at][start:end], fg=colour) + lines[at][end:]
    return lines


def _finding_lines(findings: Sequence[Finding], next_step: str | None) -> Iterator[str]:
    has_colour = shows_colour()
    for at, item in enumerate(findings, 1):
        label = f"{item.severity}[{item.code}]"
        yield f"{click.style(label, fg=_COLOURS[item.severity]) if has_colour else label}: {printable(item.message)}"
        # A fix that several findings share, or that the last line gives, is said once.
        if item.fix != (findings[at].fix if at < len(findings) else next_step):
            yield f"  fix: {printable(item.fix)}"
