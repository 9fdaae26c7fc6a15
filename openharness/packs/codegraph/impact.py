"""`impact.py`."""

import os
from collections import defaultdict
from collections.abc import Iterator

import click

from openharness.packs.codegraph.lexing import CAVEAT, LABEL, lexer_for, occurrences, words
from openharness.packs.folder import MAX_FILE, Folder
from openharness.packs.job import Job
from openharness.packs.options import script
from openharness.packs.result import Listing, Result
from openharness.tasks.footprint import measure
from openharness.tasks.freshness import has_landed

_ENTRY_FILES = ("__init__", "index", "mod", "main")


@script(tables=False, strict="a file outside the footprint names something that the task removed")
@click.argument("folder", default=".")
def command(job: Job, folder: str) -> Result:
    """List the files in FOLDER that the footprint of --task may affect.

    They are the files outside it that name a changed file's module, or something that it defines or defined at the
    task's base. This is text evidence, not a call graph.
    """
    if not job.task:
        raise click.UsageError("give --task TASK, whose footprint this starts from")
    versions = dict(_versions(job))
    origins: dict[str, set[str]] = defaultdict(set)
    names_before, names_now = set(), set()
    for path, (before, after) in versions.items():
        old, new = _defined(path, before), _defined(path, after)
        names_before |= old
        names_now |= new
        for name in old | new | {_module(path)} if lexer_for(path) else ():
            origins[name].add(path)
    changed = {os.path.normpath(f"{job.place.top}/{path}") for path in versions}
    files, affected, removed = Folder(job, folder, lambda file: bool(lexer_for(file))), [], names_before - names_now
    for file in files.texts():
        if file.location in changed or not words(file.text, origins):
            continue
        found = [each for each in occurrences(file.path, file.text, origins) if each.role != "mention"]
        # A file that defines a name itself probably means its own.
        own = {each.name for each in found if each.role == "definition"}
        removed -= {each.name for each in found if each.role == "definition" and not each.is_local}
        lines: dict[str, list[int]] = defaultdict(list)
        for each in dict.fromkeys(found):
            lines[each.name] += [each.line]
        if symbols := {name: numbers for name, numbers in lines.items() if name not in own}:
            affected.append((file.path, symbols))
    affected.sort(key=lambda pair: (removed.isdisjoint(pair[1]), -len(pair[1]), pair[0]))
    items = [
        {
            "path": path,
            "symbols": symbols,
            "removed": sorted(removed & symbols.keys()),
            "because_of": sorted({origin for name in symbols for origin in origins[name]}),
        }
        for path, symbols in affected
    ]
    broken = sum(bool(each["removed"]) for each in items)
    return Result(
        "What the footprint may affect",
        f"Text evidence. Changed files: {len(versions):,}. Files that may be affected: {len(items):,}.",
        {"evidence": LABEL, "footprint": list(versions), "affected": items},
        [
            Listing(
                "May be affected",
                ["File", "Names", "Removed"],
                [[each["path"], list(each["symbols"]), each["removed"]] for each in items],
            )
        ],
        assumptions=[CAVEAT, "Every name that a changed file defines counts, and only direct uses are followed."],
        unknowns=[f"What depends on {path}, which is not source code." for path in versions if not lexer_for(path)][:20]
        + files.unknowns,
        shortfalls=[f"files that name something removed: {broken}"] if broken else [],
    )


def _versions(job: Job) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each changed path, with its text at the task's base and now."""
    assert job.task
    with job.workspace() as workspace:
        # Once a run has landed, later work is no part of its footprint.
        receipt = job.task.receipt if has_landed(workspace, job.task) else None
        footprint = measure(workspace, job.task)
        for path in list(receipt["footprint"]) if receipt else footprint.changed:
            location, before, after = workspace.absolute(path), b"", b""
            if lexer_for(path) and isinstance(content := footprint.base.read(path), bytes):
                before = content
            if lexer_for(path) and os.path.isfile(location) and not os.path.islink(location):
                with open(location, "rb") as file:
                    after = file.read(MAX_FILE)
            yield path, (before.decode("utf-8-sig", "replace"), after.decode("utf-8-sig", "replace"))


def _defined(path: str, text: str) -> set[str]:
    found = occurrences(path, text.replace("\r\n", "\n"))
    return {
        each.name
        for each in found
        if each.role == "definition" and not each.is_local and not each.name.startswith("__")
    }


def _module(path: str) -> str:
    folder, name = os.path.split(os.path.splitext(path)[0])
    return os.path.basename(folder) if name in _ENTRY_FILES and folder else name
