"""No two packages of a root share an id."""

from collections.abc import Iterable

from openharness.gates.change import Change
from openharness.model.findings import Finding, finding
from openharness.model.layout import INFO, Location
from openharness.model.names import comparable


def clash_findings(packages: Iterable[tuple[str, Location]]) -> list[Finding]:
    first: dict[tuple[str, str], Location] = {}
    findings = []
    for task_id, location in sorted(packages, key=lambda pair: (not pair[1].archived, pair[1])):
        if (other := first.setdefault((location.root, comparable(task_id)), location)) != location:
            findings.append(finding("id-duplicate", location.path(INFO), id=task_id, other=other.path(INFO)))
    return findings


def new_clash_findings(change: Change) -> list[Finding]:
    """Looks at what is new to the first parent, so that a merge of two branches with one id is caught too."""
    parent = change.parents[0]
    arrivals: dict[str, set[str]] = {}
    for location, files in parent.touched.items():
        package = change.now.at(location) if INFO in files and not change.is_foreign(location) else None
        if package and not parent.same_task_at(location, package):
            arrivals.setdefault(location.root, set()).add(comparable(package.info.id))
    holders = (package for root, ids in arrivals.items() for package in change.now.holders(root, ids))
    return clash_findings((package.info.id, package.location) for package in holders)
