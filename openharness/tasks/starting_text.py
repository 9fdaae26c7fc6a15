"""The text that a new document starts from: the project's own template, or the built-in one."""

import os

from openharness.model.findings import Finding, Refusal
from openharness.model.layout import TEMPLATES
from openharness.model.text import decode
from openharness.repo.files import read_file, require_no_link
from openharness.tasks.workspace import Workspace


def own_template(workspace: Workspace, name: str) -> str | None:
    require_no_link(workspace.top, workspace.root + TEMPLATES)
    content = read_file(workspace.top, path := f"{workspace.root}{TEMPLATES}/{name}")
    if isinstance(content, Finding):
        raise Refusal([content])
    return None if content is None else decode(content, path)


def built_in_template(workspace: Workspace, name: str) -> str:
    path = os.path.join(os.path.dirname(__file__), "templates", workspace.policy.language, name)
    with open(path, encoding="utf-8") as file:
        return file.read()


def template(workspace: Workspace, name: str) -> str:
    own = own_template(workspace, name)
    return built_in_template(workspace, name) if own is None else own
