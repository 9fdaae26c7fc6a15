"""No two packages of a root share an id."""

from collections import Counter
from collections.abc import Iterable

from openharness.gates.change import Change
from openharness.model.findings import Finding, finding
from openharness.model.layout import INFO, Location
from openharness.model.names import comparable, was_made_on
from openharness.model.package import Package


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
    arrived: dict[tuple[str, str], list[Package]] = {}
    for location, files in parent.touched.items():
        package = change.now.at(location) if INFO in files and not change.is_foreign(location) else None
        if package and not parent.same_task_at(location, package):
            arrived.setdefault((location.root, comparable(package.info.id)), []).append(package)
    # A package that only moved, as to the archive, makes no new clash, so the shelves need not be searched.
    moved = Counter((was.location.root, key) for key, packages in change.departed(parent).items() for was in packages)
    arrivals: dict[str, list[Package]] = {}
    for (root, key), packages in arrived.items():
        if len(packages) > moved[root, key]:
            arrivals.setdefault(root, []).extend(packages)
    holders = (
        holder
        for root, packages in arrivals.items()
        for holder in change.now.holders(root, {comparable(each.info.id) for each in packages}, _made_on(packages))
    )
    return clash_findings((package.info.id, package.location) for package in holders)


def _made_on(packages: list[Package]) -> str | None:
    """The commit on which `new` made all these ids. Only packages changed since then need be searched."""
    bases = set()
    for package in packages:
        created = package.info.history[0] if package.info.history else {}
        at, base = created.get("at", ""), created.get("base", "")
        bases.add(base if was_made_on(package.info.id, package.location.name, at, base) else "")
    return (bases.pop() or None) if len(bases) == 1 else None
