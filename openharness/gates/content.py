"""The design gates: does a document say what its gate asks for?"""

from collections.abc import Iterable

from openharness.model.findings import Finding
from openharness.model.layout import REQUIREMENTS, VERIFICATION
from openharness.model.package import Package
from openharness.model.requirement_ids import is_plain
from openharness.model.states import Stage


def content_findings(package: Package, stage: Stage) -> list[Finding]:
    if (name := stage.document) is None:
        return []
    if (document := package.document(name)) is None:
        return [package.finding("document-missing", name, sections=", ".join(stage.sections))]
    if any(event.get("templates", {}).get(name) == document["seal"] for event in package.info.history):
        return [package.finding("document-is-template", name)]
    findings = []
    for title in stage.sections:
        section = document["sections"].get(title)
        if title == "Checks" and not document["checks"] and not document["problems"]:
            code = "section-empty" if section else "section-missing"
            empty = package.finding(code, name, section and section["line"], section=title)
            how = package.finding("checks-absent", name)
            findings.append(how if section and section["filled"] else empty._replace(fix=how.fix))
        elif section is None:
            findings.append(package.finding("section-missing", name, section=title))
        elif not section["filled"]:
            findings.append(package.finding("section-empty", name, section["line"], section=title))
        elif title == "Requirements" and not document["requirements"]:
            findings.append(package.finding("requirements-unnumbered", name, section["line"]))
    code = "requirement-invalid" if name == REQUIREMENTS else "check-invalid"
    findings += [package.finding(code, name, line, cause=cause) for line, cause in document["problems"]]
    findings = findings or (_coverage_findings(package) if name == VERIFICATION else [])
    return findings or ([] if package.progress.is_verified else overlooked_findings(package, name))


def overlooked_findings(package: Package, name: str) -> list[Finding]:
    """What earlier releases passed over. It bars each new run, and leaves the tasks that they verified standing."""
    if name == REQUIREMENTS:
        problems = document["overlooked"] if (document := package.document(name)) else []
        return [package.finding("requirement-invalid", name, line, cause=cause) for line, cause in problems]
    if name == VERIFICATION:
        return _uncovered(package, (item["id"] for item in package.requirements if not is_plain(item["id"])))
    return []


def _coverage_findings(package: Package) -> list[Finding]:
    requirements = {item["id"]: item["line"] for item in package.requirements}
    if not requirements:
        return [package.finding("requirements-unnumbered", REQUIREMENTS)]
    unknown = [
        package.finding("check-invalid", VERIFICATION, check["line"], cause=f"{check['id']} covers {name}, "
                        f"which {REQUIREMENTS} does not have")
        for check in package.checks
        for name in check["covers"]
        if name not in requirements
    ]  # fmt: skip
    return unknown + _uncovered(package, filter(is_plain, requirements))


def _uncovered(package: Package, names: Iterable[str]) -> list[Finding]:
    covered = package.covering
    return [
        package.finding("requirement-uncovered", VERIFICATION, requirement=name)
        for name in names
        if name not in covered
    ]
