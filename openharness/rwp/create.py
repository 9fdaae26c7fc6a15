"""`rwp create`: a new workflow, from the template or from the example."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from openharness.model.escaping import as_text
from openharness.model.findings import Refusal, refusal
from openharness.model.names import comparable, folder_name
from openharness.model.text import one_line
from openharness.model.workflow_layout import DESCRIPTION, LIBRARY, SCRIPTS, WORKFLOWS
from openharness.model.yaml_edit import inline
from openharness.repo.files import local_folder, require_no_link
from openharness.rwp.catalog import Workflow, list_workflows, load, sources
from openharness.rwp.installed import Source
from openharness.tasks.private_files import write_ignore_rules
from openharness.tasks.workspace import Workspace

EXAMPLE_DESCRIPTION = "Starts a server on this machine, asks it for a page, and records the answer."
_TEMPLATES = Path(__file__).with_name("templates")


def create(workspace: Workspace, typed: str, description: str, *, from_example: bool) -> tuple[Workflow, list[str]]:
    """The workflow, and the files written."""
    workspace.require_usable()
    name = _free_name(workspace, typed)
    folder, library = f"{workspace.root}{WORKFLOWS}/{name}", f"{workspace.root}{LIBRARY}/__init__.py"
    require_no_link(workspace.top, library)
    template = _TEMPLATES / ("server" if from_example else "blank")
    body = (template / f"workflow.{workspace.policy.language}.md").read_text(encoding="utf-8").replace("{name}", name)
    summary = inline(one_line(description) or EXAMPLE_DESCRIPTION)
    files = {
        f"{folder}/{SCRIPTS}/{script.name}": script.read_text(encoding="utf-8")
        for script in sorted(template.glob("*.py"))
    }
    files[f"{folder}/{DESCRIPTION}"] = (
        f"---\nname: {inline(name)}\ndescription: {summary}\n---\n\n# {as_text(name)}\n\n{body}"
    )
    written = list(files)
    if not (package := Path(workspace.top, library)).exists():
        package.parent.mkdir(parents=True, exist_ok=True)
        package.touch()
        written.append(library)
    os.makedirs(workspace.absolute(workspace.root + WORKFLOWS), exist_ok=True)
    rules = write_ignore_rules(workspace)
    # Last and whole, so that a crash leaves no half of a workflow to hold the name.
    with TemporaryDirectory(dir=local_folder(workspace.top, workspace.root)) as staging:
        for path, text in files.items():
            (file := Path(staging, path)).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode(errors="replace"))
        os.rename(Path(staging, folder), workspace.absolute(folder))
    return load(Source(workspace.top, folder)), [*sorted(written), *rules]


def _free_name(workspace: Workspace, typed: str) -> str:
    try:
        name = folder_name(typed)
    except Refusal:
        raise refusal("workflow-name-invalid", name=typed) from None
    taken = [(source.name, source) for source in sources(workspace.place)]
    taken += [(workflow.name, workflow.source) for workflow in list_workflows(workspace.place)[0]]
    for other, source in taken:
        if comparable(other) == name:
            raise refusal("workflow-exists", source.folder, name=name)
    return name
