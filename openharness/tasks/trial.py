"""`doctor --run`: tries the policy's `setup` and `suite` in a private copy."""

from typing import NamedTuple

from openharness.evidence.runner import Outcome
from openharness.gates.proof import problem_text
from openharness.model.checks import SETUP
from openharness.model.findings import Finding, finding
from openharness.model.layout import CONFIG
from openharness.proof.lab import runner_in
from openharness.repo.sandbox import private_copy
from openharness.tasks.run import new_logs_folder
from openharness.tasks.workspace import Workspace

_NOT_FOUND = 127


class Tried(NamedTuple):
    key: str  # setup or suite
    outcome: Outcome
    passed: bool


def try_policy(workspace: Workspace) -> tuple[list[Tried], list[Finding]]:
    """Stops at the first command that fails."""
    policy, config, watcher = workspace.policy, workspace.root + CONFIG, workspace.watcher
    findings = [] if policy.suite else [finding("suite-unset", config)]
    tried: list[Tried] = []
    if not (checks := [*policy.setup, *filter(None, [policy.suite])]):
        return tried, findings
    logs = new_logs_folder(workspace, "doctor")
    with private_copy(workspace.git, workspace.root, lambda: watcher.running("making a private copy", 0)) as copy:
        for check in checks:
            outcome = runner_in(copy, "", logs, watcher).run(check)
            if check["id"] == SETUP:
                tried.append(Tried("setup", outcome, outcome.result["exit_code"] == 0))
            else:
                tried.append(Tried("suite", outcome, not outcome.result["problem"]))
            if not tried[-1].passed:
                return tried, [*findings, _failure(config, tried[-1])]
    return tried, findings


def _failure(config: str, tried: Tried) -> Finding:
    result = tried.outcome.result
    return finding(
        "trial-failed", config, key=tried.key, command=result["command"].partition("\n")[0],
        cause=problem_text(result), remedy=_remedy(tried.outcome), log=tried.outcome.log,
    )  # fmt: skip


def _remedy(outcome: Outcome) -> str:
    if "outside the private copy" in outcome.output:
        return "activate the project's virtual environment (`python -m venv .venv && . .venv/bin/activate` makes one)"
    if outcome.result["exit_code"] == _NOT_FOUND or "No module named" in outcome.output:
        return "install what it cannot find (under `setup`, if CI needs it too)"
    return "correct what it reports"
