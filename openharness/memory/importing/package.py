"""The files of an imported package.

Nothing in them depends on who imports, or when, so two branches that import one source merge without a conflict.
"""

from openharness.memory.importing.mentions import clipped
from openharness.memory.importing.originals import FOLDER, kept_names
from openharness.memory.importing.plan import Step
from openharness.memory.importing.record import Record
from openharness.memory.importing.shelved import NOTE, written_digest
from openharness.memory.importing.source import Source
from openharness.model.findings import Refusal
from openharness.model.history import Event
from openharness.model.layout import INFO
from openharness.model.text import size_limit
from openharness.model.validation import FORMAT
from openharness.model.yaml_edit import YamlEditor
from openharness.repo.files import too_large

MAX_TITLE = 200


def package_files(step: Step, source: Source) -> tuple[dict[str, bytes], YamlEditor]:
    record = step.record
    kept = kept_names(record.originals)
    files = record.documents | {kept[name]: source.read(path) for name, path in record.originals.items()}
    editor = _info(step)
    if renamed := [f"{path} was {name}" for name, path in kept.items() if path != FOLDER + name]:
        editor.append("renamed", renamed)
    facts = {"path": record.path, "key": record.key, "origin": record.origin, "created": record.created}
    note = {key: value for key, value in facts.items() if value} | {"version": record.version}
    editor.set_block(NOTE, note)
    editor.append("history", _history(step))
    editor.set_block(NOTE, note | {"written": written_digest(files | {INFO: editor.text.encode()})})
    files[INFO] = editor.text.encode()
    if len(files[INFO]) > size_limit(INFO) // 2:
        raise Refusal([too_large(source.shown(record.path))])
    return files, editor


def _info(step: Step) -> YamlEditor:
    record, earlier = step.record, step.earlier
    editor = YamlEditor("", {"data": {}, "spans": {}}, step.location.path(INFO))
    editor.set("format", str(FORMAT), plain=True)
    fields = {
        "id": step.id,
        "title": clipped(record.title, MAX_TITLE),
        "status": _state(record),
        "outcome": record.dropped and "abandoned",
        "summary": record.summary,
        "owner": record.owner,
        "created_at": record.created or record.updated,
        "updated_at": record.updated or record.created,
        "supersedes": earlier and ([earlier.id] if step.action == "superseded" else earlier.supersedes),
        "labels": list(record.labels),
        "related": list(record.related),
    }
    for key, value in fields.items():
        if value:
            editor.set(key, value)
    if record.task_type:
        editor.set_block("collaboration", {"task_type": record.task_type})
    if record.files:
        editor.append("files", list(record.files))
    return editor


def _state(record: Record) -> str:
    return "archived" if record.is_finished else "proposing"


def _history(step: Step) -> list[Event]:
    record = step.record
    if step.earlier and step.earlier.id == step.id and not record.is_finished:
        return step.earlier.history
    stamp: Event = {"at": _time(record.created or record.updated), "by": record.tool}
    history = [
        stamp | {"event": "imported", "source": record.tool, "source_id": record.source_id, "state": _state(record)}
    ]
    if record.dropped:
        stamp["at"] = _time(record.updated or record.created)
        history.append(stamp | {"event": "abandoned", "outcome": "abandoned", "reason": record.dropped})
    return history


def _time(day: str) -> str:
    return day and f"{day}T00:00:00Z"
