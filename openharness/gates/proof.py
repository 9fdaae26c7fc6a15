"""The `verified` gate: does the latest run prove the present plan?"""

from collections.abc import Callable

from openharness.model.checks import execution_digest
from openharness.model.findings import Finding, finding
from openharness.model.layout import EVIDENCE, VERIFICATION
from openharness.model.package import Package
from openharness.model.policy import Rules
from openharness.model.receipt import (
    EXISTING,
    REFACTOR,
    TASK_PLACEHOLDER,
    CheckResult,
    Entry,
    Receipt,
    Remark,
    changed_paths,
    proof_refusals,
    records,
)
from openharness.model.reviews import qualitative_checks, reviews_of
from openharness.model.snapshot import Difference
from openharness.model.text import listed

_PROBLEMS = {
    "exit": "exited with code {exit_code}",
    "timeout": "ran out of time",
    "no-tests": "ran no test",
    "all-skipped": "skipped every test",
    "tests-failed": "exited with code 0, but its test runner reported failures",
    "expect": "did not print the expected text",
    "junit": "did not write a readable JUnit report",
    "not-started": "could not start",
}


def evidence_findings(package: Package) -> list[Finding]:
    """Is `evidence.md` what the tool wrote?"""
    evidence = package.evidence
    if package.progress.run:
        return (
            []
            if package.receipt
            else [package.finding("evidence-edited" if evidence else "evidence-missing", EVIDENCE)]
        )
    if evidence and not evidence["is_blank"] and not package.info.is_adopted:
        return [package.finding("evidence-handwritten", EVIDENCE)]
    return []


def run_findings(package: Package) -> list[Finding]:
    """For a package whose `evidence.md` is as the tool wrote it."""
    if (receipt := package.receipt) is None:
        return [package.finding("evidence-missing", EVIDENCE)]
    if receipt["documents"] != package.plan or _left_out(package, receipt):
        return [package.finding("evidence-void", EVIDENCE)]
    kind = receipt["proof"]["kind"] if "proof" in receipt else None
    if (kind == REFACTOR and not package.progress.is_refactor) or (
        kind == EXISTING and not package.progress.is_existing
    ):
        return [package.finding("evidence-void", EVIDENCE)]
    return failure_findings(package, receipt)


def unreviewed_findings(package: Package, receipt: Receipt) -> list[Finding]:
    """What holds under any policy: someone has passed each qualitative check."""
    return [
        package.finding("review-needed", VERIFICATION, check["line"], target=check["id"])
        for check in qualitative_checks(package)
        if not any(event["verdict"] == "pass" for event in reviews_of(package, check["id"], receipt["footprint"]))
    ]


def _left_out(package: Package, receipt: Receipt) -> bool:
    ran = {(result["id"], result["digest"]) for result in receipt["checks"]}
    return any((check["id"], execution_digest(check)) not in ran for check in package.commands)


def failure_findings(package: Package, receipt: Receipt) -> list[Finding]:
    failed = [
        package.finding("check-failed", EVIDENCE, check=result["id"], cause=problem_text(result))
        for result in receipt["checks"]
        if result["problem"]
    ]
    if disturbed := receipt["disturbed"]:
        failed.append(finding("run-disturbed", disturbed[0], files=listed(disturbed), task=package.handle))
    return failed + [remark_finding(package, remark) for remark in proof_refusals(receipt)]


def remark_finding(package: Package, remark: Remark) -> Finding:
    fix = remark["fix"].replace(TASK_PLACEHOLDER, package.handle)
    return Finding(remark["code"], "error", remark["message"], remark["path"], remark["line"], fix)


def problem_text(result: CheckResult) -> str:
    return _PROBLEMS[result["problem"] or ""].format_map(result)


def always_findings(package: Package, receipt: Receipt, rules: Rules) -> list[Finding]:
    ran = {result["digest"] for result in receipt["checks"]}
    changed = changed_paths(receipt)
    return [
        package.finding("always-missing", EVIDENCE, command=check["command"].partition("\n")[0])
        for check in rules.always(changed)
        if execution_digest(check) not in ran
    ]


def stale_paths(receipt: Receipt, footprint: Difference, entry_now: Callable[[str], Entry], rules: Rules) -> list[str]:
    """The paths whose present content the run did not see."""
    changed = {path for path, (before, after) in footprint.items() if before != after}
    bound = (path for path in changed | receipt["footprint"].keys() if rules.binds(path))
    return sorted(path for path in bound if not records(receipt, path, entry_now(path)))
