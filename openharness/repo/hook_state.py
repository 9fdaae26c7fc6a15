"""Whether this clone's commits reach the gate, and whether that is by choice."""

import os
from pathlib import Path

from openharness.model.findings import Refusal
from openharness.repo import hook_managers
from openharness.repo.git import Git
from openharness.repo.hook_managers import LAST_HOOK
from openharness.repo.hooks import ALL_HOOKS, COMMITTED, HOOKS, calls_us, gate_script, is_gate, is_managed, shown

_DECLINED = "openharness.declined"


def is_declined(git: Git) -> bool:
    """Whether this clone has chosen to do without the hook."""
    return git.answer("config", "--local", _DECLINED) == "true"


def set_declined(git: Git, declined: bool) -> None:
    if declined != is_declined(git):
        change = (_DECLINED, "true") if declined else ("--unset", _DECLINED)
        git.run("config", "--local", *change, allowed=(0, 4, 5, 255))


def inactive_hooks(git: Git, names: tuple[str, ...] = HOOKS) -> list[str]:
    """The hooks from which a commit in this clone would not reach the gate."""
    top, folder = Path(git.top), Path(git.own_path("hooks"))

    def is_active(hook: Path) -> bool:
        if calls_us(hook):
            return True
        manager = hook_managers.find(top, folder, hook.name) if os.access(hook, os.X_OK) else None
        try:
            # A manager that has our entry wants no edit.
            return bool(manager and manager.runs(hook.read_bytes()) and not manager.edits(top, hook.name, ""))
        except Refusal:
            return False

    return [shown(git, folder / name) for name in names if not is_active(folder / name)]


def inactive_last_hook(git: Git) -> list[str]:
    """The hook that would judge what a manager stages after the gate, if it is needed and does not."""
    return inactive_hooks(git, (LAST_HOOK,)) if is_managed(git) else []


def hook_state(git: Git) -> str:
    """One of active, missing and declined."""
    return "active" if not inactive_hooks(git) else "declined" if is_declined(git) else "missing"


def outdated_hooks(git: Git, root: str) -> list[str]:
    copies = [*(Path(git.own_path("hooks"), name) for name in ALL_HOOKS), Path(git.top, root, COMMITTED, "pre-commit")]
    return [shown(git, copy) for copy in copies if is_gate(copy) and copy.read_bytes() != gate_script()]
