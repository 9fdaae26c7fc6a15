"""Keeps a project's formatters and Markdown linter away from the packages.

No one layout passes all of them under every setting, and some of their fixes would change sealed words.
"""

from pathlib import Path

from openharness.model.formatter_settings import MARKDOWNLINT, SETTINGS
from openharness.model.layout import Layout
from openharness.repo.files import local_folder, require_no_link, write_file
from openharness.tasks.private_files import add_rules
from openharness.tasks.workspace import Workspace

_IGNORE_FILE = ".markdownlintignore"


def write_formatter_settings(workspace: Workspace) -> list[str]:
    """Returns the files that were written. One that is there already is the project's."""
    uses_markdownlint = _uses_markdownlint(workspace)
    local = local_folder(workspace.top, workspace.root)
    written = []
    for shelf in workspace.layout.shelves:
        for name, text in (SETTINGS | (MARKDOWNLINT if uses_markdownlint else {})).items():
            if not (file := Path(workspace.top, shelf, name)).exists(follow_symlinks=False):
                write_file(str(file), text.encode(), local)
                written.append(f"{shelf}/{name}")
    if uses_markdownlint:
        # Its older command reads no settings from a file's own folder.
        require_no_link(workspace.top, _IGNORE_FILE)
        if add_rules(Path(workspace.top, _IGNORE_FILE), "# OpenHarness", ("task-packages/",), local):
            written.append(_IGNORE_FILE)
    return written


def _uses_markdownlint(workspace: Workspace) -> bool:
    top = Path(workspace.top)
    if any(top.glob(".markdownlint*")):
        return True
    settings = (top / name for name in ("package.json", ".pre-commit-config.yaml", "Makefile", "lefthook.yml"))
    files = [*settings, *top.glob(".github/workflows/*")]
    return any(b"markdownlint" in file.read_bytes() for file in files if file.is_file())


def is_formatter_settings(file: Path) -> bool:
    """Whether a file is one of them, as it was written."""
    text = (SETTINGS | MARKDOWNLINT).get(file.name)
    return text is not None and file.is_file() and file.read_bytes().replace(b"\r", b"") == text.encode()


def remove_formatter_settings(workspace: Workspace, layout: Layout) -> None:
    """They stay while there are packages beside them."""
    for shelf in layout.shelves:
        entries = list(Path(workspace.top, shelf).glob("*"))
        for file in entries if all(map(is_formatter_settings, entries)) else ():
            file.unlink()
