"""The specification of a workspace's root, set against its working tree."""

from collections.abc import Callable, Collection, Sequence

from openharness.model.findings import Finding, as_warning
from openharness.model.package import Package
from openharness.model.receipt import Entry
from openharness.promises.definitions import Definitions
from openharness.promises.entries import declarations_of
from openharness.promises.overlap import Edits, Versions
from openharness.promises.past import Past
from openharness.promises.sources import Stored, entries_of, stored_on_disk
from openharness.promises.specification import Specification
from openharness.promises.states import Tracker
from openharness.repo.files import reader_of
from openharness.tasks.workspace import Workspace


def read_specification(
    workspace: Workspace, declaring: Sequence[Package] = (), choose: Callable[[list[Stored]], list[Stored]] = list
) -> tuple[Specification, list[Finding]]:
    """Returns it with a warning for each package that could not be read.

    The tasks in `declaring` promise nothing, and end what they will end once they are verified.
    """
    stored, problems = stored_on_disk(workspace.catalog, workspace.policy)
    entries = entries_of(choose(stored))
    ids = {package.info.id for package in declaring}
    entries = [entry for entry in entries if entry["id"] not in ids]
    return Specification([*entries, *map(declarations_of, declaring)]), list(map(as_warning, problems))


def definitions_on_disk(workspace: Workspace) -> Definitions:
    return Definitions(reader_of(workspace.top), workspace.git.visible_paths, workspace.policy.is_test, workspace.memo)


def tracker_for(workspace: Workspace, specification: Specification) -> Tracker:
    past = Past(workspace.root, workspace.commit, workspace.policy.is_test, workspace.memo)
    definitions = definitions_on_disk(workspace)
    definitions.load(
        workspace.top, {test[1] for each in specification.all for test in each.requirement["tests"] if test[1:]}
    )
    return Tracker(specification, definitions, past, workspace.top)


def edits_on_disk(workspace: Workspace, paths: Collection[str], entry_before: Callable[[str], Entry]) -> Edits:
    read = reader_of(workspace.top)

    def blob(entry: Entry) -> bytes | None:
        return workspace.commit(None).blob(entry)

    def versions(path: str) -> Versions | None:
        before = blob(entry_before(path))
        return None if before is None else (before, read(path) or b"")

    return Edits(paths, versions, blob, workspace.memo)
