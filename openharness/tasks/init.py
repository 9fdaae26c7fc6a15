"""`init`: folders, config and git hooks. It can be run again, and keeps what is there."""

import os
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from openharness.model.branches import USUAL_NAMES
from openharness.model.findings import Finding, finding, refusal
from openharness.model.layout import CONFIG, DEFAULT_FOLDER, Layout
from openharness.model.policy import clean_folder
from openharness.model.yaml_edit import inline
from openharness.model.yaml_read import as_list
from openharness.repo.files import local_folder, write_file
from openharness.repo.hook_state import hook_state, set_declined
from openharness.repo.hooks import install_hooks
from openharness.repo.trunk import Trunk
from openharness.runners.managers.project import Project, read_project
from openharness.tasks.folder import BESIDE_THE_CONFIG, move_packages, require_usable, site_file
from openharness.tasks.formatters import write_formatter_settings
from openharness.tasks.private_files import write_ignore_rules
from openharness.tasks.workspace import Workspace

CONFIG_TEMPLATE = """\
# OpenHarness policy for this folder and everything below it.
format: 1
language: {language}
default_type: standard
{detected}
# Paths that evidence does not bind:
# ignore: [CHANGELOG.md]

# Checks added to every task:
# always:
#   - run: ruff check .
#     paths: ["*.py"]
{chores}"""
_CHORES_TEMPLATE = """
# Paths that change only with a verified task, and those that need only a passing suite:
# require_verified: ["*"]
# chores: {}
"""
_DETECTED = ("default_branch", "folder", "suite")
SHARED_FILES = (
    b"\n# Shared with the team:\n!/config.yaml\n!/templates/\n!/templates/*\n!/hooks/\n!/hooks/*\n!/installed.json\n"
)


class Initialised(NamedTuple):
    root: str
    written: list[str]
    hook_is_active: bool | None
    findings: list[Finding]
    site: str | None  # The file that showed `docs` to be a site's source.
    moved: list[str]  # The shelves that packages were moved from.
    project: Project


def config_text(language: str, detected: Mapping[str, object], chores: str | None) -> str:
    lines = "".join(f"{key}: {inline(detected[key])}\n" for key in _DETECTED if detected.get(key))
    if setup := detected.get("setup"):
        steps = "".join(f"  - {inline(step)}\n" for step in as_list(setup))
        # By the checksum, `uninstall` tells these steps from ones that someone wrote.
        lines += f"# What a replay runs first, as detected ({zlib.crc32(steps.encode()):08x}):\nsetup:\n{steps}"
    suggestion = _CHORES_TEMPLATE.format(chores) if chores else ""
    return CONFIG_TEMPLATE.format(language=language, detected=lines, chores=suggestion)


def init(
    workspace: Workspace, language: str | None, *,
    hook: bool | None = None, refresh: bool = False, folder: str | None = None,
) -> Initialised:  # fmt: skip
    """A choice of `hook` is remembered in this clone. A `refresh` updates what is installed, and adds no hook."""
    workspace.require_usable()
    root, is_new = workspace.root, not workspace.place.is_initialised
    if refresh and is_new:
        raise refusal("not-initialised", root + CONFIG)
    site = site_file(workspace) if is_new and folder is None and not workspace.place.has_shelves else None
    folder = BESIDE_THE_CONFIG if site else folder
    layout = workspace.layout if folder is None else Layout(root, clean_folder(folder, root + CONFIG))
    require_usable(workspace, layout)
    project = read_project(workspace.git, root)
    written = [_write_config(workspace, language or "en", layout, project)] if is_new else []
    moved = []
    if folder is not None:
        if layout != workspace.policy.layout:
            written.append(root + CONFIG)
        moved = move_packages(workspace, layout)
    workspace.read_config_again()
    for shelf in layout.shelves:
        os.makedirs(workspace.absolute(shelf), exist_ok=True)
    written += write_formatter_settings(workspace)
    findings = _uncover_config(workspace, written)
    for path, cause in project.unreadable.items() if is_new else ():
        findings.append(finding("manifest-unreadable", path, cause=cause, config=root + CONFIG))
    written += [path for path in write_ignore_rules(workspace) if path not in written]
    result = Initialised(workspace.absolute(root), written, None, findings, site, moved, project)
    if hook is None:
        hook = (state := hook_state(workspace.git)) == "active" or (state == "missing" and not refresh)
    else:
        set_declined(workspace.git, not hook)
    if not hook:
        return result
    installed = install_hooks(workspace.git, root)
    return result._replace(
        written=written + installed.written,
        hook_is_active=not installed.findings,
        findings=findings + installed.findings,
    )


def _write_config(workspace: Workspace, language: str, layout: Layout, project: Project) -> str:
    trunk = Trunk(workspace.git, None)
    branch = trunk.known_name or trunk.present_branch
    # Only a name that git could not tell us later is written down.
    is_unusual = not trunk.known_name and branch not in USUAL_NAMES
    detected = {
        "default_branch": branch if is_unusual else None,
        "folder": None if layout.folder == DEFAULT_FOLDER else layout.folder,
        "suite": project.suite,
        "setup": project.setup,
    }
    chores = inline(project.dependency_files) if project.dependency_files else None
    path = workspace.root + CONFIG
    local = local_folder(workspace.top, workspace.root)
    write_file(workspace.absolute(path), config_text(language, detected, chores).encode(), local)
    workspace.read_config_again()
    return path


def _uncover_config(workspace: Workspace, written: list[str]) -> list[Finding]:
    """The original tool ignores all of `.harness/`, which would hide the config."""
    config, ignore_path = workspace.root + CONFIG, f"{workspace.root}.harness/.gitignore"
    ignore_file = Path(workspace.top, ignore_path)

    def is_ignored() -> bool:
        return workspace.git.answer("check-ignore", "--", f"./{config}") is not None

    if not is_ignored():
        return []
    if ignore_file.is_file() and not ignore_file.is_symlink() and SHARED_FILES not in ignore_file.read_bytes():
        local = local_folder(workspace.top, workspace.root)
        write_file(str(ignore_file), ignore_file.read_bytes() + SHARED_FILES, local)
        written.append(ignore_path)
    return [finding("config-ignored", config)] if is_ignored() else []
