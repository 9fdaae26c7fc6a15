"""How to install into the environment that is running, always from a path or URL and never from an index."""

import os
import shutil
import sys
from collections.abc import Sequence
from importlib.util import find_spec

from openharness.repo.origin import DISTRIBUTION, Origin


def install_words() -> list[str] | None:
    """The start of a command that takes requirements. None if there is no installer."""
    if find_spec("pip"):
        return [sys.executable, "-P", "-m", "pip", "install", "--disable-pip-version-check"]
    if uv := shutil.which("uv"):
        return [uv, "pip", "install", "--python", sys.executable]
    # pipx may have made the environment with a uv of its own, which is not on the PATH.
    if os.path.exists(os.path.join(sys.prefix, "pipx_metadata.json")) and (pipx := shutil.which("pipx")):
        return [pipx, "runpip", os.path.basename(sys.prefix), "install"]
    return None


def requirement(origin: Origin, extras: Sequence[str]) -> list[str]:
    brackets = f"[{','.join(extras)}]" if extras else ""
    if origin.is_editable:
        return ["--editable", f"{origin.path}{brackets}"]
    return [f"{DISTRIBUTION}{brackets} @ {location(origin)}"]


def location(origin: Origin) -> str:
    return f"git+{origin.url}{f'@{origin.revision}' if origin.revision else ''}" if origin.commit else origin.url
