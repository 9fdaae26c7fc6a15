"""Two rules for teams: a task waits for those that it depends on, and for its line's owner."""

from collections.abc import Callable, Iterable

from openharness.gates.change import Change, landed_archive
from openharness.model.findings import Finding
from openharness.model.layout import INFO
from openharness.model.names import comparable
from openharness.model.package import Package
from openharness.model.policy import Rules
from openharness.model.reviews import Footprint, subject, subjects
from openharness.model.states import ARCHIVED

# The second holds a task that was given a dependency late.
DEPENDENT_GATES = ("verification_designed", "implemented")


def dependency_findings(package: Package, is_done: Callable[[str], bool | None]) -> list[Finding]:
    """`is_done` gives None for a task that it cannot find."""
    states = {name: is_done(name) for name in package.info.fields.get("depends_on", ())}
    return [
        package.finding("dependency-unknown" if state is None else "dependency-open", INFO, other=name)
        for name, state in states.items()
        if not state
    ]


def accepted_subject(package: Package) -> str:
    return subject(package, ARCHIVED, package.footprint)


def acceptance_findings(
    package: Package, footprint: Footprint, rules: Rules, lines: Iterable[str] = ()
) -> list[Finding]:
    accepted = {
        comparable(event["owner"])
        for event in package.info.history
        if event["event"] == "accepted" and event["subject"] in subjects(package, ARCHIVED, footprint)
    }
    owners = {line: rules.owner_of(line) for line in (*lines, package.info.fields.get("line", ""))}
    return [
        package.finding("acceptance-needed", INFO, key=line, owner=owner)
        for line, owner in owners.items()
        if owner and comparable(owner) not in accepted
    ]


def teamwork_findings(package: Package, change: Change) -> list[Finding]:
    earlier = [was for _parent, was in change.earlier(package)]
    lines = [line for each in (package, *earlier) if (line := each.info.fields.get("line"))]
    progress, findings = package.progress, []
    passed = progress.gates.difference(progress.inherited, *(was.progress.gates for was in earlier))
    if passed.intersection(DEPENDENT_GATES) and not progress.outcome:
        findings += dependency_findings(package, lambda name: _is_done(name, package.location.root, change))
    if lines and progress.is_verified and ARCHIVED in progress.gates:
        now = accepted_subject(package)
        is_old = any(
            landed_archive(was, change.trunk) or (ARCHIVED in was.progress.gates and accepted_subject(was) == now)
            for was in earlier
        )
        findings += (
            []
            if is_old
            else acceptance_findings(package, package.footprint, change.rules(package.location.root), lines)
        )
    return findings


def _is_done(name: str, root: str, change: Change) -> bool | None:
    by_name = (
        change.now.at(change.now.layout(root).location(archived, name)) for archived in (False, True) if "/" not in name
    )
    other = next(iter(change.now.holders(root, {comparable(name)})), None) or next(filter(None, by_name), None)
    return other.info.is_done if other else None
