"""Keeps `.env` files and workflow logs out of git, and workflows themselves in it."""

import os
from contextlib import suppress
from pathlib import Path

from openharness.model.findings import Finding, finding
from openharness.model.text import encode_like
from openharness.model.workflow_layout import ENV_FILES, LOGS, RWP, WORKFLOWS
from openharness.repo.files import local_folder, require_no_link, write_file
from openharness.repo.git import split_paths
from openharness.tasks.workspace import Workspace

_PRIVATE = (*ENV_FILES, f"{LOGS}/", f"{RWP}/**/__pycache__/")
_PRIVATE_TITLE = "# OpenHarness: settings and logs of runtime workflows"
# Only descriptions and code: a wider rule would override the project's own rules for keys and data.
_SHARED = (
    "!/rwp/", "!/rwp/workflows/", "!/rwp/workflows/*/", "!/rwp/workflows/*/workflow.md",
    "!/rwp/workflows/*/scripts/", "!/rwp/workflows/*/scripts/*.py",
    *(f"!/rwp/{library}/{inside}" for library in ("rwplib", "libs") for inside in ("", "**/", "**/*.py")),
)  # fmt: skip


def write_ignore_rules(workspace: Workspace) -> list[str]:
    """For `init` and `rwp create`. A root with workflows gets rules to commit; returns the files written."""
    exclude_private_files(workspace)
    path = f"{workspace.root}.harness/.gitignore"
    file = Path(workspace.top, path)
    if not os.path.isdir(workspace.absolute(workspace.root + WORKFLOWS)):
        return []
    require_no_link(workspace.top, path)
    local = local_folder(workspace.top, workspace.root)
    if "*" in _lines(file):  # As the original tool writes it, which hides the workflows too.
        is_changed = add_rules(file, "# Workflows, shared with the team:", _SHARED, local)
    else:
        is_changed = add_rules(file, _PRIVATE_TITLE, tuple(rule.removeprefix(".harness") for rule in _PRIVATE), local)
    return [path] if is_changed else []


def exclude_private_files(workspace: Workspace) -> None:
    """Ignores them in this clone, under every root. No file changes that a footprint could hold."""
    # A sandbox may keep `.git` read-only; `exposed_env_files` then tells what is left in the open.
    with suppress(OSError):
        (file := Path(workspace.git.own_path("info/exclude")).resolve()).parent.mkdir(exist_ok=True)
        if add_rules(file, _PRIVATE_TITLE, tuple(f"**/{rule}" for rule in _PRIVATE)):
            workspace.look_again()


def exclude_any_in_sight(workspace: Workspace) -> None:
    """For `verify`, which leaves `.git` alone unless git would otherwise pick up a private file."""
    paths = (f"/{path}/" for path in workspace.worktree.untracked if ".harness/" in path)
    if any(f"/{private}/" in path for path in paths for private in (*ENV_FILES, LOGS)):
        exclude_private_files(workspace)


def exposed_env_files(workspace: Workspace) -> list[Finding]:
    """The `.env` files that the next `git add -A && git commit` would hold."""
    paths = [path for name in ENV_FILES if os.path.lexists(workspace.absolute(path := workspace.root + name))]
    listing = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--")
    exposed = split_paths(workspace.git.run(*listing, *(f":(literal){path}" for path in paths))) if paths else []
    return [finding("env-not-ignored", path) for path in exposed]


def _lines(file: Path) -> list[str]:
    text = file.read_text(encoding="utf-8-sig", errors="replace") if file.is_file() else ""
    return [line.rstrip() for line in text.splitlines()]


def add_rules(file: Path, title: str, rules: tuple[str, ...], staging: str = "") -> bool:
    present = _lines(file)
    if not (missing := [rule for rule in rules if rule not in present]):
        return False
    earlier = file.read_bytes() if present else b""
    added = "\n" * bool(earlier) + "".join(f"{line}\n" for line in (title, *missing))
    write_file(str(file), earlier + encode_like(added, b"\r\n" if b"\r\n" in earlier else None), staging)
    return True
