"""The original OpenHarness: packages with `task-info.yaml`, and the earlier ones with `STATUS.yaml`."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from openharness.memory.importing import places
from openharness.memory.importing.compose import compose
from openharness.memory.importing.folders import Folder, title_from
from openharness.memory.importing.mentions import changed_files, files_named, gist
from openharness.memory.importing.passages import Line, Passage
from openharness.memory.importing.places import Router, words
from openharness.memory.importing.record import Record, text_of, texts
from openharness.memory.importing.source import Pending, Source
from openharness.memory.importing.statuses import dropped_because, means_done
from openharness.model.escaping import as_text
from openharness.model.layout import INFO, Layout
from openharness.model.states import task_type_named

TOOL = "openharness"
_HOMES = {
    "requirements": places.SCOPE,
    "overview design": places.DESIGN,
    "detailed design": places.DETAIL,
    "plan": places.DETAIL,
    "implementation plan": places.DETAIL,
}
_RESULTS = ("latest result", "验证结果")
_FILE_LISTS = ("files", "文件", "变更文件")


ACTIVE, ARCHIVE = Layout("").shelves


def find(source: Source, own_shelves: bool) -> Iterator[Pending]:
    """On our own shelves, a folder with `task-info.yaml` is a package already."""
    for shelf in (ARCHIVE, ACTIVE):
        for name in source.folders(shelf):
            files = {file.lower(): file for file in source.files(f"{shelf}/{name}")}
            if (info := files.get(INFO) or files.get("status.yaml")) and not (own_shelves and info == INFO):
                yield partial(_read, source, shelf, name, f"{shelf}/{name}/{info}")
            elif files and not info:
                source.skip(f"{shelf}/{name}", f"it has neither {INFO} nor STATUS.yaml")


def _read(source: Source, shelf: str, name: str, info: str) -> Record:
    fields = source.fields(info)
    folder = Folder(source, path := f"{shelf}/{name}")
    source_id, status = text_of(fields.get("id")) or name, text_of(fields.get("status"))
    dropped = dropped_because(text_of(fields.get("outcome"))) or dropped_because(status)
    # There, `implemented` is a gate halfway along.
    is_finished = shelf == ARCHIVE or (means_done(status) and words(status) != "implemented") or bool(dropped)
    if not status and not is_finished:
        source.warn("import-status-missing", info)
    first = sorted(
        (file for file in folder.paths if _kind(file) in _HOMES), key=lambda file: list(_HOMES).index(_kind(file))
    )
    passages = [passage for _file, passage in folder.passages(_router, tuple(first))]
    stated = [path for kind in ("code", "tests", "docs") for path in texts(_under(fields, "evidence", kind))]
    summary, owner = text_of(fields.get("summary")), text_of(fields.get("owner"))
    return Record(
        TOOL, source_id, source_id.lower(), name, path, f"{source_id} {name}" if source_id != name else name,
        text_of(fields.get("title")) or title_from(name),
        is_finished, source.digest(folder.originals), folder.originals,
        compose([*passages, *_listed_in(fields)], is_finished=is_finished), dropped,
        summary=summary if summary and not re.fullmatch("描述《.*》的目标和要求。", summary) else gist(passages),
        owner="" if owner.startswith("<") or owner == "unassigned" else owner,
        created=source.date(fields.get("created_at"), info),
        updated=source.date(fields.get("updated_at"), info),
        task_type=task_type_named(text_of(_under(fields, "collaboration", "task_type"))),
        files=changed_files([*stated, *files_named(item for item in passages if words(item.heading) in _FILE_LISTS)]),
        labels=texts(_under(fields, "scope", "areas")),
        related=texts(fields.get("depends_on")),
    )  # fmt: skip


def _under(fields: dict[str, Any], key: str, inner: str) -> object:
    return fields[key].get(inner) if isinstance(fields.get(key), dict) else None


def _kind(file: str) -> str:
    return words(file.removesuffix(".md")) if file.endswith(".md") else ""


def _router(file: str) -> Router:
    if home := _HOMES.get(_kind(file)):
        return places.by_heading(home, {"acceptance criteria": home, "验收标准": home})
    if _kind(file) in ("verification", "verification design"):
        return lambda heading, _before: places.NOTES if words(heading) in _RESULTS else places.PROOF
    return places.all_to(places.NOTES)


def _listed_in(fields: dict[str, Any]) -> Iterator[Passage]:
    """Prose that the YAML file holds and no document repeats."""
    lists = (
        (places.SCOPE, "Done criteria", fields.get("done_criteria")),
        (places.PROOF, "Required scenarios", _under(fields, "verification", "required_scenarios")),
        (places.NOTES, "Last run in the source", _under(fields, "verification", "last_run_result")),
    )
    for place, heading, value in lists:
        if items := texts(value):
            yield Passage(place, heading, [Line(f"- {as_text(item)}") for item in items])
