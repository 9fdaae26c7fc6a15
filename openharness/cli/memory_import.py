"""`memory import`."""

from collections import Counter
from textwrap import wrap
from typing import TYPE_CHECKING

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.cli.terminal import table
from openharness.model.layout import shell_word
from openharness.model.promises import IMPORTED_SPECIFICATION
from openharness.model.text import counted

if TYPE_CHECKING:
    from openharness.memory.importing.plan import Step

_TOOLS = {
    "backlog": "Backlog.md",
    "openspec": "OpenSpec",
    "spec-kit": "Spec Kit",
    "kiro": "Kiro",
    "beads": "beads",
    "adr": "ADRs",
    "openharness": "OpenHarness",
}
MAX_LISTED = 10
WIDTH = 100


@click.command("import")
@click.argument("path")
@click.option("--dry-run", is_flag=True, help="List what would be written, and write nothing.")
@json_option
@click.pass_obj
def import_(session: Session, path: str, dry_run: bool) -> Report:
    """Take in the records of Backlog.md, OpenSpec, Spec Kit, Kiro, beads or the original OpenHarness, and ADRs.

    PATH is the root of a repository, which may be this one. It is only read.
    """
    from openharness.memory.importing.plan import WRITING
    from openharness.memory.importing.requirements import count_in
    from openharness.memory.importing.run import import_records

    with session.workspace() as workspace:
        steps, findings, skipped = import_records(workspace, path, dry_run=dry_run)
        is_ready = workspace.place.is_initialised or workspace.place.has_shelves
    counts = {name: sum(step.action == name for step in steps) for name in (*WRITING, "unchanged", "kept")}
    written = [step for step in steps if step.action in WRITING]
    lines = [_found(tool, steps) for tool in dict.fromkeys(step.record.tool for step in steps)]
    if written and (dry_run or len(written) <= MAX_LISTED):
        lines += table([(f"  {step.action}", step.record.source_id, step.location.folder) for step in written])
    if steps:
        tally = ", ".join(f"{count} {action}" for action, count in counts.items() if count)
        lines.append(f"Dry run, nothing written: {tally}." if dry_run else f"{tally}.")
    elif not findings and not skipped:
        lines.append("Every package there is here already.")
    rows = [_row(step) | {"requirements": count_in(step.record.documents)} for step in steps]
    bare = [step.record for step, row in zip(steps, rows, strict=True) if not row["requirements"]]
    without = [record.source_id for record in bare if not record.is_decision]
    lines += _left_over(skipped, without)
    data = {
        "dry_run": dry_run,
        "counts": counts,
        "records": rows,
        "skipped": [{"path": place, "reason": reason} for place, reason in skipped.items()],
        "without_requirements": without,
    }
    next_step = None
    if written and dry_run:
        next_step = f"openharness memory import {shell_word(path)}" if is_ready else "openharness init"
    elif written:
        next_step = "review the new packages with `git status`, then commit them"
    return Report(lines, data, findings, next_step)


def _left_over(skipped: dict[str, str], without: list[str]) -> list[str]:
    lines = []
    if skipped:
        lines += [f"Skipped ({len(skipped)}):", *(f"  {path}: {reason}" for path, reason in skipped.items())]
    if without:
        lines.append(f"Imported with no requirement ({len(without)}):")
        wrapped = wrap(", ".join(without), WIDTH, break_long_words=False, break_on_hyphens=False)
        lines += [f"  {line}" for line in wrapped]
    return lines


def _state(step: Step) -> str:
    if step.record.source_id.startswith(IMPORTED_SPECIFICATION):
        return "specification"
    return "abandoned" if step.record.dropped else "finished" if step.record.is_finished else "unfinished"


def _found(tool: str, steps: list[Step]) -> str:
    states = Counter(_state(step) for step in steps if step.record.tool == tool)
    counts = [f"{states[state]} {state}" for state in ("finished", "unfinished", "abandoned") if states[state]]
    counts += [counted(states["specification"], "specification")] if states["specification"] else []
    return f"{_TOOLS[tool]}: {', '.join(counts)}"


def _row(step: Step) -> dict[str, object]:
    record = step.record
    return {
        "action": step.action,
        "id": step.id,
        "name": step.location.name,
        "title": record.title,
        "path": step.location.folder,
        "source": record.tool,
        "source_id": record.source_id,
        "source_path": record.path,
        "source_state": _state(step),
    }
