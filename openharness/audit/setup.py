"""A range is judged by its target's rules, but installed by its own `setup`, so a broken one can be mended."""

from typing import NamedTuple

from openharness.gates.change import Change
from openharness.gates.protection import policy_changes
from openharness.model.checks import Check
from openharness.model.policy import Policy


class Setup(NamedTuple):
    steps: list[Check]
    is_new: bool  # The range changes it, so it is tried before it lands.


def setup_of(change: Change, in_force: list[Policy]) -> Setup:
    by_root = {policy.root: policy.setup for policy in in_force}
    is_new = False
    for path, before, after, _loosened in policy_changes(change):
        is_data = before and before.root != after.root and before.ignores(after.root)
        if change.snapshot.entry(path) and not is_data and after.setup != (before.setup if before else []):
            by_root[after.root] = after.setup
            is_new |= bool(after.setup)
    return Setup([step for root in sorted(by_root) for step in by_root[root]], is_new)
