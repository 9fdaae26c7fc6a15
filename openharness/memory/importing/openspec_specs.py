"""OpenSpec's current specification: a record for each capability, whose requirements are untested promises."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from openharness.memory.importing import places
from openharness.memory.importing.compose import compose
from openharness.memory.importing.openspec import CHANGES, TOOL, change_folder
from openharness.memory.importing.openspec_deltas import (
    Delta,
    Requirement,
    Requirements,
    applied,
    caught_up,
    read_delta,
    replayed,
)
from openharness.memory.importing.passages import Line, Passage, cut
from openharness.memory.importing.record import Record, digest_of
from openharness.memory.importing.source import Pending, Source
from openharness.model.promises import IMPORTED_SPECIFICATION
from openharness.model.text import one_line

_SPECS = "openspec/specs"


def find(source: Source) -> Iterator[Pending]:
    """Where there is no `specs/`, the archived changes add up to one."""
    current = _capabilities(source, _SPECS)
    changes: dict[str, list[tuple[str, str]]] = {}
    for name in source.folders(f"{CHANGES}/archive"):
        day = name[:10] if re.match(r"\d{4}-\d\d-\d\d", name) else ""
        folder = change_folder(source, f"{CHANGES}/archive/{name}")
        for capability, path in _capabilities(source, f"{folder}/specs").items():
            changes.setdefault(capability, []).append((day, path))
    for capability in sorted(changes.keys() - current.keys()) if current else ():
        source.skip(changes[capability][-1][1], f"{_SPECS}/ has no {capability}, so it gave no promise")
    for name, path in source.tree(_SPECS).items():
        if name.lower().endswith(".md") and path not in current.values() and not name.lower().endswith("readme.md"):
            source.skip(path, "it is not the spec.md of a capability")
    for capability in current or changes:
        yield partial(_read, source, capability, current.get(capability), sorted(changes.get(capability, [])))


def _capabilities(source: Source, folder: str) -> dict[str, str]:
    """Returns the path of each `spec.md` by its folder, which may be nested."""
    files = source.tree(folder).items()
    return {name.rpartition("/")[0]: path for name, path in files if name.lower().endswith("/spec.md")}


def _read(source: Source, capability: str, path: str | None, changes: list[tuple[str, str]]) -> Record | None:
    deltas = [(day, read_delta(source.outline(each))) for day, each in changes]
    requirements = _current(source, path, deltas) if path else replayed(deltas)
    if not requirements:
        if path:
            source.warn("import-no-requirement", path)
            source.skip(path, "it has no requirement")
        return None
    purpose = _purpose(source, path) if path else []
    documents = compose([*purpose, *_passages(requirements)], is_finished=True)
    originals = {"spec.md": path} if path else {}
    source_id = IMPORTED_SPECIFICATION + capability
    return Record(
        TOOL, source_id, source_id.lower(), digest_of([each.text for each in purpose]), path or changes[-1][1],
        f"spec-{capability}", capability, True, digest_of(sorted(documents.values())), originals, documents,
        updated=source.date(changes[-1][0], changes[-1][1]) if changes else "",
    )  # fmt: skip


def _current(source: Source, path: str, deltas: list[tuple[str, Delta]]) -> Requirements:
    written = applied({}, read_delta(source.outline(path)))
    requirements = caught_up(written, deltas)
    if requirements != written:
        source.warn("import-delta-applied", path)
    return requirements


def _purpose(source: Source, path: str) -> list[Passage]:
    passages = cut(source.outline(path), places.all_to(places.GOAL))
    return [each._replace(heading="") for each in passages if places.words(each.heading) == "purpose"]


def _passages(requirements: Requirements) -> list[Passage]:
    """A promise is a requirement's name and statement. Its scenarios would drown that, and go to the design."""
    items = [Line(f"- R{number}: {_promise(each)}", 0, True) for number, each in enumerate(requirements.values(), 1)]
    details = [Passage(places.DETAIL, f"Scenarios: {each.name}", each.lines) for each in requirements.values()]
    return [Passage(places.NEEDS, "", items), *details]


def _promise(requirement: Requirement) -> str:
    opening = takewhile(
        lambda line: not line.level and not line.text.lstrip().startswith(("```", "~~~")), requirement.lines
    )
    statement = one_line(" ".join(line.text for line in opening))
    return f"{requirement.name}: {statement}" if statement else requirement.name
