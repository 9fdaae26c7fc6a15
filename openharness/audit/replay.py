"""`audit --replay`: trusts no receipt. It runs the checks on the tip, and asks the five questions again."""

import os
from contextlib import AbstractContextManager
from math import inf
from pathlib import Path
from typing import NamedTuple

from openharness.audit.landed_work import require_history
from openharness.audit.promises import Trackers, Whole, broken_findings, edited_findings, wholes
from openharness.audit.result import Audit, AuditedTask
from openharness.audit.setup import Setup, setup_of
from openharness.audit.span import Span
from openharness.audit.task_work import changes_of, declared_change
from openharness.evidence.runner import Outcome
from openharness.gates.parts import live_parts
from openharness.gates.proof import problem_text, remark_finding
from openharness.gates.protection import governing
from openharness.model.checks import SUITE, Check
from openharness.model.findings import Finding, as_warning, finding
from openharness.model.layout import CONFIG, VERIFICATION, is_bookkeeping, is_dependency
from openharness.model.policy import Policy, Rules
from openharness.model.receipt import Proof, proof_not_asked
from openharness.model.snapshot import policy_in
from openharness.model.source_files import is_code, is_prose
from openharness.model.text import listed
from openharness.proof import gathering
from openharness.proof.broken import broken_in_checks
from openharness.proof.inquiry import Answers, Inquiry, Untried
from openharness.proof.lab import Lab, runner_in
from openharness.proof.promises import Guard
from openharness.proof.questions import finished, masked, prove
from openharness.proof.work import Work
from openharness.repo.files import discard_bytecode, reader_of
from openharness.repo.sandbox import File, Sandbox, in_place, private_copy
from openharness.repo.signatures import signer_of
from openharness.repo.snapshots import compose
from openharness.repo.versions import file_by_file, uncommitted_in_submodules
from openharness.runners.base import Request
from openharness.tasks.footprint import started_at
from openharness.tasks.run import new_logs_folder
from openharness.tasks.workspace import Workspace

CI_FAULT_SECONDS = 300
# `CI` alone does not show that the checkout is thrown away: people and agents set it to quieten their tools.
_CI_HOSTS = (
    "GITHUB_ACTIONS",
    "GITLAB_CI",
    "BUILDKITE",
    "CIRCLECI",
    "TF_BUILD",
    "JENKINS_URL",
    "BITBUCKET_BUILD_NUMBER",
)
# Through the first five a check could write to the job's summary or its later steps; the last hides stale bytecode.
_WITHHELD = ("GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_PATH", "GITHUB_STATE", "PYTHONPYCACHEPREFIX")


class _Replay(NamedTuple):
    workspace: Workspace
    span: Span
    audit: Audit
    sandbox: Sandbox
    policies: list[Policy]
    logs: str
    trackers: Trackers
    setup: Setup


def replay(workspace: Workspace, span: Span, audit: Audit, deep: float | None) -> None:
    """Adds its results to the audit."""
    tasks, policies, always = _what_to_run(span, audit)
    require_history(workspace.git, span, [task.package for task in tasks])
    audit.always = []
    trackers = Trackers(workspace, span, audit)
    of_the_range = [whole for whole in wholes(span, audit, trackers, will_run=True) if whole.to_run]
    setup = setup_of(span.change, policies)
    must_pass = bool(tasks or always or audit.chores or setup.is_new)
    if not must_pass and not of_the_range:
        return
    with _sandbox_for(workspace, span) as sandbox:
        logs = new_logs_folder(workspace, "replay")
        job = _Replay(workspace, span, audit, sandbox, policies, logs, trackers, setup)
        trackers.look_in(str(sandbox.top))
        _bring_to_the_tip(job)
        # A `setup` that nobody has reviewed yet may not rewrite the code, or its tests.
        code = {path: sign for path, sign in _signatures(job).items() if is_code(path)} if setup.is_new else {}
        if failure := _set_up(job):
            # Promises alone refuse nothing.
            audit.findings.append(failure if must_pass else as_warning(failure))
            return
        before = _signatures(job) | code
        suites = _run_checks(job, tasks, always)
        if _require_undisturbed(job, before):
            for task in (task for task in tasks if not any(each.result["problem"] for each in task.replayed or ())):
                task.proof = _prove(job, task, suites.get(task.package.location.root), deep)
                _report(audit, task, task.proof)
            for whole in of_the_range:
                _ask_of_the_promises(job, whole)


def _what_to_run(span: Span, audit: Audit) -> tuple[list[AuditedTask], list[Policy], list[Check]]:
    change = span.change
    faulty = {change.locate(item.path or "") for item in audit.findings if item.severity == "error"}
    tasks = [task for task in audit.verified if task.package.location not in faulty]
    in_force = [*governing(change), *(change.policy(task.package.location.root) for task in tasks)]
    policies = list({policy.root: policy for policy in in_force}.values())
    changed = [path for path in change.paths if not is_bookkeeping(path)]
    return tasks, policies, Rules(policies, signer_of).always(changed) if changed or tasks else []


def _is_ci() -> bool:
    return os.environ.get("CI", "").lower() not in ("", "0", "false") or any(map(os.environ.get, _CI_HOSTS))


def _sandbox_for(workspace: Workspace, span: Span) -> AbstractContextManager[Sandbox]:
    git = workspace.git
    if any(map(os.environ.get, _CI_HOSTS)) and git.head == span.tip.id and not workspace.worktree.tracked_changes:
        return in_place(git)
    return private_copy(git, workspace.root, lambda: workspace.watcher.running("making a private copy", 0))


def _bring_to_the_tip(job: _Replay) -> None:
    """A copy of someone's checkout also has their uncommitted work, and perhaps another branch."""
    workspace, sandbox, tip = job.workspace, job.sandbox, job.span.tip
    for name in _WITHHELD:
        sandbox.environment.pop(name, None)
    if not sandbox.is_in_place:
        undone = {path: (now, was) for path, (was, now) in workspace.worktree.tracked_changes.items()}
        to_the_tip = file_by_file(workspace.git, compose(undone, tip.since(workspace.head)))
        files: dict[str, File] = dict.fromkeys(path for path in workspace.worktree.untracked if not is_dependency(path))
        files |= uncommitted_in_submodules(workspace.git)
        files |= {path: file for path, (_now, file) in to_the_tip.items()}
        sandbox.start_from(files, tip.revision)
    changed = [path for path in job.span.change.paths if (sandbox.top / path).is_file()]
    for path in changed:
        os.utime(sandbox.top / path)  # Newer than anything that was built from an earlier version.
    discard_bytecode(sandbox.top, changed)


def _set_up(job: _Replay) -> Finding | None:
    """Returns the failure of a step, if one fails."""
    for step in job.setup.steps:
        outcome = runner_in(job.sandbox, "", job.logs, job.workspace.watcher).run(step)
        if outcome.result["exit_code"] != 0:
            return _failure("setup-failed", step["cwd"][1:] + CONFIG, outcome)
    job.sandbox.keep_what_runs_made()
    return None


def _run_checks(job: _Replay, tasks: list[AuditedTask], always: list[Check]) -> dict[str, Outcome]:
    """Runs each distinct command once. Returns the suite's outcome for each root that has one."""
    audit, change = job.audit, job.span.change
    request = Request(watched={path.rpartition("/")[2] for path in change.paths if path.endswith(".py")})
    runner = runner_in(job.sandbox, "", job.logs, job.workspace.watcher)
    audit.always = runner.run_all(always, request)
    config = next((policy.root for policy in job.policies if policy.values("always")), "") + CONFIG
    audit.findings += [_failure("replay-failed", config, each) for each in audit.always if each.result["problem"]]
    for suite, path in _suites_for_chores(job):
        audit.always += (ran := runner.run_all([suite], request))
        audit.findings += [_failure("chore-failed", path, each) for each in ran if each.result["problem"]]
    suites: dict[str, Outcome] = {}
    for task in tasks:
        package, root = task.package, task.package.location.root
        outcomes = runner.for_root(root).run_all(package.commands, request, suite=_suite(job, root))
        task.replayed = [each for each in outcomes if each.check["id"] != SUITE]
        if len(outcomes) > len(task.replayed):
            suites[root] = outcomes[-1]
        if any(each.result.get("failing") for each in task.replayed):
            language, plan = change.policy(root).language, package.path(VERIFICATION)
            remarks = broken_in_checks(job.trackers.of(root), package.info.id, task.replayed, plan, language)
            audit.findings += [remark_finding(package, masked(each, job.workspace.masker.output)) for each in remarks]
        for failed in (each for each in task.replayed if each.result["problem"]):
            audit.findings.append(_failure("replay-failed", package.path(VERIFICATION), failed, package.handle))
    return suites


def _suites_for_chores(job: _Replay) -> list[tuple[Check, str]]:
    """Returns the suite of each root that has a chore, or lies around one, with the first such path."""
    first = {
        each.root: next((path for path in job.audit.chores if path.startswith(each.root)), None)
        for each in job.policies
    }
    return [(policy.suite, path) for policy in job.policies if policy.suite and (path := first[policy.root])]


def _suite(job: _Replay, root: str) -> Check | None:
    """The tip's suite runs on the tip. If the target has another, that one runs as an old test."""
    change = job.span.change
    target, own = change.policy(root), policy_in(change.snapshot, root, change.memo)
    needs_proof = target.prove != "off" and any(
        not is_prose(path) and not is_bookkeeping(path) for path in change.paths
    )
    return ((own and own.suite) or target.suite) if needs_proof else None


def _signatures(job: _Replay) -> dict[str, tuple[int, int] | None]:
    """Returns the time and size of each of the tip's files."""
    signatures: dict[str, tuple[int, int] | None] = {}
    for path in job.span.tip.paths():
        file = Path(job.sandbox.top, path)
        status = file.stat() if file.is_file() and not file.is_symlink() else None
        signatures[path] = status and (status.st_mtime_ns, status.st_size)
    return signatures


def _require_undisturbed(job: _Replay, before: dict[str, tuple[int, int] | None]) -> bool:
    def differs(path: str) -> bool:
        file = job.sandbox.top / path
        stored = file.is_file() and job.workspace.git.text("hash-object", f"--path={path}", "--", str(file))
        return not (job.span.tip.entry(path) or "").endswith(f" {stored}")

    touched = (path for path, now in _signatures(job).items() if now != before[path])
    disturbed = [path for path in touched if all(policy.binds(path) for policy in job.policies) and differs(path)]
    if disturbed:
        job.audit.findings.append(finding("run-disturbed", disturbed[0], files=listed(disturbed), task="<task>"))
    return not disturbed


def _prove(job: _Replay, task: AuditedTask, suite: Outcome | None, deep: float | None) -> Proof:
    package = task.package
    policy = job.span.change.policy(package.location.root)
    if policy.prove == "off":
        return proof_not_asked([item["id"] for item in package.requirements])
    job.sandbox.show({})
    inquiry = _inquiry(job, task, suite, deep)

    def attempt(setup: list[Check]) -> Proof:
        lab = _lab(job, policy, package.location.root)
        lab.setup = setup
        return prove(inquiry, lab)

    # Building again for each version is slow, so it is done only where the tests may not run the sources.
    steps = job.setup.steps
    must_build = bool(steps) and not inquiry.work.targets
    proof = attempt(steps if must_build else [])
    if steps and not must_build and (proof["refusals"] or proof["untried"]):
        proof, must_build = attempt(steps), True
    if job.sandbox.show({}) and must_build and (failure := _set_up(job)):
        job.audit.findings.append(failure)
    return finished(proof, policy.prove, job.workspace.masker.output)


def _lab(job: _Replay, policy: Policy, root: str) -> Lab:
    return Lab(lambda _progress: job.sandbox, root, job.workspace.watcher, inf if _is_ci() else policy.proof_budget)


def _ask_of_the_promises(job: _Replay, whole: Whole) -> None:
    audit, promises = job.audit, whole.to_run
    lab, broken = _lab(job, whole.policy, whole.policy.root), []
    try:
        broken = whole.guard.broken_among(promises, whole.policy.suite, lab.run_checks)
        audit.promises_run += len(promises)
    except Untried as untried:
        audit.findings.append(finding("promises-untried", cause=Answers("en").reason(untried)))
    job.sandbox.show({})
    broken = [each._replace(cause=job.workspace.masker.output(each.cause)) for each in broken]
    said = {item.message for item in audit.findings}
    audit.findings += [item for item in broken_findings(whole, broken) if item.message not in said]
    audit.findings += edited_findings(whole, audit, broken)


def _inquiry(job: _Replay, task: AuditedTask, suite: Outcome | None, deep: float | None) -> Inquiry:
    workspace, span, package = job.workspace, job.span, task.package
    policy, read = span.change.policy(package.location.root), reader_of(job.sandbox.top)
    verified = [each.package for each in job.audit.verified]
    root = package.location.root
    has_parts = package.info.has_parts and bool(
        live_parts(package, span.change.now.mentioning(root, [package.info.id]))
    )
    files = gathering.changed_files(span.tip, changes_of(package, verified, span.change, has_parts=has_parts), read)
    work = Work(files, policy.is_test, package.commands)
    may_have_handwork = not job.sandbox.is_in_place and not gathering.builds_something(job.setup.steps)
    ignored = gathering.ignored_handwork(workspace.git, work, started_at(package)) if may_have_handwork else {}
    old_suite = policy.suite
    recent = {each.package.info.id for each in job.audit.tasks}
    return Inquiry(
        package=package,
        work=work,
        outcomes=task.replayed or [],
        suite=suite,
        old_suite=old_suite if suite and old_suite and old_suite["command"] != suite.check["command"] else None,
        declared_change=declared_change(package, verified),
        unrecorded={path: file for path, file in ignored.items() if policy.binds(path) and not span.tip.entry(path)},
        is_test=policy.is_test,
        read=lambda path: content if isinstance(content := span.tip.read(path), bytes) else None,
        files_with=lambda word: workspace.git.files_with(word, span.tip.revision),
        list_paths=span.tip.paths,
        language=policy.language,
        guard=Guard(
            job.trackers.of(root),
            work,
            span.tip.blob,
            own=package.info.id,
            recent=recent,
            suite_cases=suite.cases if suite else (),
        ),
        policy_suite=policy.suite,
        has_parts=has_parts,
        fault_seconds=deep or (CI_FAULT_SECONDS if _is_ci() else 0),
    )


def _report(audit: Audit, task: AuditedTask, proof: Proof) -> None:
    audit.findings += [remark_finding(task.package, remark) for remark in proof["refusals"]]
    audit.findings += [as_warning(remark_finding(task.package, remark)) for remark in proof["concerns"]]


def _failure(code: str, path: str, outcome: Outcome, task: str = "<task>") -> Finding:
    result, line = outcome.result, outcome.check["line"] or None
    name = result["id"] if line else f"`{result['command'].partition(chr(10))[0]}`"
    return finding(code, path, line, check=name, cause=problem_text(result), task=task)
