"""Writes a run's report and the receipt that says how it came about."""

import hashlib
import json
import os
import shlex
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

import simplejson

from openharness import __version__
from openharness.model.findings import refusal
from openharness.packs.job import Job
from openharness.packs.page import page
from openharness.packs.result import Result, period_json
from openharness.repo.files import local_folder, write_file

REPORT, RECEIPT, RESULT = "report.html", "receipt.json", "result.json"


def to_json(data: object) -> str:
    """Decimals are JSON numbers with all their digits."""
    return simplejson.dumps(data, default=str)


def from_json(text: str | bytes) -> Any:
    return json.loads(text, parse_float=Decimal)


def publish(job: Job, result: Result, arguments: Sequence[str]) -> tuple[dict[str, Any], str]:
    """The receipt, and the folder that holds the run's files. Nothing in them depends on the time."""
    words = [word for word in arguments if word != "--json"]
    at = words.index("--") if "--" in words else len(words)
    receipt: dict[str, Any] = {
        "format": 1,
        "workflow": job.workflow,
        "script": job.script,
        "version": __version__,
        "task": job.task and job.task.info.id,
        "sources": [source.entry() for source in job.sources.values()] + job.folder_sources,
        "period": period_json(result.period),
        "formulas": dict(result.formulas),
        "assumptions": list(result.assumptions),
        "unknowns": list(result.unknowns),
        "command": shlex.join(
            ["openharness", "rwp", "run", job.workflow, job.script, *words[:at], *job.pinned, *words[at:]]
        ),
        "cwd": os.path.relpath(job.place.start, job.place.top).replace(os.sep, "/"),
    }
    folder = _folder(job, receipt, [REPORT, RECEIPT, RESULT, *result.files])
    write_file(os.path.join(folder, REPORT), page(result, receipt).encode(errors="replace"))
    for name, write in result.files.items():
        write(os.path.join(folder, name))
    artifacts = [_artifact(job, os.path.join(folder, name)) for name in (REPORT, *result.files)]
    receipt |= {"artifact": artifacts[0], "artifacts": artifacts}
    write_file(os.path.join(folder, RECEIPT), simplejson.dumps(receipt, default=str, indent=2).encode())
    return receipt, folder


def _artifact(job: Job, location: str) -> dict[str, object]:
    with open(location, "rb") as file:
        return {"path": job.name(location), "sha256": hashlib.file_digest(file, "sha256").hexdigest()}


def _folder(job: Job, receipt: Mapping[str, object], names: Sequence[str]) -> str:
    if job.out is None:
        digest = hashlib.sha256(to_json(receipt).encode()).hexdigest()[:10]
        name = f"packs/{job.workflow}/{job.script.removesuffix('.py')}-{digest}"
        return os.path.normpath(local_folder(job.place.top, job.place.root, name))
    os.makedirs(folder := job.locate(job.out), exist_ok=True)
    ours = _earlier_files(folder, receipt)
    for name in names:
        if os.path.lexists(location := os.path.join(folder, name)) and (name not in ours or location in job.sources):
            raise refusal("pack-out-taken", job.name(location))
    return folder


def _earlier_files(folder: str, receipt: Mapping[str, object]) -> set[str]:
    """What an earlier run of this script wrote there, and nobody has edited since."""
    try:
        with open(os.path.join(folder, RECEIPT), encoding="utf-8") as file:
            earlier = from_json(file.read())
        if any(earlier[key] != receipt[key] for key in ("workflow", "script")):
            return set()
        digests = {os.path.basename(each["path"]): each["sha256"] for each in earlier["artifacts"]}
    except (OSError, ValueError, LookupError, TypeError):
        return set()
    names = {RECEIPT, RESULT}
    for name in digests.keys() & set(os.listdir(folder)):
        with open(os.path.join(folder, name), "rb") as content:
            names |= {name} if hashlib.file_digest(content, "sha256").hexdigest() == digests[name] else set()
    return names
