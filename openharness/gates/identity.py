"""No two packages of a root share an id."""

from collections import Counter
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
    arrived: Counter[tuple[str, str]] = Counter()
    for location, files in parent.touched.items():
        package = change.now.at(location) if INFO in files and not change.is_foreign(location) else None
        if package and not parent.same_task_at(location, package):
            arrived[location.root, comparable(package.info.id)] += 1
    # A package that only moved, as to the archive, makes no new clash, so the shelves need not be searched.
    moved = Counter((was.location.root, key) for key, packages in change.departed(parent).items() for was in packages)
    arrivals: dict[str, set[str]] = {}
    for root, key in arrived - moved:
        arrivals.setdefault(root, set()).add(key)
    holders = (package for root, ids in arrivals.items() for package in change.now.holders(root, ids))
    return clash_findings((package.info.id, package.location) for package in holders)
