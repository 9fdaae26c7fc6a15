"""Proves that a task's checks depend on its change: without it, one of them must fail."""

from collections.abc import Iterator, Mapping

from openharness.audit.labels import labelled_tests, stopped_at_loading
from openharness.audit.result import AuditedTask, Proof
from openharness.audit.scenes import Key, Scenes, key_of
from openharness.audit.span import Span
from openharness.evidence.junit import Case
from openharness.evidence.runner import Outcome
from openharness.gates.change import Change
from openharness.model.findings import Finding, as_warning
from openharness.model.layout import VERIFICATION, is_bookkeeping
from openharness.model.package import Package
from openharness.model.receipt import own_changes
from openharness.model.reviews import qualitative_checks
from openharness.model.text import listed
from openharness.tasks.footprint import is_setting

_NOT_EXECUTABLE, _NOT_FOUND = 126, 127


def prove(
    scenes: Scenes, span: Span, tasks: list[AuditedTask], verified: list[AuditedTask], at_tip: Mapping[Key, list[Case]],
    deep: float | None,
) -> list[Finding]:  # fmt: skip
    change = span.change
    findings: list[Finding] = []
    by_files: dict[tuple[str, ...], list[AuditedTask]] = {}
    for task in tasks:
        tests, code = _work_of(task.package, [each.package for each in verified], change)
        if exemption := _exemption(task.package, tests, code, change):
            task.proof = Proof(exemption)
        else:
            by_files.setdefault(tuple(code), []).append(task)
    for files, group in by_files.items():
        setup_failed = scenes.begin(files) is not None
        for task in group:
            task.proof = Proof("weak") if setup_failed else _proof(scenes, task.package, at_tip, change)
            findings += _findings(task.package, task.proof, list(files), change)
    if deep:
        from openharness.audit.hunks import probe

        findings += probe(scenes, span, by_files, deep)
    return findings


def _work_of(package: Package, verified: list[Package], change: Change) -> tuple[list[str], list[str]]:
    """The tests and the other files of the range, less what only another task's receipt claims.

    A forged claim can only leave a task less to fail on, so here a receipt may be believed.
    """
    policy, before = change.policy(package.location.root), change.parents[0].snapshot
    paths = [
        path
        for path in sorted(change.paths)
        # The files that `init` made are not work.
        if not is_bookkeeping(path) and not policy.ignores(path)
        and (policy.is_test(path) or before.entry(path) or not is_setting(path))
    ]  # fmt: skip
    claims = {each.location: own_changes(each.receipt).keys() for each in verified if each.receipt}
    theirs = {path for claimed in claims.values() for path in claimed}.difference(claims.get(package.location, ()))
    paths = [path for path in paths if path not in theirs] or paths
    return [path for path in paths if policy.is_test(path)], [path for path in paths if not policy.is_test(path)]


def _exemption(package: Package, tests: list[str], code: list[str], change: Change) -> str | None:
    exemptions = {
        "off": change.policy(package.location.root).prove == "off",
        "refactor": package.progress.is_refactor,
        "tests-only": bool(tests) and not code,
        "reviewed": not package.commands,
    }
    return next((name for name, applies in exemptions.items() if applies), None)


def _proof(scenes: Scenes, package: Package, at_tip: Mapping[Key, list[Case]], change: Change) -> Proof:
    root = package.location.root
    runs = [(key_of(check, root), scenes.run(check, root)) for check in package.commands]
    failing = [(key, outcome) for key, outcome in runs if outcome.result["problem"]]
    if failing:
        is_weak = all(_never_got_to_assert(outcome, scenes.cases.get(key)) for key, outcome in failing)
        result = "weak" if is_weak else "proven"
    else:
        result = "reviewed" if qualitative_checks(package) else "unproven"
    reports = [(at_tip[key], scenes.cases.get(key, [])) for key, _outcome in runs if key in at_tip]
    return Proof(result, [outcome.result["id"] for _key, outcome in failing], labelled_tests(reports, change))


def _never_got_to_assert(outcome: Outcome, cases: list[Case] | None) -> bool:
    result = outcome.result
    if failed := [case for case in cases or () if case.outcome == "failed"]:
        return all(stopped_at_loading(case.cause) for case in failed)
    never_ran = result["problem"] in ("no-tests", "all-skipped", "not-started") or (result["problem"] and cases == [])
    never_loaded = stopped_at_loading(outcome.output) and "assert" not in outcome.output.lower()
    return bool(never_ran) or never_loaded or result["exit_code"] in (_NOT_EXECUTABLE, _NOT_FOUND)


def _findings(package: Package, proof: Proof, files: list[str], change: Change) -> Iterator[Finding]:
    if proof.result == "weak":
        yield package.finding("proof-weak", VERIFICATION)
    elif proof.result == "unproven":
        inline = any(path.endswith(".rs") for path in files)
        hint = " (tests inside a source file are put back with it)" if inline else ""
        item = package.finding("proof-missing", VERIFICATION, files=listed(files) or "nothing", hint=hint)
        yield as_warning(item) if change.policy(package.location.root).prove == "warn" else item
