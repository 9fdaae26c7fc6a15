"""Chooses the Python that runs a script."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from openharness.model.findings import refusal
from openharness.model.layout import enclosing_roots
from openharness.repo.root import Place

_FOLDERS = (".venv", "venv", ".env", "env")
_PROGRAMS = ("bin/python", "Scripts/python.exe", "python.exe")  # The last is conda's, on Windows.


class Interpreter(NamedTuple):
    command: list[str]
    variables: Mapping[str, str] = {}


def own_interpreter() -> Interpreter:
    return Interpreter([sys.executable])


def pack_interpreter(place: Place, environment: Mapping[str, str]) -> Interpreter:
    """Our own, which has a pack's libraries. A project's `csv.py` must not stand in for one of them."""
    # `-E` keeps the project off the path, unless the user's own PYTHONPATH may be how OpenHarness is found.
    flags = ["-P", "-u", "-X", "utf8", *([] if environment.get("PYTHONPATH") else ["-E"])]
    return Interpreter([*own_interpreter().command, *flags], {"RWP_START_DIR": place.start or place.top})


def project_interpreter(place: Place, environment: Mapping[str, str]) -> Interpreter:
    """The nearest environment that the project has; failing that the active one, and then our own."""
    return next(_candidates(place, environment), None) or own_interpreter()


def _candidates(place: Place, environment: Mapping[str, str]) -> Iterator[Interpreter]:
    for root in enclosing_roots(place.root):
        folder = Path(place.top, root)
        for name in _FOLDERS:
            if (folder / name / "pyvenv.cfg").is_file() or (folder / name / "conda-meta").is_dir():
                if not (activated := _activated(folder / name, environment)):
                    raise refusal("environment-broken", root + name)
                yield activated
        if (folder / "uv.lock").is_file() and (uv := shutil.which("uv")):
            # Without `--frozen` uv may rewrite its lock file, and a check that changes a file does not pass.
            yield Interpreter([uv, "run", "--quiet", "--frozen", "python"])
        if (folder / "poetry.lock").is_file() and (poetry := shutil.which("poetry")):
            yield Interpreter([poetry, "run", "python"])
    for variable in ("VIRTUAL_ENV", "CONDA_PREFIX"):
        if environment.get(variable) and (activated := _activated(Path(environment[variable]), environment)):
            yield activated


def _activated(folder: Path, environment: Mapping[str, str]) -> Interpreter | None:
    """So that `python` and the environment's other programs are the same for what the script starts."""
    if not (python := next((folder / name for name in _PROGRAMS if (folder / name).is_file()), None)):
        return None
    variables = {"PATH": os.pathsep.join([str(python.parent), environment.get("PATH", os.defpath)])}
    return Interpreter(
        [str(python)], variables | ({"VIRTUAL_ENV": str(folder)} if (folder / "pyvenv.cfg").exists() else {})
    )
