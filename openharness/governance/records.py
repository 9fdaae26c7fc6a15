"""The small JSON files that these controls keep in `.harness/local/`."""

import json
import os
import time

from openharness.repo.files import write_file
from openharness.tasks.workspace import Workspace


def new_id() -> str:
    return time.strftime("%Y%m%d-%H%M%S-", time.gmtime()) + os.urandom(4).hex()


def write_json(location: str, value: object) -> bytes:
    write_file(location, content := json.dumps(value, indent=1).encode() + b"\n")
    return content


def is_tracked(workspace: Workspace, location: str) -> bool:
    """A permission that came with a clone was not given here."""
    path = os.path.relpath(location, workspace.top).replace(os.sep, "/")
    return workspace.place.in_git and bool(workspace.git.run("ls-files", "--", f":(literal,icase){path}"))
