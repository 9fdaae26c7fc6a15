"""Files of a task in which a clean merge has changed other lines since its latest run."""

from collections.abc import Mapping, Sequence

from openharness.model.package import Package
from openharness.model.receipt import Entry
from openharness.repo.merging import is_same_change
from openharness.tasks.workspace import Workspace


def merged_files(
    workspace: Workspace, package: Package, entries: Mapping[str, Sequence[Entry]]
) -> dict[str, tuple[Entry, Entry]]:
    """Returns each with its entries as that run recorded them."""
    return {
        path: (before, after)
        for path, (before, after) in package.footprint.items()
        if path in entries
        and entries[path][1] != after
        and is_same_change(workspace.head, path, (before, after), entries[path])
    }
