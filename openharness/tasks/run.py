"""Runs a task's checks on the working tree and makes the receipt."""

import shutil
import time
from collections.abc import Collection
from pathlib import Path
from tempfile import mkdtemp

from openharness.evidence.runner import Outcome, Runner
from openharness.model.checks import SUITE, Check
from openharness.model.findings import refusal, refuse_on_error
from openharness.model.layout import EVIDENCE, INFO
from openharness.model.package import Package
from openharness.model.receipt import Receipt, commands_passed, own_changes, proof_not_asked
from openharness.model.source_files import is_code, is_prose
from openharness.model.text import utc_stamp
from openharness.model.validation import FORMAT
from openharness.repo.files import discard_bytecode, local_folder
from openharness.repo.root import locate_on_disk
from openharness.runners.base import Request
from openharness.tasks.asked import Asked
from openharness.tasks.footprint import Footprint, is_setting, measure
from openharness.tasks.leftovers import known_leftovers, remember_leftovers
from openharness.tasks.parts import is_carried_by_parts
from openharness.tasks.private_files import exclude_any_in_sight, exposed_env_files
from openharness.tasks.workspace import Workspace

MAX_FOOTPRINT = 50_000
MAX_LEFTOVERS_RECORDED = 500
LOGS_KEPT, LOG_GRACE_SECONDS = 3, 3600


def new_logs_folder(workspace: Workspace, name: str) -> str:
    logs = Path(local_folder(workspace.top, workspace.root, f"logs/{name}"))
    for old in sorted(logs.iterdir())[:-LOGS_KEPT]:
        if old.stat().st_mtime < time.time() - LOG_GRACE_SECONDS:
            shutil.rmtree(old, ignore_errors=True)
    return mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=logs)


def run_checks(workspace: Workspace, package: Package, asked: Asked) -> tuple[Receipt, list[Outcome]]:
    """Returns the receipt, with the proof if the checks passed, and the outcomes of the checks."""
    exclude_any_in_sight(workspace)
    refuse_on_error(exposed_env_files(workspace))
    logs = new_logs_folder(workspace, package.location.name)
    runner = Runner(
        workspace.top, package.location.root, workspace.git.environment_for_others(), logs, workspace.watcher
    )
    # What its parts did is theirs.
    since = asked.since or (workspace.git.head if is_carried_by_parts(workspace, package) else None)
    before = _measure_before(workspace, package, runner, since)
    outcomes, appeared = _run(workspace, package, runner, before)
    checked = [outcome for outcome in outcomes if outcome.check["id"] != SUITE]
    recent = _packages_since(workspace, package, before)
    others = [each.receipt for each in recent if each.receipt and _was_verified_since(each, before)]
    receipt = _receipt(workspace, package, before, checked, others)
    if commands_passed(receipt) and workspace.rules.prove != "off":
        from openharness.tasks.proving import private_lab, prove_run, saved_meanwhile

        with private_lab(workspace) as lab:
            _record_litter(workspace, package, receipt, appeared, saved_meanwhile(appeared, outcomes, lab))
            if commands_passed(receipt):
                receipt["proof"] = prove_run(
                    workspace, package, receipt, outcomes, others, recent, lab, changes=asked.changes, deep=asked.deep
                )
        workspace.look_again()  # Someone may have gone on working.
    else:
        _record_litter(workspace, package, receipt, appeared, None)
        if commands_passed(receipt):
            receipt["proof"] = proof_not_asked([item["id"] for item in package.requirements])
    return receipt, checked


def _measure_before(workspace: Workspace, package: Package, runner: Runner, since: str | None) -> Footprint:
    leftovers = known_leftovers(workspace, package) | _reports(workspace, runner, package)
    remember_leftovers(workspace, leftovers.intersection(workspace.worktree.untracked))
    before = measure(workspace, package, since, to_record=True)
    if len(before.entries) > MAX_FOOTPRINT:
        raise refusal("footprint-too-large", max(before.entries), count=len(before.entries), limit=MAX_FOOTPRINT)
    discard_bytecode(workspace.top, before.entries)
    return before


def _run(workspace: Workspace, package: Package, runner: Runner, before: Footprint) -> tuple[list[Outcome], list[str]]:
    """Returns the outcomes, the suite's among them, and the untracked files that appeared meanwhile."""
    checks = [*package.commands, *workspace.rules.always(before.changed)]
    request = Request(watched={path.rpartition("/")[2] for path in before.changed if path.endswith(".py")})
    untracked_before = set(workspace.worktree.untracked)
    try:
        outcomes = runner.run_all(checks, request, suite=_suite(workspace, before))
    finally:
        # After Ctrl-C too, or the next run would take the litter for the task's work.
        workspace.look_again()
        exclude_any_in_sight(workspace)
        untracked = {path for path in workspace.worktree.untracked if workspace.rules.binds(path)}
        known = (known_leftovers(workspace, package) | _reports(workspace, runner, package)) & untracked
        appeared = sorted(untracked - untracked_before - known)
        remember_leftovers(workspace, known.union(appeared) - set(_like_handwork(workspace, appeared)))
    return outcomes, appeared


def _suite(workspace: Workspace, before: Footprint) -> Check | None:
    """Taking the suite out of the policy counts once that has landed."""
    needs_proof = any(not is_prose(path) and not is_setting(path) for path in before.changed)
    suites = (policy.suite for policy in workspace.rules.policies)
    return next(filter(None, suites), None) if needs_proof and workspace.rules.prove != "off" else None


def _like_handwork(workspace: Workspace, appeared: Collection[str]) -> list[str]:
    """Returns the new files that are taken for a person's when no experiment can tell: code beside other code."""
    folders = {path: path.rpartition("/")[0] for path in appeared if is_code(path)}
    return [path for path, folder in folders.items() if not folder or workspace.head.has(folder)]


def _record_litter(
    workspace: Workspace, package: Package, receipt: Receipt, appeared: list[str], saved: list[str] | None
) -> None:
    """A file that someone saved while the checks ran is work, which they may not have seen."""
    saved = _like_handwork(workspace, appeared) if saved is None else saved
    known = known_leftovers(workspace, package).union(appeared) - set(saved)
    litter = [path for path in workspace.worktree.untracked if path in known]
    remember_leftovers(workspace, litter)
    entries = workspace.worktree.entries(litter[:MAX_LEFTOVERS_RECORDED])
    receipt["left_behind"] = {path: entry for path, entry in entries.items() if entry}
    receipt["disturbed"] = sorted({*receipt["disturbed"], *saved})


def _receipt(
    workspace: Workspace, package: Package, before: Footprint, outcomes: list[Outcome], others: list[Receipt]
) -> Receipt:
    return {
        "format": FORMAT,
        "task": package.info.id,
        "run": {"number": 0, "at": utc_stamp(), "base": before.base.id, "since": before.since},
        "documents": package.plan,
        "checks": [outcome.result for outcome in outcomes],
        "disturbed": _disturbed(workspace, before),
        "footprint": {path: list(pair) for path, pair in before.entries.items()},
        "inherited": _inherited(package, before, others),
        "left_behind": {},
    }


def _reports(workspace: Workspace, runner: Runner, package: Package) -> set[str]:
    checks = [*package.commands, *workspace.rules.always(workspace.worktree.tracked_changes)]
    reports = (report for check in checks for report in runner.reports(check) if report.is_relative_to(workspace.top))
    return {report.relative_to(workspace.top).as_posix() for report in reports}


def _disturbed(workspace: Workspace, before: Footprint) -> list[str]:
    after = workspace.worktree.with_untracked(path for path in workspace.worktree.untracked if path in before.entries)
    paths = (path for path in {*before.snapshot.changes, *after.changes} if workspace.rules.binds(path))
    return sorted(path for path in paths if before.snapshot.entry(path) != after.entry(path))


def _packages_since(workspace: Workspace, package: Package, footprint: Footprint) -> list[Package]:
    """Returns the other tasks whose records have changed since the same base."""
    changed = {*workspace.head.since(footprint.base), *footprint.snapshot.changes, *workspace.worktree.untracked}
    records = (path for path in changed if path.endswith((f"/{EVIDENCE}", f"/{INFO}")))
    places = {locate_on_disk(workspace.top, path) for path in records} - {package.location}
    return list(filter(None, (workspace.catalog.load_readable(place) for place in places if place)))


def _was_verified_since(other: Package, footprint: Footprint) -> bool:
    evidence = other.path(EVIDENCE)
    is_as_at_the_base = footprint.base.entry(evidence) and footprint.base.entry(evidence) == footprint.snapshot.entry(
        evidence
    )
    return other.progress.is_verified and not is_as_at_the_base


def _inherited(package: Package, footprint: Footprint, others: list[Receipt]) -> list[str]:
    """Returns the paths that one of those tasks already accounts for."""
    now = {path: after for path, (_before, after) in footprint.entries.items()}
    mine = own_changes(package.receipt) if package.receipt and package.progress.proof else {}
    theirs = ((path, after) for receipt in others for path, (_before, after) in own_changes(receipt).items())
    paths = {path for path, after in theirs if path in now and now[path] == after}
    return sorted(path for path in paths if mine.get(path, [None, ""])[1] != now[path])
