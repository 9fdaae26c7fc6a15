"""Puts the five questions to the working tree, once a task's checks have passed on it."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from openharness.evidence.runner import Outcome
from openharness.model.checks import SUITE, Check
from openharness.model.layout import ACTIVE, VERIFICATION
from openharness.model.package import Package
from openharness.model.receipt import Proof, Receipt, Remark, own_changes
from openharness.model.seals import digest
from openharness.proof import gathering
from openharness.proof.broken import broken_in_checks
from openharness.proof.inquiry import Answers, Inquiry
from openharness.proof.lab import Lab
from openharness.proof.litter import not_made_by_checks
from openharness.proof.promises import Guard
from openharness.proof.questions import finished, masked, prove
from openharness.proof.work import Work
from openharness.repo.files import reader_of
from openharness.repo.sandbox import private_copy
from openharness.tasks.footprint import is_work, started_at
from openharness.tasks.parts import is_carried_by_parts
from openharness.tasks.specification import read_specification, tracker_for
from openharness.tasks.workspace import Workspace


@contextmanager
def private_lab(workspace: Workspace) -> Iterator[Lab]:
    """Yields a lab that makes its copy only if an experiment needs one."""
    packages = (f"/{ACTIVE}",)
    with ExitStack() as stack:
        yield Lab(
            lambda on_progress: stack.enter_context(private_copy(workspace.git, workspace.root, on_progress, packages)),
            workspace.root, workspace.watcher, workspace.policy.proof_budget,
        )  # fmt: skip


def saved_meanwhile(appeared: list[str], outcomes: Sequence[Outcome], lab: Lab) -> list[str] | None:
    return not_made_by_checks(appeared, outcomes, lab) if appeared else []


def prove_run(
    workspace: Workspace, package: Package, receipt: Receipt, outcomes: Sequence[Outcome], others: Sequence[Receipt],
    recent: Sequence[Package], lab: Lab, *, changes: str | None, deep: float | None,
) -> Proof:  # fmt: skip
    """`recent` are the tasks whose records have changed since the base, and `others` the receipts of those verified."""
    inquiry = _inquiry(workspace, package, receipt, outcomes, others, recent)
    inquiry.declared_change = changes or package.progress.declared_change
    inquiry.fault_seconds = deep or 0
    key = _content_key(workspace, inquiry, receipt)
    proof: Proof | None = workspace.memo.get(key)
    if proof is None:
        proof = prove(inquiry, lab)
        # A refusal or a gap may be mended outside the tree, such as by installing the project another way.
        if not proof["refusals"] and not proof["untried"]:
            workspace.memo.put(key, proof)
    return finished(_with_earlier_flakes(proof, inquiry, receipt), workspace.rules.prove, workspace.masker.output)


def promises_failing(workspace: Workspace, package: Package, outcomes: Sequence[Outcome]) -> list[Remark]:
    tracker = tracker_for(workspace, read_specification(workspace, [package])[0])
    remarks = broken_in_checks(tracker, package.info.id, outcomes, package.path(VERIFICATION), workspace.language)
    return [masked(each, workspace.masker.output) for each in remarks]


def _inquiry(
    workspace: Workspace, package: Package, receipt: Receipt, outcomes: Sequence[Outcome], others: Sequence[Receipt],
    recent: Sequence[Package],
) -> Inquiry:  # fmt: skip
    git, head, policy, read = workspace.git, workspace.head, workspace.policy, reader_of(workspace.top)
    has_parts = is_carried_by_parts(workspace, package)
    # A second task for the same files has none of its own, and shares the first one's proof.
    shares_work = not has_parts and not package.progress.is_existing
    own = own_changes(receipt) or (receipt["footprint"] if shares_work else {})
    pairs = {
        path: (before, after)
        for path, (before, after) in own.items()
        if before != after and is_work(policy, path, before)
    }
    changes = gathering.earlier_tasks_work(pairs, others, pairs, lambda entry: head.blob(entry) is not None)
    work = Work(gathering.changed_files(head, changes, read), policy.is_test, package.commands)
    uncounted = (path for path in workspace.worktree.untracked if path not in receipt["footprint"])
    unrecorded = gathering.unrecorded_files(git, filter(workspace.rules.binds, uncounted))
    if not gathering.builds_something(policy.setup):
        unrecorded |= gathering.ignored_handwork(git, work, started_at(package))
    suite = next((outcome for outcome in outcomes if outcome.check["id"] == SUITE), None)
    tracker = tracker_for(workspace, read_specification(workspace, [package])[0])
    recent_ids = {each.info.id for each in (package, *recent)}
    return Inquiry(
        package=package,
        work=work,
        outcomes=[outcome for outcome in outcomes if outcome.check in package.commands],
        suite=suite,
        old_suite=_replaced_suite(workspace, suite),
        unrecorded={path: file for path, file in unrecorded.items() if workspace.rules.binds(path)},
        is_test=policy.is_test,
        read=read,
        files_with=git.files_with,
        list_paths=git.visible_paths,
        language=policy.language,
        guard=Guard(
            tracker, work, head.blob, own=package.info.id, recent=recent_ids, suite_cases=suite.cases if suite else ()
        ),
        policy_suite=policy.suite,
        has_parts=has_parts,
        is_built_elsewhere=gathering.builds_something(policy.setup),
    )


def _replaced_suite(workspace: Workspace, suite: Outcome | None) -> Check | None:
    landed = workspace.rules.policies[-1].suite
    return landed if landed and suite and landed["command"] != suite.check["command"] else None


def _content_key(workspace: Workspace, inquiry: Inquiry, receipt: Receipt) -> str:
    """Names all that the answers depend on."""
    runs = [(each.result, sorted(each.cases), each.loaded) for each in (*inquiry.outcomes, inquiry.suite) if each]
    unrecorded = [
        (path, os.path.lexists(file := workspace.absolute(path)) and os.lstat(file).st_mtime_ns)
        for path in inquiry.unrecorded
    ]
    task = [inquiry.plan_path, receipt["documents"], inquiry.package.progress.is_refactor, inquiry.declared_change]
    promises = [inquiry.guard.key, inquiry.has_parts]
    tree = [
        receipt["run"]["base"],
        receipt["footprint"],
        [(file.path, file.before) for file in inquiry.work.files.values()],
    ]
    policies = [policy.data for policy in workspace.rules.policies]
    return "proof " + digest(
        json.dumps([task, promises, tree, runs, unrecorded, policies, inquiry.fault_seconds], sort_keys=True)
    )


def _with_earlier_flakes(proof: Proof, inquiry: Inquiry, receipt: Receipt) -> Proof:
    """A test that failed in the last run, on these very files, has not been mended by them."""
    earlier = inquiry.package.receipt
    if (
        earlier is None
        or earlier["footprint"] != receipt["footprint"]
        or earlier["run"]["base"] != receipt["run"]["base"]
    ):
        return proof
    answers, ran = Answers(inquiry.language), {result["digest"] for result in receipt["checks"]}
    failed = [name for result in earlier["checks"] if result["digest"] in ran for name in result.get("failing", [])]
    if failed:
        answers.remark("test-flaky", inquiry.plan_path, tests=answers.named(dict.fromkeys(failed)))
    known = (
        [each for each in earlier["proof"]["concerns"] if each["code"] == "test-flaky"] if "proof" in earlier else []
    )
    added = [each for each in (*answers.concerns, *known) if each not in proof["concerns"]]
    return proof | {"concerns": [*proof["concerns"], *added]}
