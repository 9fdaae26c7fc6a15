"""Reads a root's entries from the working tree or from a commit."""

from openharness.model.findings import Finding, noting
from openharness.model.layout import PACKAGE_FILES, Location
from openharness.model.memo import Memo
from openharness.model.policy import Policy
from openharness.model.snapshot import Snapshot, package_in
from openharness.promises.entries import TaskEntry, entry_of
from openharness.repo.catalog import Catalog


def entries_on_disk(catalog: Catalog, policy: Policy) -> tuple[list[TaskEntry], list[Finding]]:
    """Returns them, and why any package could not be read."""

    def work_out(location: Location) -> TaskEntry | None:
        return entry_of(catalog.load(location), policy.is_test)

    entries, problems = [], []
    for archived in (True, False):
        found, unreadable = catalog.derived(f"promises {policy.values('tests')}", archived, PACKAGE_FILES, work_out)
        entries += found
        problems += unreadable
    return entries, problems


def entries_in(snapshot: Snapshot, locations: list[Location], policy: Policy) -> tuple[list[TaskEntry], list[Finding]]:
    entries, problems = [], list[Finding]()
    for location in locations:
        with noting(problems):
            package = package_in(snapshot, location, Memo())
            if package and (entry := entry_of(package, policy.is_test)):
                entries.append(entry)
    return entries, problems
