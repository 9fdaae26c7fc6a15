"""Runs a task's checks on the working tree and makes the receipt."""

import shutil
import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import mkdtemp

from openharness.evidence.runner import Outcome, Runner
from openharness.model.findings import refusal, refuse_on_error
from openharness.model.layout import EVIDENCE, locate
from openharness.model.package import Package
from openharness.model.receipt import Receipt, own_changes
from openharness.model.text import utc_stamp
from openharness.model.validation import FORMAT
from openharness.repo.files import local_folder
from openharness.tasks.footprint import Footprint, measure
from openharness.tasks.leftovers import known_leftovers, remember_leftovers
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


def new_runner(workspace: Workspace, package: Package) -> Runner:
    folder = new_logs_folder(workspace, package.location.name)
    return Runner(
        workspace.top, package.location.root, workspace.git.environment_for_others(), folder, workspace.watcher
    )


def run_checks(workspace: Workspace, package: Package, since: str | None) -> tuple[Receipt, list[Outcome]]:
    exclude_any_in_sight(workspace)
    refuse_on_error(exposed_env_files(workspace))
    runner = new_runner(workspace, package)
    leftovers = known_leftovers(workspace, package) | _reports(workspace, runner, package)
    remember_leftovers(workspace, leftovers.intersection(workspace.worktree.untracked))
    before, untracked_before = measure(workspace, package, since, to_record=True), set(workspace.worktree.untracked)
    if len(before.entries) > MAX_FOOTPRINT:
        raise refusal("footprint-too-large", max(before.entries), count=len(before.entries), limit=MAX_FOOTPRINT)
    discard_bytecode(workspace.top, before.entries)
    try:
        outcomes = [runner.run(check) for check in [*package.commands, *workspace.rules.always(before.changed)]]
    finally:
        # After Ctrl-C too, or the next run would take the litter for the task's work.
        workspace.look_again()
        exclude_any_in_sight(workspace)
        untracked = [path for path in workspace.worktree.untracked if workspace.rules.binds(path)]
        litter = [path for path in untracked if path in leftovers or path not in untracked_before]
        remember_leftovers(workspace, litter)
    entries = workspace.worktree.entries(litter[:MAX_LEFTOVERS_RECORDED])
    receipt: Receipt = {
        "format": FORMAT,
        "task": package.info.id,
        "run": {"number": 0, "at": utc_stamp(), "base": before.base.id, "since": before.since},
        "documents": package.plan,
        "checks": [outcome.result for outcome in outcomes],
        "disturbed": _disturbed(workspace, before),
        "footprint": {path: list(pair) for path, pair in before.entries.items()},
        "inherited": _inherited(workspace, package, before),
        "left_behind": {path: entry for path, entry in entries.items() if entry},
    }
    return receipt, outcomes


def _reports(workspace: Workspace, runner: Runner, package: Package) -> set[str]:
    checks = [*package.commands, *workspace.rules.always(workspace.worktree.tracked_changes)]
    reports = (report for check in checks for report in runner.reports(check) if report.is_relative_to(workspace.top))
    return {report.relative_to(workspace.top).as_posix() for report in reports}


def discard_bytecode(top: str, paths: Iterable[str]) -> None:
    """Python trusts bytecode whose source has the same size and second, and would run the old code."""
    stems: dict[Path, set[str]] = {}
    for source in (Path(top, path) for path in paths if path.endswith(".py")):
        stems.setdefault(source.parent / "__pycache__", set()).add(source.stem)
    for folder, names in stems.items():
        for compiled in folder.glob("*.pyc"):
            if compiled.name.partition(".")[0] in names:
                compiled.unlink(missing_ok=True)


def _disturbed(workspace: Workspace, before: Footprint) -> list[str]:
    after = workspace.worktree.with_untracked(path for path in workspace.worktree.untracked if path in before.entries)
    paths = (path for path in {*before.snapshot.changes, *after.changes} if workspace.rules.binds(path))
    return sorted(path for path in paths if before.snapshot.entry(path) != after.entry(path))


def _inherited(workspace: Workspace, package: Package, footprint: Footprint) -> list[str]:
    """Paths that another task, verified since the same base, already accounts for."""
    changed = {*workspace.head.since(footprint.base), *footprint.snapshot.changes, *workspace.worktree.untracked}
    places = {locate(path) for path in changed if path.endswith(f"/{EVIDENCE}")} - {package.location}
    mine = own_changes(package.receipt) if package.receipt and package.progress.proof else {}
    paths = set()
    for other in filter(None, (workspace.catalog.load_readable(place) for place in places if place)):
        if other.progress.is_verified and other.receipt:
            theirs = own_changes(other.receipt).items()
            paths |= {
                path for path, (_, after) in theirs if path in footprint.entries and footprint.entries[path][1] == after
            }
    return sorted(path for path in paths if mine.get(path, [None, ""])[1] != footprint.entries[path][1])
