"""Sets the index or the working tree beside `HEAD`, for the judge."""

from collections.abc import Iterable
from functools import partial

from openharness.gates.change import Change
from openharness.model.findings import Refusal
from openharness.model.layout import is_config, package_folder
from openharness.repo.merging import is_same_change
from openharness.repo.signatures import signer_of
from openharness.repo.snapshots import Commit, Overlay, index_changes
from openharness.tasks.workspace import Workspace


def staged_change(workspace: Workspace) -> Change:
    return _change(workspace, Overlay(workspace.head, index_changes(workspace.head), on_disk=False))


def working_change(workspace: Workspace, untracked_code: Iterable[str] = ()) -> Change:
    records = [path for path in workspace.worktree.untracked if package_folder(path) or is_config(path)]
    return _change(workspace, workspace.worktree.with_untracked({*records, *untracked_code}))


def with_untracked_code(workspace: Workspace, change: Change) -> Change:
    """Untracked code matters, and is hashed, only where the change verifies a task."""
    from openharness.gates.binding import verifies

    if not (verified := [package for package in change.packages if verifies(package, change)]):
        return change
    from openharness.tasks.footprint import measure

    footprints = (measure(workspace.for_root(package.location.root), package) for package in verified)
    return working_change(
        workspace, {path for each in footprints for path in each.entries} & set(workspace.worktree.untracked)
    )


def _change(workspace: Workspace, snapshot: Overlay) -> Change:
    parents = [workspace.head, *map(workspace.commit, workspace.git.merge_heads)]
    # Only the packages that a change touches ask what has landed.
    touches_a_package = any(map(package_folder, snapshot.changes))
    trunk = [workspace.commit(tip) for tip in workspace.trunk.tips] if touches_a_package else []
    return Change(
        snapshot,
        [(parent, snapshot.since(parent)) for parent in parents],
        workspace.head,
        trunk,
        workspace.memo,
        signer_of,
        targets=partial(_fork, workspace),
        is_same_change=partial(is_same_change, workspace.head),
    )


def _fork(workspace: Workspace) -> list[Commit]:
    try:
        fork = workspace.fork_point
    except Refusal:
        fork = workspace.trunk.fork_point  # The index is judged whatever state the disk is in.
    return [workspace.commit(fork)] if fork else []
