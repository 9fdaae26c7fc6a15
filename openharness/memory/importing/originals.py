"""Names for the byte-exact copies of a record's files, which every platform can check out."""

import re
import unicodedata
from collections.abc import Iterable

from openharness.memory.importing.record import digest_of
from openharness.model.names import comparable

FOLDER = "source/"
MAX_PATH = 64  # With the shelf and the package's name, this leaves 100 of Windows' 260 characters for the clone.
_FORBIDDEN = re.compile(r'[<>:"\\|?*\x00-\x1f]|[. ]$')
# Reserved by Windows; or read by us, and by agents, as something that a copy must not be.
_RESERVED = re.compile(
    r"(?i)(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)|git~1$|\.git|\.harness|task-packages$|task-info\.yaml$"
    r"|(?:agents|claude)\.md$"
)


def kept_names(names: Iterable[str]) -> dict[str, str]:
    """Where in the package each file is kept: under its own name wherever that is safe."""
    kept: dict[str, str] = {}
    taken: dict[str, str] = {}
    for name in names:
        parts = [_FORBIDDEN.sub("_", part) or "_" for part in unicodedata.normalize("NFC", name).split("/")]
        parts = [f"_{part}" if _RESERVED.match(part) else part for part in parts]
        # Each folder on the way, then the file: none may differ from another only in letter case.
        way = [*("/".join(parts[:depth]) + "/" for depth in range(1, len(parts))), path := "/".join(parts)]
        clashes = any(taken.get(comparable(step).rstrip("/"), step) != step for step in way)
        if clashes or comparable(path) in taken or len(path) > MAX_PATH:
            way = [path := f"{digest_of([name])[:8]}-{'-'.join(parts)[9 - MAX_PATH :]}"]
        taken |= {comparable(step).rstrip("/"): step for step in way}
        kept[name] = FOLDER + path
    return kept
