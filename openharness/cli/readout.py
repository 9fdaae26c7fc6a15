"""How `brief TASK` is shown."""

from collections.abc import Iterator
from datetime import UTC, datetime

from openharness.cli.family_shown import with_family
from openharness.cli.report import Report
from openharness.cli.task_claim import claim_data, surface_text
from openharness.cli.task_package import task_data
from openharness.cli.terminal import within_bytes
from openharness.model.checks import UNKNOWN
from openharness.model.findings import as_warning
from openharness.model.layout import Location
from openharness.tasks.workspace import Workspace
from openharness.team.claims import holder
from openharness.team.readout import TaskReadout, task_readout

NOTES_SHOWN = {"fact": 20, "tried": 10, "done": 5, "release": 1}


def task_brief(workspace: Workspace, location: Location) -> Report:
    readout = task_readout(workspace, location)
    data = {
        "task_package": task_data(workspace, readout.standing),
        "source": readout.source._asdict(),
        "claims": [claim_data(claim) for claim in readout.claims],
        "requirements": [each._asdict() for each in readout.results],
        "notes": readout.notes.all,
        "facts": readout.notes.of("fact"),
        "state_revision": readout.notes.revision,
        "triggers": [{"trigger": each.text, "due": each.is_due} for each in readout.triggers],
        "conflicts": readout.conflicts,
    }
    next_action = readout.next_action or f"{UNKNOWN}; settle the conflict with `set` or `note`"
    findings = list(map(as_warning, readout.findings))
    report = Report(list(_task_lines(readout)), data, findings, None if next_action == "none" else next_action)
    return with_family(workspace, workspace.catalog.load(location), report)


def _task_lines(readout: TaskReadout) -> Iterator[str]:
    result, source, notes = readout.standing, readout.source, readout.notes
    task, fields = result.task, result.task.fields
    yield f"{task.title} ({task.id}): {task.label}, evidence {result.evidence}"
    yield from [f"Summary: {' '.join(task.summary.split())}"] if task.summary not in ("", task.title) else []
    yield (
        f"Source: {result.location.folder} on {source.branch or 'a detached HEAD'} at {(source.commit or UNKNOWN)[:10]}"
        f"{'' if source.is_committed else ', with uncommitted edits'}; last event or note {_age(source.changed_at)}"
    )
    worker = fields.get("primary_worker") or next((claim.worker for claim in readout.claims if claim.is_live), UNKNOWN)
    people = [f"owner {task.owner or UNKNOWN}", f"worker {worker}"]
    yield "Who: " + "; ".join(
        [*people, *(f"{key} {fields[key]}" for key in ("line", "priority", "attention") if key in fields)]
    )
    for claim in readout.claims:
        seen = f", as last fetched from {claim.remote}" if claim.remote else ""
        yield f"Claim: {holder(claim)}{seen}; paths: {surface_text(claim)}"
    yield from [] if readout.claims else ["Claim: none is known to this clone"]
    yield from (f"{each.id} [{each.result}] {' '.join(each.text.split())}" for each in readout.results)
    yield from [] if readout.results else [f"Requirements: {UNKNOWN}"]
    yield from (f"Depends on: {name} ({state})" for name, state in readout.dependencies)
    yield from (f"Trigger: {each}" for each in readout.triggers)
    yield from [f"A human must decide: {fields['decision_gate']}"] if "decision_gate" in fields else []
    yield from [f"Artifacts: {', '.join(fields['artifacts'])}"] if "artifacts" in fields else []
    yield from [f"State revision: {notes.revision}"] if notes.of("fact") else []
    disputed = [fact for facts in notes.rivals() for fact in facts]
    for kind, most in NOTES_SHOWN.items():
        standing = notes.of(kind)
        for note in standing[-most:]:
            label = f"Fact {note['id']}{f' [{UNKNOWN}]' * (note in disputed)}" if kind == "fact" else kind.capitalize()
            yield f"{label} ({note['by']}, {_age(note['at'])}): {within_bytes(note['text'], 600)}"
        yield from (
            [f"… and {len(standing) - most} earlier `{kind}` notes; see --json"] if len(standing) > most > 1 else []
        )
    yield from (f"In conflict, so {UNKNOWN}: {text}" for text in readout.conflicts)


def _age(stamp: str | None) -> str:
    try:
        minutes = int((datetime.now(UTC) - datetime.fromisoformat(stamp or "")).total_seconds() // 60)
    except ValueError, TypeError:
        return f"at an {UNKNOWN} time"
    count, unit = (
        (minutes // 1440, "d") if minutes >= 1440 else (minutes // 60, "h") if minutes >= 60 else (minutes, "min")
    )
    return f"{max(0, count)} {unit} ago"
