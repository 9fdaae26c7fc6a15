"""The command that installs the `packs` extra into the environment that is running."""

import shlex
import sys

from openharness.repo.origin import DISTRIBUTION, origin
from openharness.setup.installer import install_words, requirement


def install_command() -> str:
    """It names the source that this copy came from, so that it brings the libraries of this release."""
    wanted = requirement(source, ["packs"]) if (source := origin()) else [f"{DISTRIBUTION}[packs]"]
    words = [*(install_words() or ["uv", "pip", "install", "--python", sys.executable]), *wanted]
    return (
        " ".join(f'"{word}"' if set(word) & set(" [") else word for word in words)
        if sys.platform == "win32"
        else shlex.join(words)
    )
