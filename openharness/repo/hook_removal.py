"""Takes the gate out of git's hooks and out of the hook managers' configs, and puts back what it had moved aside."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from openharness.model.findings import Finding, Refusal, finding
from openharness.model.text import encode_like
from openharness.repo.files import local_folder, require_no_link, write_file
from openharness.repo.git import Git
from openharness.repo.hook_managers import (
    LEFTHOOK_FILES,
    PREK_FILES,
    Edits,
    edited,
    lefthook_script,
    read_config,
    settings_of,
)
from openharness.repo.hook_state import set_declined
from openharness.repo.hooks import ALL_HOOKS, COMMITTED, KEPT_SUFFIX, calls_us, is_gate, shown


class Undone(NamedTuple):
    removed: list[str]
    edited: list[str]
    findings: list[Finding]


def remove_hooks(git: Git, undone: Undone) -> None:
    """What belongs to this clone, which all its roots and worktrees share."""
    for hook in (Path(git.own_path("hooks"), name) for name in ALL_HOOKS):
        # Where a manager took the gate's place, it kept the gate under one of these names.
        for moved in filter(is_gate, (hook.with_suffix(".old"), hook.with_suffix(".legacy"))):
            moved.unlink()
            undone.removed.append(shown(git, moved))
        if is_gate(hook) and os.path.lexists(kept := hook.with_name(hook.name + KEPT_SUFFIX)):
            kept.replace(hook)
            undone.edited.append(shown(git, hook))
        elif is_gate(hook):
            hook.unlink()
            undone.removed.append(shown(git, hook))
        elif calls_us(hook):
            undone.findings.append(finding("hook-by-hand", shown(git, hook)))
    set_declined(git, False)
    git.run("config", "--local", "--unset", "openharness.python", allowed=(0, 4, 5, 255))


def remove_manager_entries(git: Git, root: str, undone: Undone, own_root: str) -> None:
    """The script in `root` goes last, since it is the sign that there is something to remove."""
    top, folder = Path(git.top), root + COMMITTED
    if not is_gate(top / folder / "pre-commit"):
        return
    edits = _without_our_entries(top, ALL_HOOKS, folder) | {
        f"{folder}/.gitattributes": b"",
        f"{folder}/pre-commit": b"",
    }
    for path in edits:
        require_no_link(git.top, path)
    for path, content in edits.items():
        if content.strip():
            write_file(str(top / path), content, local_folder(git.top, own_root))
            undone.edited.append(path)
        elif (top / path).exists():
            (top / path).unlink()
            undone.removed.append(path)
            with suppress(OSError):
                os.removedirs((top / path).parent)


def _without_our_entries(top: Path, names: tuple[str, ...], folder: str) -> Edits:
    """Undoes every manager's edits that run the script in `folder`. A file that held nothing else becomes empty."""
    edits: Edits = {}
    ours = re.compile(rf"sh '?{re.escape(folder)}/pre-commit'?(?: again)?(?: \|\| exit 1)?")
    for path in (f".husky/{name}" for name in names):
        content, text = read_config(top, path)
        if (kept := [line for line in text.split("\n") if not ours.fullmatch(line)]) != text.split("\n"):
            edits[path] = encode_like("\n".join(kept), content)

    def drop_repository(data: Any) -> None:
        for at, repository in reversed(list(enumerate(data["repos"]))):
            hooks = repository.get("hooks", [])
            for hook in [hook for hook in hooks if ours.fullmatch(str(hook.get("entry")))]:
                hooks.remove(hook)
                if not hooks:
                    del data["repos"][at]

    for path in PREK_FILES:
        content, text = read_config(top, path)
        if ours.search(text):
            edits[path] = edited(content, text, path, drop_repository)
    for path in LEFTHOOK_FILES:
        edits |= _without_lefthook_scripts(top, path, names, ours)
    return edits


def _without_lefthook_scripts(top: Path, path: str, names: tuple[str, ...], ours: re.Pattern[str]) -> Edits:
    content, text = read_config(top, path)
    if not text:
        return {}
    try:
        settings = settings_of(text, path)
        scripts = {name: lefthook_script(top, path, settings, name) for name in names}
    except Refusal:
        if "openharness.sh" in text:
            raise
        return {}
    scripts = {name: script for name, script in scripts.items() if ours.search(read_config(top, script)[1])}
    entered = [name for name in scripts if "openharness.sh" in str(settings.get(name))]

    def drop(data: Any) -> None:
        for name in entered:
            data[name]["scripts"].pop("openharness.sh", None)
            for parent, key in ((data[name], "scripts"), (data, name)):
                if not parent[key]:
                    del parent[key]

    # A script may have outlived its entry, if an earlier run was interrupted.
    return ({path: edited(content, text, path, drop)} if entered else {}) | dict.fromkeys(scripts.values(), b"")
