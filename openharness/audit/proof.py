"""Proves that a task's checks depend on its change: without it, one of them must fail."""

from collections.abc import Iterator, Mapping

from openharness.audit.labels import labelled_tests, stopped_at_loading
from openharness.audit.landed_work import landed_work
from openharness.audit.result import AuditedTask, Proof
from openharness.audit.scenes import Key, Scenes, key_of
from openharness.audit.span import Span
from openharness.evidence.junit import Case
from openharness.evidence.runner import Outcome
from openharness.gates.change import Change
from openharness.model.findings import Finding, as_warning
from openharness.model.layout import VERIFICATION
from openharness.model.package import Package
from openharness.model.receipt import Entry, own_changes
from openharness.model.reviews import qualitative_checks
from openharness.model.text import listed
from openharness.tasks.footprint import is_setting

Versions = dict[str, Entry]

_NOT_EXECUTABLE, _NOT_FOUND = 126, 127


def prove(
    scenes: Scenes, span: Span, tasks: list[AuditedTask], verified: list[AuditedTask], at_tip: Mapping[Key, list[Case]],
    deep: float | None,
) -> list[Finding]:  # fmt: skip
    change = span.change
    findings: list[Finding] = []
    by_code: dict[tuple[tuple[str, Entry], ...], list[tuple[AuditedTask, Versions]]] = {}
    for task in tasks:
        tests, code = _work_of(task.package, [each.package for each in verified], change)
        if exemption := _exemption(task.package, tests, code, change):
            task.proof = Proof(exemption)
        else:
            by_code.setdefault(tuple(code.items()), []).append((task, tests))
    for versions, group in by_code.items():
        setup_failed = scenes.begin(code := dict(versions)) is not None
        for task, tests in group:
            task.proof = Proof("weak") if setup_failed else _proof(scenes, task.package, tests, at_tip, change)
            findings += _findings(task.package, task.proof, list(code), change)
    if deep:
        from openharness.audit.hunks import probe

        work = [(task, [path for path, _ in versions]) for versions, group in by_code.items() for task, _ in group]
        findings += probe(scenes, span, work, deep)
    return findings


def _work_of(package: Package, verified: list[Package], change: Change) -> tuple[Versions, Versions]:
    """The tests and the other files of the range, less what only another task claims, as they were without this one."""
    policy, base, tip = change.policy(package.location.root), change.parents[0].snapshot, change.snapshot

    def is_work(path: str) -> bool:
        is_from_init = is_setting(path) and not base.entry(path) and not policy.is_test(path)
        return policy.binds(path) and not is_from_init

    paths = list(filter(is_work, sorted(change.paths)))
    landed = {path: entry for path, entry in landed_work(package, change).items() if is_work(path)}
    receipts = (each.receipt for each in verified if each.receipt and each is not package)
    others = map(own_changes, sorted(receipts, key=lambda receipt: receipt["run"]["at"]))
    theirs = {path: after for changes in others for path, (_before, after) in changes.items()}
    mine = own_changes(package.receipt) if package.receipt else {}

    def without(path: str) -> Entry:
        """In a file that two tasks edited in turn, the first one's work stays, if git still has that version."""
        is_last = path in mine and mine[path][1] == tip.entry(path) != theirs.get(path, tip.entry(path))
        return theirs[path] if is_last and tip.blob(theirs[path]) is not None else base.entry(path)

    own = [path for path in paths if path in mine or path not in theirs]
    versions = {path: without(path) for path in (own if own or landed else paths)} | landed
    tests = {path: entry for path, entry in versions.items() if policy.is_test(path)}
    return tests, {path: entry for path, entry in versions.items() if path not in tests}


def _exemption(package: Package, tests: Versions, code: Versions, change: Change) -> str | None:
    exemptions = {
        "off": change.policy(package.location.root).prove == "off",
        "refactor": package.progress.is_refactor,
        "tests-only": bool(tests) and not code,
        "reviewed": not package.commands,
    }
    return next((name for name, applies in exemptions.items() if applies), None)


def _proof(
    scenes: Scenes, package: Package, tests: Versions, at_tip: Mapping[Key, list[Case]], change: Change
) -> Proof:
    root = package.location.root
    runs = [(key_of(check, root), scenes.run(check, root)) for check in package.commands]
    failing = [(key, outcome) for key, outcome in runs if outcome.result["problem"]]
    if failing:
        is_weak = all(_never_got_to_assert(outcome, scenes.cases.get(key)) for key, outcome in failing)
        result = "weak" if is_weak else "proven"
    else:
        result = "reviewed" if qualitative_checks(package) else "unproven"
    reports = [(at_tip[key], scenes.cases.get(key, [])) for key, _outcome in runs if key in at_tip]
    return Proof(
        result, [outcome.result["id"] for _key, outcome in failing], labelled_tests(reports, tests, change.snapshot)
    )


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
        item = package.finding(
            "proof-missing" if files else "proof-no-change", VERIFICATION, files=listed(files), hint=hint
        )
        yield as_warning(item) if change.policy(package.location.root).prove == "warn" else item
