"""Undoes `init`: the git hooks, an unedited config, the local folder, and the shelves if they are empty."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from openharness.model.findings import Refusal, finding
from openharness.model.layout import CONFIG, LOCAL
from openharness.model.text import decode
from openharness.repo.files import local_folder, require_no_link, write_file
from openharness.repo.git import split_paths
from openharness.repo.hook_removal import Undone, remove_hooks, remove_manager_entries
from openharness.repo.hooks import COMMITTED
from openharness.tasks.folder import remove_empty_shelves
from openharness.tasks.formatters import remove_ignore_lines
from openharness.tasks.init import SHARED_FILES, config_text
from openharness.tasks.workspace import Workspace

_SCRIPT = f"{COMMITTED}/pre-commit"
_RESCUED = ("replaced", "set-aside")  # What `verify`, and the replays of 0.1, moved out of their way.


def deinit(workspace: Workspace) -> Undone:
    top, root, undone = Path(workspace.top), workspace.root, Undone([], [], [])
    require_no_link(workspace.top, root + LOCAL)
    layout = workspace.catalog.layout  # Finishes an interrupted command, whose files wait in the local folder.
    if other := _other_root(workspace):
        undone.findings.append(finding("hook-shared", other))
    else:
        remove_hooks(workspace.git, undone)
    # A manager has one entry for the whole working tree, which runs the script of the first root to be set up.
    if not other or os.path.isabs(other):
        for script in dict.fromkeys([f"{root}{_SCRIPT}", *_everywhere(workspace, _SCRIPT)]):
            remove_manager_entries(workspace.git, script.removesuffix(_SCRIPT), undone, root)
    if is_unedited := _is_unedited(workspace):
        ignore_file = top / root / ".harness/.gitignore"
        if ignore_file.is_file() and SHARED_FILES in (content := ignore_file.read_bytes()):
            write_file(str(ignore_file), content.replace(SHARED_FILES, b""), local_folder(workspace.top, root))
            undone.edited.append(f"{root}.harness/.gitignore")
    elif workspace.place.is_initialised:
        undone.findings.append(finding("wiring-kept", root + CONFIG, part="the policy"))
    if (top / root / LOCAL).is_dir():
        _remove_local(top, root + LOCAL, undone)
    if is_unedited:  # Last, so that a second run after a crash finds this root and not the one around it.
        (top / root / CONFIG).unlink()
        undone.removed.append(root + CONFIG)
    remove_empty_shelves(workspace, layout)
    if is_unedited and not other and not any((top / shelf).exists() for shelf in layout.shelves):
        remove_ignore_lines(workspace, undone)
    with suppress(OSError):
        (top / root / CONFIG).parent.rmdir()
    return undone


def _remove_local(top: Path, local: str, undone: Undone) -> None:
    if not (kept := [name for name in _RESCUED if any(each.is_file() for each in (top / local / name).rglob("*"))]):
        shutil.rmtree(top / local)
        undone.removed.append(local)
        return
    undone.findings.extend(finding("rescued-kept", f"{local}/{name}") for name in kept)
    for entry in sorted(entry for entry in (top / local).iterdir() if entry.name not in (*kept, ".gitignore")):
        shutil.rmtree(entry) if entry.is_dir() and not entry.is_symlink() else entry.unlink()
        undone.removed.append(f"{local}/{entry.name}")


def _everywhere(workspace: Workspace, name: str) -> list[str]:
    options = ("-z", "--cached", "--others", "--exclude-standard")
    return split_paths(workspace.git.run("ls-files", *options, "--", f":(glob)**/{name}"))


def _other_root(workspace: Workspace) -> str | None:
    """Another root of this working tree, or else the absolute path of one in another worktree."""
    git, own = workspace.git, workspace.root + CONFIG
    configs = [path for path in _everywhere(workspace, CONFIG) if path != own]
    for line in split_paths(git.run("worktree", "list", "--porcelain", "-z")):
        if line.startswith("worktree ") and os.path.realpath(folder := line.partition(" ")[2]) != workspace.top:
            configs.append(f"{folder}/{own}")
    return next((path for path in configs if Path(workspace.top, path).is_file()), None)


def _is_unedited(workspace: Workspace) -> bool:
    with suppress(Refusal, FileNotFoundError):
        policy = workspace.policy
        text = decode(Path(workspace.absolute(workspace.root + CONFIG)).read_bytes(), CONFIG)
        chores = re.search(r"(?m)^# chores: (.+)", text)
        return text == config_text(policy.language, policy.data, chores[1] if chores else None)
    return False
