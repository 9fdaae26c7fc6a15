"""The heading under which a promise is listed."""

import re
from collections import Counter

from openharness.promises.specification import Specification
from openharness.promises.states import Tracked

FEW_FILES = 3


def area_of(specification: Specification, tracked: Tracked) -> str:
    """Returns its task's line, or else the file or folder of the code that its tests cover."""
    promise = tracked.promise
    for task in specification.lineage(promise.task):
        if task["line"]:
            return task["line"]
    names = promise.requirement["code"] or promise.task["code"]
    sources = list(promise.requirement["code"]) or promise.task["sources"]
    tests = [each.test.path for each in tracked.found if each.test.path]
    if len(sources) == 1:
        return sources[0]
    folders = Counter(path.rpartition("/")[0] for path in sources)
    if named := _named_like_a_test(sources, tests):
        # One file of a change to many folders would be too narrow a heading.
        is_wide = len(folders) > FEW_FILES and not promise.requirement["code"] and "/" in named
        return named.rpartition("/")[0] + "/" if is_wide else named
    if not sources:
        others = [path for path in promise.task["files"] if ".harness/" not in path]
        return min(tests or others or [promise.task["title"]])
    if len(sources) <= FEW_FILES:
        return max(sources, key=lambda path: len(names.get(path, ())))
    folder = folders.most_common(1)[0][0]
    return f"{folder}/" if folder else sources[0]


def _named_like_a_test(sources: list[str], tests: list[str]) -> str | None:
    """`test_board.py` is about `board.py`, or about the folder `board/`."""
    for test, _count in Counter(tests).most_common():
        if test in sources:
            return test
        words = re.findall(r"[^\W_]+", test.rpartition("/")[2].rpartition(".")[0].lower())
        words = [word for word in words if word not in ("test", "tests", "spec")]
        for length in range(len(words), 0, -1):
            if place := _place_named("".join(words[:length]), sources):
                return place
    return None


def _place_named(name: str, sources: list[str]) -> str | None:
    def is_named(part: str) -> bool:
        return re.sub(r"[\W_]", "", part.lower()).removesuffix("s") == name.removesuffix("s")

    for path in sources:
        folders = path.split("/")[:-1]
        for depth in range(len(folders), 0, -1):
            if is_named(folders[depth - 1]):
                return "/".join(folders[:depth]) + "/"
    return next((path for path in sources if is_named(path.rpartition("/")[2].rpartition(".")[0])), None)
