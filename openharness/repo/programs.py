"""Finds a program to start."""

import os
import sys


def on_path(name: str) -> str | None:
    """Never from the present folder, where Windows and its `shutil.which` look first: reading must not execute."""
    file = f"{name}.exe" if sys.platform == "win32" else name
    places = (os.path.join(folder, file) for folder in os.get_exec_path() if os.path.isabs(folder))
    return next((place for place in places if os.path.isfile(place) and os.access(place, os.X_OK)), None)
