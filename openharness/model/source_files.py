"""What kind of file a path names."""

import re

_PROSE = r"(?i)\.(?:md|markdown|rst|adoc)$|(?:^|/)(?:readme|license|changelog|changes|authors|notice|news)(?:\.txt)?$"
_CODE = r"\.(?:py|[cm]?[jt]sx?|go|rs|java|kt|scala|cs|rb|php|c|cc|cpp|h|hpp|swift|exs?|dart|lua|pl|sh|ps1|vue|svelte)$"


def is_code(path: str) -> bool:
    return bool(re.search(_CODE, path))


def has_syntax(path: str) -> bool:
    """Whether `syntax/` may read the file. Asking there would load the parser."""
    return bool(re.search(r"\.(?:py|[cm]?[jt]sx?|go|rs)$", path))


def is_prose(path: str) -> bool:
    return bool(re.search(_PROSE, path))
