"""How `brief TASK` and `brief --line` are shown."""

from collections.abc import Iterator
from datetime import UTC, datetime

from openharness.cli.report import Report
from openharness.cli.task_claim import claim_data, surface_text
from openharness.cli.task_package import task_data
from openharness.cli.terminal import byte_length, within_bytes
from openharness.model.checks import UNKNOWN
from openharness.model.findings import as_warning
from openharness.model.layout import Location
from openharness.repo.catalog import Summary
from openharness.tasks.workspace import Workspace
from openharness.team.claims import holder
from openharness.team.readout import LineReadout, TaskReadout, line_readout, task_readout
from openharness.team.roster import Trigger

LINE_BYTES = 2000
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
    return Report(list(_task_lines(readout)), data, findings, None if next_action == "none" else next_action)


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
    yield from (f"Trigger: {_trigger(each)}" for each in readout.triggers)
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
    except (ValueError, TypeError):
        return f"at an {UNKNOWN} time"
    count, unit = (
        (minutes // 1440, "d") if minutes >= 1440 else (minutes // 60, "h") if minutes >= 60 else (minutes, "min")
    )
    return f"{max(0, count)} {unit} ago"


def _trigger(trigger: Trigger) -> str:
    return f"{trigger.text} ({UNKNOWN if trigger.is_due is None else 'due' if trigger.is_due else 'not yet'})"


def line_brief(workspace: Workspace, key: str) -> Report:
    line = line_readout(workspace, key)

    def entry(task: Summary) -> dict[str, object]:
        return {"id": task.id, "name": task.name, "title": task.title, "status": task.label, **task.fields}

    data = line._asdict() | {
        "tasks": {attention: [entry(task) for task in tasks] for attention, tasks in line.tasks.items()},
        "due": [{"name": task.name, "trigger": each.text, "due": each.is_due} for task, each in line.due],
    }
    return Report(_line_lines(line), {"line": data})


def _line_lines(line: LineReadout) -> list[str]:
    head = [
        within_bytes(f"Line {line.key}, owner {line.owner or UNKNOWN}", 120),
        within_bytes(f"Boundary: {' '.join((line.boundary or UNKNOWN).split())}", 200),
        within_bytes(f"Goals: {' '.join('; '.join(line.goals).split()) or UNKNOWN}", 400),
    ]
    groups = {"Due": [f"{task.name}: {_trigger(each)}" for task, each in line.due], "To accept": line.to_accept}
    groups |= {name.capitalize(): list(map(_one_line, tasks)) for name, tasks in line.tasks.items() if name != "parked"}
    shown: dict[str, list[str]] = {name: [] for name in groups}
    room = LINE_BYTES - sum(byte_length(text) + 1 for text in head) - 40 * (len(groups) + 1)
    # A line from each group in turn, so that a long one does not crowd the others out.
    for at in range(max(map(len, groups.values()))):
        for name, text in ((name, within_bytes(f"- {texts[at]}", 150)) for name, texts in groups.items() if texts[at:]):
            shown[name] += [text] if (room := room - byte_length(text) - 1) >= 0 else []
        if room < 0:
            break
    for name, texts in groups.items():
        some = f"{len(shown[name])} of " * (len(shown[name]) < len(texts))
        head += [f"{name} ({some}{len(texts)}):", *shown[name]] if texts else []
    return [*head, f"Parked: {len(line.tasks['parked'])}"] if line.tasks["parked"] else head


def _one_line(task: Summary) -> str:
    fields = task.fields
    what = (
        f"decide: {fields['decision_gate']}" if "decision_gate" in fields else fields.get("next_action") or task.title
    )
    return f"{task.name} ({', '.join([task.label, *filter(None, [fields.get('primary_worker')])])}): {what}"
