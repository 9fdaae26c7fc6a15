"""`rwp run`: from what was typed to a script that is ready to start."""

import os
from collections.abc import Sequence

from openharness.evidence.env_files import read_env_files
from openharness.model.findings import Finding, as_warning
from openharness.rwp.catalog import Workflow
from openharness.rwp.interpreter import pack_interpreter, project_interpreter
from openharness.rwp.script import Launch
from openharness.tasks.private_files import exclude_private_files, exposed_env_files
from openharness.tasks.workspace import Workspace


def prepare(
    workspace: Workspace, workflow: Workflow, script: str, arguments: Sequence[str]
) -> tuple[Launch, list[Finding]]:
    path, warnings = workflow.script(script), []
    if workspace.place.in_git:
        exclude_private_files(workspace)
        warnings = [as_warning(item) for item in exposed_env_files(workspace)]
    settings = read_env_files(workspace.top, workspace.root, os.environ)
    # What is already set wins, so that CI and a check's `env` can override a file.
    environment = {_as_bytes(name): _as_bytes(value) for name, value in settings} | dict(os.environ)
    interpreter = (pack_interpreter if workflow.source.pack else project_interpreter)(workspace.place, environment)
    return Launch(workflow.name, path, arguments, interpreter, environment), warnings


def _as_bytes(text: str) -> str:
    """The file's own bytes, as a shell would pass them on, also where the locale cannot spell them."""
    return os.fsdecode(text.encode(errors="surrogateescape"))
