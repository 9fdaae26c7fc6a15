"""Paths as people type them, and as records hold them."""

import os
import unicodedata

from openharness.model.findings import refusal
from openharness.tasks.workspace import Workspace


def repository_path(workspace: Workspace, typed: str) -> str:
    """From where the command was given or, if only that exists, from the root. The top level is the empty path."""
    typed = typed.replace("\\", "/")
    starts = (workspace.place.start or workspace.top, workspace.absolute(workspace.root), workspace.top)
    places = [os.path.normpath(os.path.join(start, typed)) for start in starts]
    folder, name = os.path.split(next(filter(os.path.lexists, places), places[0]))
    place = os.path.join(os.path.realpath(folder), name)
    if not (place + os.sep).startswith(os.path.join(workspace.top, "")):
        raise refusal("path-outside", typed)
    return place[len(workspace.top) :].replace(os.sep, "/").strip("/")


def is_within(path: str, place: str) -> bool:
    """Whether a path is this file, or lies in this folder."""
    if not (path.isascii() and place.isascii()):
        path, place = unicodedata.normalize("NFC", path), unicodedata.normalize("NFC", place)
    return not place or path == place or path.startswith(f"{place}/")


def endings(path: str) -> list[str]:
    """Each way of naming a file in prose: by its whole path, or by its last parts."""
    parts = path.split("/")
    return ["/".join(parts[at:]) for at in range(len(parts))]
