"""Tells a check whose files are gone from one that a change has broken."""

import glob
import os
import posixpath
import re
import shlex
from fnmatch import fnmatchcase
from itertools import pairwise

from openharness.memory.lineage import has_existed
from openharness.model.checks import Check
from openharness.model.findings import Refusal
from openharness.model.receipt import Receipt
from openharness.tasks.workspace import Workspace


def missing_files(workspace: Workspace, check: Check, receipt: Receipt) -> list[str]:
    """The paths that a check names, which were there when it passed and are not now."""
    cwd = check["cwd"]
    start = posixpath.normpath(cwd.lstrip("/") if cwd.startswith("/") else workspace.root + cwd)
    if not os.path.isdir(workspace.absolute(start)):
        return [start]
    words = _words(check)
    folders = [start, *(posixpath.join(start, folder) for word, folder in pairwise(words) if word == "cd")]
    missing = []
    for word in dict.fromkeys(words):
        places = [posixpath.normpath(posixpath.join(folder, name)) for name in _names(word) for folder in folders]
        places = [place for place in places if not place.startswith(("/", ".."))]
        if not any(_is_here(workspace, place) for place in places):
            missing += [place for place in places if _was_there(workspace, receipt, place)][:1]
    return list(dict.fromkeys(missing))


def _words(check: Check) -> list[str]:
    command = check["command"].replace("\\\n", " ")
    lexer = shlex.shlex(command.replace("\\", "/") if check["shell"] == "pwsh" else command, None, True, True)
    lexer.whitespace_split = True
    try:
        words = list(lexer)
    except ValueError:  # A here-document may hold a lone quote.
        words = command.split()
    # What a command writes need not be there.
    return [word for before, word in pairwise(["", *words]) if not before.endswith(">") and 0 < len(word) < 1024]


def _names(word: str) -> list[str]:
    """`--config=a.toml` and `test_a.py::test_b` name a file, and so does `tests.test_a.Case`."""
    name = re.sub(r"^-[\w-]+=|::.*|:\d+$", "", word)
    if not name or "\n" in name or "\0" in name:
        return []
    steps = name.split(".") if re.fullmatch(r"\w+(?:\.\w+)*", name) else []
    modules = ["/".join(steps[:depth]) + ".py" for depth in range(len(steps), 0, -1) if "test" in name.lower()]
    return [name, *modules]


def _is_here(workspace: Workspace, place: str) -> bool:
    is_a_pattern = "*" in place and "**" not in place
    return os.path.lexists(workspace.absolute(place)) or (
        is_a_pattern and bool(glob.glob(place, root_dir=workspace.top))
    )


def _was_there(workspace: Workspace, receipt: Receipt, place: str) -> bool:
    footprint = receipt["footprint"]
    is_a_pattern = "*" in place and "**" not in place and "." in place.strip(".*")
    below = [
        after
        for path, (_, after) in footprint.items()
        if path == place
        or path.startswith(f"{place}/")
        or (is_a_pattern and fnmatchcase(path, place) and path.count("/") == place.count("/"))
    ]
    if below:
        return any(below)  # A task that deleted a file may well check that it is gone.
    if not (base := receipt["run"]["base"]):
        return False
    try:
        return workspace.commit(base).has(place)
    except Refusal:
        # The base was rewritten and is gone, so any commit will have to do.
        return has_existed(workspace.git, place)
