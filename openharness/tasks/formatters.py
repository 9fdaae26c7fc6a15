"""Keeps a project's formatters and Markdown linter away from the packages.

No one layout passes all of them under every setting, and some of their fixes would change sealed words.
"""

from pathlib import Path

from openharness.model.formatter_settings import SETTINGS
from openharness.model.layout import Layout, enclosing_roots
from openharness.repo.files import local_folder, require_no_link, write_file
from openharness.tasks.private_files import add_rules
from openharness.tasks.workspace import Workspace

_IGNORE_FILE = ".markdownlintignore"
_TOOL_LISTS = (
    "package.json", "*.toml", "*.yml", "*.yaml", "*.ini", "*.cfg", "*requirements*.txt", "requirements/*", "Makefile",
    "[Jj]ustfile", "noxfile.py", "pom.xml", "build.gradle*", ".github/workflows/*", ".husky/*", ".lintstagedrc*",
)  # fmt: skip


def write_formatter_settings(workspace: Workspace) -> list[str]:
    """Returns the files that were written. One that is there already is the project's."""
    tools = [tool for tool in SETTINGS if _is_used(workspace, tool)]
    local = local_folder(workspace.top, workspace.root)
    written = []
    for shelf in workspace.layout.shelves:
        for name, text in (SETTINGS[tool] for tool in tools):
            if not (file := Path(workspace.top, shelf, name)).exists(follow_symlinks=False):
                write_file(str(file), text.encode(), local)
                written.append(f"{shelf}/{name}")
    if "markdownlint" in tools:
        # Its older command reads no settings from a file's own folder.
        require_no_link(workspace.top, _IGNORE_FILE)
        if add_rules(Path(workspace.top, _IGNORE_FILE), "# OpenHarness", ("task-packages/",), local):
            written.append(_IGNORE_FILE)
    return written


def _is_used(workspace: Workspace, tool: str) -> bool:
    """Whether the project has the tool's settings, or names it where commands and dependencies are listed."""
    folders = [Path(workspace.top, root) for root in enclosing_roots(workspace.root)]
    if any(any(folder.glob(f"*{tool}*")) for folder in folders):
        return True
    files = (file for folder in folders for pattern in _TOOL_LISTS for file in folder.glob(pattern) if file.is_file())
    return any(tool.encode() in file.read_bytes() for file in files)


def is_formatter_settings(file: Path) -> bool:
    """Whether a file is one of them, as it was written."""
    text = dict(SETTINGS.values()).get(file.name)
    return text is not None and file.is_file() and file.read_bytes().replace(b"\r", b"") == text.encode()


def remove_formatter_settings(workspace: Workspace, layout: Layout) -> None:
    """They stay while there are packages beside them."""
    for shelf in layout.shelves:
        entries = list(Path(workspace.top, shelf).glob("*"))
        for file in entries if all(map(is_formatter_settings, entries)) else ():
            file.unlink()
