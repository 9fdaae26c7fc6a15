"""How `brief --line` is shown."""

from openharness.cli.report import Report
from openharness.cli.terminal import byte_length, within_bytes
from openharness.model.checks import UNKNOWN
from openharness.repo.catalog import Summary
from openharness.tasks.workspace import Workspace
from openharness.team.lines import LineReadout, line_readout

LINE_BYTES = 2000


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
    groups = {"Due": [f"{task.name}: {each}" for task, each in line.due], "To accept": line.to_accept}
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
