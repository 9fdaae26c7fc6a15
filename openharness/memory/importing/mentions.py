"""What a record's prose says in passing: the files that it changed, and its gist."""

import re
from collections.abc import Iterable, Sequence

from openharness.memory.importing.passages import Passage
from openharness.memory.importing.places import GOAL, PROBLEM
from openharness.model.layout import is_bookkeeping
from openharness.model.markdown import read_blocks
from openharness.model.text import one_line

MAX_FILES = 500
MAX_SUMMARY = 240
_WORD = re.compile(r"[^\s`'\"()\[\]<>,;|，。；、：（）]+")
_PATH = re.compile(r"(?:[\w.@-]+/)*[\w.-]*\w\.[A-Za-z][A-Za-z0-9]{0,7}")
# Without a folder before it, `task.id` is more likely code than a file.
_ENDINGS = re.compile(r"\.(?:md|py|[cm]?[jt]sx?|json|ya?ml|toml|rs|go|java|rb|sh|css|html|nix|lock|c|h|cpp|cs)$")
_PRODUCTS = {"node.js", "next.js", "vue.js", "fuse.js", "commander.js", "backlog.md", "response.json"}


def changed_files(paths: Iterable[str]) -> list[str]:
    """Those of a source's paths that lie in its repository and are not its records."""
    tidy = (path.replace("\\", "/").removeprefix("./") for path in paths)
    inside = (path for path in tidy if len(path) < 260 and not re.match(r"[/~]|\w+:|(.*/)?\.\./", path))
    return list(dict.fromkeys(path for path in inside if not is_bookkeeping(path)))[:MAX_FILES]


def files_named(passages: Iterable[Passage]) -> list[str]:
    found = (word for passage in passages for word in _WORD.findall(passage.text) if len(word) < 260)
    bare = (re.sub(r":\d[\d:-]*$", "", word.rstrip("*.:").removeprefix("**")) for word in found if "." in word)
    paths = (word for word in bare if _PATH.fullmatch(word) and word.lower() not in _PRODUCTS)
    files = changed_files(path for path in paths if "/" in path or _ENDINGS.search(path))
    # Prose names a file in full once, and by its last part after that.
    short = {file.split("/", at)[-1] for file in files for at in range(1, file.count("/") + 1)}
    return [file for file in files if file not in short]


def gist(passages: Sequence[Passage]) -> str:
    """The first paragraph of the problem or the goal."""
    for passage in (passage for passage in passages if passage.place in (PROBLEM, GOAL)):
        start = "\n".join("" if line.level else line.text for line in passage.lines).strip()[: MAX_SUMMARY * 3]
        for block in read_blocks(start.partition("\n\n")[0], ""):
            if block.kind in ("paragraph", "item"):
                return clipped(block.text, MAX_SUMMARY)
    return ""


def clipped(text: str, limit: int) -> str:
    text = one_line(text)
    return text if len(text) <= limit else re.sub(r" \S{0,20}$", "", text[: limit - 1]) + "…"
