"""The files that a check's command names. Once one is gone, the check is outdated rather than broken."""

import glob
import os
import posixpath
import re
import shlex
from collections.abc import Callable
from itertools import pairwise

from openharness.model.checks import Check

# The places that one word may mean. The first is where it was when the check passed.
Places = list[str]


def named_paths(check: Check, root: str, was_there: Callable[[str], bool]) -> list[Places]:
    cwd = check["cwd"]
    start = posixpath.normpath(cwd.lstrip("/") if cwd.startswith("/") else root + cwd)
    words = _words(check)
    folders = [start, *(posixpath.join(start, folder) for word, folder in pairwise(words) if word == "cd")]
    named = [[start]] if cwd.strip("./") else []
    for word in dict.fromkeys(words):
        places = [posixpath.normpath(posixpath.join(folder, name)) for name in _names(word) for folder in folders]
        places = [place for place in places if not place.startswith(("/", ".."))]
        if first := next(filter(was_there, places), None):
            named.append([first, *(place for place in places if place != first)])
    return named


def missing_paths(top: str, named: list[Places]) -> list[str]:
    return list(dict.fromkeys(places[0] for places in named if not any(_is_here(top, place) for place in places)))


def is_a_pattern(place: str) -> bool:
    return "*" in place and "**" not in place and "." in place.strip(".*")


def _is_here(top: str, place: str) -> bool:
    return os.path.lexists(f"{top}/{place}") or (is_a_pattern(place) and bool(glob.glob(place, root_dir=top)))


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
