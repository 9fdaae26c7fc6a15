"""Every finding's severity, message and fix, a module for each area. `docs/reference/findings.md` comes from it."""

from collections.abc import Iterator
from importlib import import_module

_AREAS = (
    "core advice agents audit board fitting governed importing memory packs promises proof reviews rwp team updating"
)


def tables() -> Iterator[dict[str, tuple[str, str, str]]]:
    """Each is loaded only when it is reached."""
    return (import_module(f"{__name__}.{area}").MESSAGES for area in _AREAS.split())
