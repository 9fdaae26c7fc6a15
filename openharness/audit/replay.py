"""`audit --replay`: trusts no receipt, and runs the checks on the tip."""

from openharness.audit.custody import staging
from openharness.audit.landed_work import oldest_start
from openharness.audit.proof import prove
from openharness.audit.result import Audit
from openharness.audit.scenes import Scenes
from openharness.audit.span import Span
from openharness.evidence.runner import Outcome
from openharness.gates.proof import problem_text
from openharness.gates.protection import governing
from openharness.model.checks import Check
from openharness.model.findings import Finding, finding
from openharness.model.layout import CONFIG, VERIFICATION, is_bookkeeping, locate
from openharness.model.policy import Policy, Rules
from openharness.model.text import listed
from openharness.repo.signatures import signer_of
from openharness.tasks.workspace import Workspace


def replay(workspace: Workspace, span: Span, audit: Audit, deep: float | None) -> None:
    """Adds its results to the audit."""
    change = span.change
    faulty = {locate(item.path or "") for item in audit.findings if item.severity == "error"}
    tasks = [task for task in audit.verified if task.package.location not in faulty]
    in_force = [*governing(change), *(change.policy(task.package.location.root) for task in tasks)]
    policies = list({policy.root: policy for policy in in_force}.values())
    changed = [path for path in change.paths if not is_bookkeeping(path)]
    always = Rules(policies, signer_of).always(changed) if changed or tasks else []
    oldest = workspace.commit(oldest_start(workspace.git, span, (task.package for task in tasks)))
    with staging(workspace, oldest, span.tip) as stage:
        scenes, audit.always, audit.set_aside = Scenes(workspace, stage, policies), [], stage.aside.paths
        if not tasks and not always:
            return
        stage.touch()
        if failed := scenes.begin():
            audit.findings.append(_failure("setup-failed", _config_of(policies, "setup"), failed))
            return
        audit.always = [scenes.run(check, "") for check in always]
        config = _config_of(policies, "always")
        audit.findings += [_failure("replay-failed", config, each) for each in audit.always if each.result["problem"]]
        for task in tasks:
            package = task.package
            task.replayed = [scenes.run(check, package.location.root) for check in package.commands]
            audit.findings += [
                _failure("replay-failed", package.path(VERIFICATION), outcome, check, package.handle)
                for check, outcome in zip(package.commands, task.replayed, strict=True)
                if outcome.result["problem"]
            ]
        at_tip = scenes.cases
        if disturbed := [path for path in stage.reset() if not any(policy.ignores(path) for policy in policies)]:
            audit.findings.append(finding("run-disturbed", disturbed[0], files=listed(disturbed), task="<task>"))
            return
        passed = [task for task in tasks if _passed(task.replayed)]
        audit.findings += prove(scenes, span, passed, audit.verified, at_tip, deep)
        if scenes.has_shown_the_base and stage.has_build_output and any(each.values("setup") for each in policies):
            scenes.begin()  # Output that was there before must not be left as the base would have it.


def _passed(outcomes: list[Outcome] | None) -> bool:
    return not any(outcome.result["problem"] for outcome in outcomes or ())


def _config_of(policies: list[Policy], key: str) -> str:
    return next((policy.root for policy in policies if policy.values(key)), "") + CONFIG


def _failure(code: str, path: str, outcome: Outcome, check: Check | None = None, task: str = "<task>") -> Finding:
    result = outcome.result
    name = result["id"] if check else f"`{result['command'].partition(chr(10))[0]}`"
    return finding(code, path, check["line"] if check else None, check=name, cause=problem_text(result), task=task)
