"""The names that teams give to branches which outlive any one piece of work."""

import re

USUAL_NAMES = ("main", "master", "trunk")
# As git's ref patterns, which find at least the names below.
LONG_LIVED_PATTERNS = ("develop", "development", "stable*", "release*", "maint*", "support*", "[0-9]*", "v[0-9]*")
_LONG_LIVED = re.compile(
    r"develop(ment)?|stable|release|maint(enance)?"
    r"|(releases?|stable|support|maint(enance)?)[/_-]v?\d+(\.(\d+|x))*"
    r"|v?\d+(\.(\d+|x))+(-stable|-maintenance)?"
)


def is_long_lived(name: str) -> bool:
    return name in USUAL_NAMES or _LONG_LIVED.fullmatch(name) is not None
