"""The command that installs the `packs` extra into the environment that is running."""

import shlex
import sys
from importlib.util import find_spec

from openharness.repo.origin import DISTRIBUTION, origin


def install_command() -> str:
    """It names the source that this copy came from, so that it brings the libraries of this release."""
    wanted = [f"{DISTRIBUTION}[packs]"]
    if (source := origin()) and source.is_editable:
        wanted = ["--editable", f"{source.path}[packs]"]
    elif source:
        url = f"git+{source.url}{f'@{source.revision}' if source.revision else ''}" if source.commit else source.url
        wanted = [f"{wanted[0]} @ {url}"]
    pip = (
        [sys.executable, "-m", "pip", "install"]
        if find_spec("pip")
        else ["uv", "pip", "install", "--python", sys.executable]
    )
    words = [*pip, *wanted]
    return (
        " ".join(f'"{word}"' if set(word) & set(" [") else word for word in words)
        if sys.platform == "win32"
        else shlex.join(words)
    )
