"""Keeps a project's formatters and Markdown linter away from the packages.

No one layout passes all of them under every setting, and some of their fixes would change sealed words.
"""

import re
from pathlib import Path

from openharness.model.formatter_settings import SETTINGS
from openharness.model.layout import Layout, enclosing_roots
from openharness.repo.files import local_folder, require_no_link, write_file
from openharness.repo.hook_removal import Undone
from openharness.tasks.private_files import add_rules
from openharness.tasks.workspace import Workspace

_TITLE = "# OpenHarness"
# An ignore file also holds for a command that names its settings. By file: its readers, and our lines.
_IGNORE_FILES = {
    ".prettierignore": (("prettier", "oxfmt"), ("task-packages/", ".harness/")),
    ".markdownlintignore": (("markdownlint",), ("task-packages/",)),
}
_SETTINGS_IN_EACH_SHELF = ("mdformat", "markdownlint")  # mdformat and markdownlint-cli2 read no ignore file.
_TOOL_LISTS = (
    "package.json", "*.toml", "*.yml", "*.yaml", "*.ini", "*.cfg", "*requirements*.txt", "requirements/*", "Makefile",
    "[Jj]ustfile", "noxfile.py", "pom.xml", "build.gradle*", ".github/workflows/*", ".husky/*", ".lintstagedrc*",
)  # fmt: skip


def write_formatter_settings(workspace: Workspace) -> list[str]:
    """Returns the files that were written. One that is there already is the project's."""
    tools = [tool for tool in _SETTINGS_IN_EACH_SHELF if _is_used(workspace, tool)]
    local = local_folder(workspace.top, workspace.root)
    written = []
    for shelf in workspace.layout.shelves:
        for name, text in (SETTINGS[tool] for tool in tools):
            if not (file := Path(workspace.top, shelf, name)).exists(follow_symlinks=False):
                write_file(str(file), text.encode(), local)
                written.append(f"{shelf}/{name}")
    for name, (readers, lines) in _IGNORE_FILES.items():
        for root in enclosing_roots(workspace.root):
            if any(_is_named_in(Path(workspace.top, root), tool) for tool in readers):
                require_no_link(workspace.top, root + name)
                if add_rules(Path(workspace.top, root + name), _TITLE, lines, local):
                    written.append(root + name)
    return written


def _is_used(workspace: Workspace, tool: str) -> bool:
    return any(_is_named_in(Path(workspace.top, root), tool) for root in enclosing_roots(workspace.root))


def _is_named_in(folder: Path, tool: str) -> bool:
    """Whether a folder has the tool's settings, or names it where commands and dependencies are listed."""
    files = (file for pattern in _TOOL_LISTS for file in folder.glob(pattern) if file.is_file())
    return any(folder.glob(f"*{tool}*")) or any(tool.encode() in file.read_bytes() for file in files)


def remove_ignore_lines(workspace: Workspace, undone: Undone) -> None:
    for name, (_readers, lines) in _IGNORE_FILES.items():
        file = Path(workspace.top, path := workspace.root + name)
        content = file.read_bytes() if file.is_file() and not file.is_symlink() else b""
        own_line = "|".join(map(re.escape, lines))
        rest = re.sub(rf"(?:\r?\n)?{_TITLE}\r?\n(?:(?:{own_line})\r?\n)+".encode(), b"", content)
        if rest != content and rest:
            write_file(str(file), rest)
            undone.edited.append(path)
        elif rest != content:
            file.unlink()
            undone.removed.append(path)


def is_formatter_settings(file: Path) -> bool:
    """Whether a file is one of them, as it was written."""
    text = dict(SETTINGS.values()).get(file.name)
    return text is not None and file.is_file() and file.read_bytes().replace(b"\r", b"") == text.encode()


def remove_formatter_settings(workspace: Workspace, layout: Layout) -> None:
    """They stay while there are packages beside them."""
    for shelf in layout.shelves:
        entries = list(Path(workspace.top, shelf).glob("*"))
        if all(map(is_formatter_settings, entries)):
            for file in entries:
                file.unlink()
