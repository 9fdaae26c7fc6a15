"""The receipt that says how a run's files came about, and the writing of both."""

import hashlib
import json
import os
import shlex
import shutil
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import count
from pathlib import Path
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
    receipt = _receipt(job, result, arguments)
    folder, earlier = _folder(job, receipt, [REPORT, RECEIPT, RESULT, *result.files])
    Path(job.scratch, REPORT).write_bytes(page(result, receipt).encode(errors="replace"))
    for name, write in result.files.items():
        write(Path(job.scratch, name))
    digests = {name: _sha256(os.path.join(job.scratch, name)) for name in (REPORT, *result.files)}
    artifacts = [{"path": job.name(os.path.join(folder, name)), "sha256": each} for name, each in digests.items()]
    receipt |= {"artifact": artifacts[0], "artifacts": artifacts}
    # In this order, the receipt in the folder vouches for every file beside it, wherever the run is stopped.
    if outdated := [name for name, digest in earlier.items() if digest != digests.get(name)]:
        for name in (RESULT, *outdated):
            Path(folder, name).unlink(missing_ok=True)
    write_file(os.path.join(folder, RECEIPT), simplejson.dumps(receipt, default=str, indent=2).encode(), job.scratch)
    for name in digests:
        if earlier.get(name) != digests[name]:
            shutil.move(os.path.join(job.scratch, name), os.path.join(folder, name))
    return receipt, folder


def _receipt(job: Job, result: Result, arguments: Sequence[str]) -> dict[str, Any]:
    words = [word for word in arguments if word != "--json"]
    at = words.index("--") if "--" in words else len(words)
    return {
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


def _sha256(location: str) -> str:
    with open(location, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _folder(job: Job, receipt: Mapping[str, object], names: Collection[str]) -> tuple[str, dict[str, str]]:
    """Where nobody's work would be overwritten, and the digests of an earlier run's untouched files there."""
    stem = f"{job.script.removesuffix('.py')}-{hashlib.sha256(to_json(receipt).encode()).hexdigest()[:10]}"
    for number in count(1):
        if job.out is None:
            name = f"packs/{job.workflow}/{stem}" + f"-{number}" * (number > 1)
            folder = os.path.normpath(local_folder(job.place.top, job.place.root, name))
        else:
            os.makedirs(folder := job.locate(job.out), exist_ok=True)
        # Listed first, so that the files of a like run which starts meanwhile are not taken for someone else's.
        present = [name for name in names if os.path.lexists(os.path.join(folder, name))]
        earlier = _untouched(folder, receipt, present)
        ours = () if earlier is None else (RECEIPT, RESULT, *earlier)
        taken = [name for name in present if name not in ours or os.path.join(folder, name) in job.sources]
        if not taken:
            break
        if job.out is not None:
            raise refusal("pack-out-taken", job.name(os.path.join(folder, taken[0])))
    return folder, earlier or {}


def _untouched(folder: str, receipt: Mapping[str, object], names: Collection[str]) -> dict[str, str] | None:
    """None, unless the folder has the receipt of an earlier run of this script."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        earlier = from_json(Path(folder, RECEIPT).read_bytes())
        if all(earlier[key] == receipt[key] for key in ("workflow", "script")):
            digests = {os.path.basename(each["path"]): each["sha256"] for each in earlier["artifacts"]}
            return {
                name: digests[name] for name in digests.keys() & names if _sha256(f"{folder}/{name}") == digests[name]
            }
    return None
