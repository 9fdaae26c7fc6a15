"""Changes under `require_verified` that need no task, as long as the project's tests pass."""

from typing import NamedTuple

from openharness.gates.change import Change
from openharness.gates.protection import protecting
from openharness.model.layout import is_config
from openharness.model.source_files import is_code
from openharness.runners import registry


class Chores(NamedTuple):
    listed: list[str]  # Under the policy's `chores`.
    cosmetic: list[str]  # Only their comments and formatting have changed.

    @property
    def paths(self) -> list[str]:
        return sorted([*self.listed, *self.cosmetic])


def chores_among(change: Change, loose: list[str]) -> Chores:
    chores = Chores([], [])
    for path, policies in protecting(change, loose).items():
        is_listed = all(policy.matches(policy.values("chores"), path) for policy in policies)
        if is_listed and not is_config(path) and not _changes_how_tests_run(change, path):
            chores.listed.append(path)
        elif _is_cosmetic(change, path):
            chores.cosmetic.append(path)
    return chores


def _versions(change: Change, path: str) -> tuple[bytes, bytes] | None:
    old, new = (each.blob(each.entry(path)) for each in (change.parents[0].snapshot, change.snapshot))
    return None if old is None or new is None else (old, new)


def _changes_how_tests_run(change: Change, path: str) -> bool:
    """A suite that passes shows nothing if the same change has told it what to run."""
    if not registry.may_hold_settings(path):
        return False
    versions = _versions(change, path)
    return versions is None or registry.settings_differ(path, *versions)


def _is_cosmetic(change: Change, path: str) -> bool:
    old, new = (each.entry(path) or "" for each in (change.parents[0].snapshot, change.snapshot))
    is_the_same_kind_of_file = old.startswith("100") and old[:6] == new[:6]
    if not is_code(path) or not is_the_same_kind_of_file or not (versions := _versions(change, path)):
        return False
    from openharness.syntax.cosmetic import is_cosmetic

    return is_cosmetic(path, *versions)
