"""What a workflow's script can call.

Scripts import this in the project's own Python, so it uses only the standard library of Python 3.8.
"""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import logging

__all__ = ["artifact", "get_logger", "observe", "run_folder"]


def get_logger() -> logging.Logger:
    """The standard logger `openharness.rwp`. It has no handlers: the script decides where it writes."""
    import logging

    return logging.getLogger("openharness.rwp")


def run_folder() -> Path:
    """A folder for this run alone, which git ignores. Each file left in it is an artifact."""
    if "RWP_RUN_DIR" not in os.environ:
        raise RuntimeError("there is no run folder; start this script with `openharness rwp run`")
    return Path(os.environ["RWP_RUN_DIR"])


def observe(name: str, value: object) -> None:
    """Records one thing that the script saw, and shows it on standard error."""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    text = json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, (dict, list)) else str(value)
    # Bytes that the locale could not read are taken for UTF-8, the form in which masking knows a setting.
    name, text = (str(part).encode(errors="surrogateescape").decode(errors="replace") for part in (name, text))
    sys.stderr.write(f"{name}: {text}\n")
    _note({"observed": name, "value": text})


def artifact(path: str | os.PathLike[str]) -> None:
    """Records the digest that a file outside the run's folder has now."""
    _note(artifact_entry(path))


def artifact_entry(path: str | os.PathLike[str]) -> dict[str, object]:
    import hashlib

    digest, size = hashlib.sha256(), 0
    with open(path, "rb") as file:
        while chunk := file.read(1 << 20):
            digest.update(chunk)
            size += len(chunk)
    return {"artifact": os.path.realpath(path), "sha256": digest.hexdigest(), "bytes": size}


def append_entry(journal: str | os.PathLike[str], entry: dict[str, object]) -> None:
    # One write for each entry, so that threads and processes do not mix their lines.
    with open(journal, "ab", buffering=0) as file:
        file.write(f"{json.dumps(entry)}\n".encode())


def _note(entry: dict[str, object]) -> None:
    if journal := os.environ.get("RWP_JOURNAL"):
        append_entry(journal, entry)
