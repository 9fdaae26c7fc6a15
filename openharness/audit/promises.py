"""What a range does to earlier promises, where no task answers for it."""

from collections.abc import Iterator
from typing import NamedTuple

from openharness.audit.result import Audit
from openharness.audit.span import Span
from openharness.audit.task_work import changes_nothing
from openharness.gates.protection import governing
from openharness.model.findings import Finding, finding
from openharness.model.layout import INFO, locate
from openharness.model.policy import Policy
from openharness.model.promises import LOST, STANDING
from openharness.model.source_files import is_prose
from openharness.promises.definitions import Definitions
from openharness.promises.entries import declarations_of
from openharness.promises.past import Past
from openharness.promises.sources import entries_in
from openharness.promises.specification import Specification
from openharness.promises.states import Tracked, Tracker
from openharness.proof import gathering
from openharness.proof.broken import report_broken
from openharness.proof.inquiry import Answers, quoted
from openharness.proof.promises import Broken, Guard
from openharness.proof.work import Work
from openharness.tasks.workspace import Workspace

_FIX = "correct the code; only if the promise is meant to end: openharness task-package new <name> --replaces {typed}"


class Untasked(NamedTuple):
    """The changes of one root that no verified task stands for."""

    policy: Policy
    guard: Guard
    paths: list[str]

    @property
    def near(self) -> list[Tracked]:
        """By whole files, since no suite has run."""
        return [each for each in self.guard.in_force if not each.paths.isdisjoint(self.paths)]


def tracker_at_the_tip(workspace: Workspace, span: Span, audit: Audit, root: str, top: str) -> Tracker:
    """A task that the range leaves unfinished is taken at its word about what it ends."""
    policy, paths = span.change.policy(root), span.tip.paths()
    places = {place for path in paths if path.endswith(f"/{INFO}") and (place := locate(path)) and place.root == root}
    entries, _problems = entries_in(span.tip, sorted(places), policy)
    if not any(task.package.location.root == root for task in audit.verified):
        entries += [declarations_of(task.package) for task in audit.tasks if task.change == "unfinished"]

    def read(path: str) -> bytes | None:
        return content if isinstance(content := span.tip.read(path), bytes) else None

    definitions = Definitions(read, lambda: paths, policy.is_test, workspace.memo)
    return Tracker(
        Specification(entries), definitions, Past(root, workspace.commit, policy.is_test, workspace.memo), top
    )


def untasked(workspace: Workspace, span: Span, audit: Audit, *, only_tests: bool) -> list[Untasked]:
    """With `only_tests`, a root counts only if the range edits or removes a test there."""
    change, base = span.change, span.change.parents[0].snapshot
    proven = {task.package.location.root for task in audit.verified if not changes_nothing(task.package)}
    found = []
    for policy in (policy for policy in governing(change) if policy.root not in proven and policy.prove != "off"):
        paths = [path for path in audit.unaccounted if policy.binds(path) and not is_prose(path)]
        if not paths or (only_tests and not any(base.entry(path) and _may_hold_tests(policy, path) for path in paths)):
            continue
        pairs = {path: (base.entry(path), span.tip.entry(path)) for path in paths}
        files = gathering.changed_files(span.tip, pairs, lambda path: span.tip.blob(span.tip.entry(path)))
        work = Work(files, policy.is_test, ())
        if not only_tests or any(each.old_tests for each in work.test_syntax) or not all(f.exists for f in work.tests):
            tracker = tracker_at_the_tip(workspace, span, audit, policy.root, workspace.top)
            recent = {task.package.info.id for task in audit.tasks}
            found.append(Untasked(policy, Guard(tracker, work, span.tip.blob, own=None, recent=recent), paths))
    return found


def _may_hold_tests(policy: Policy, path: str) -> bool:
    return policy.is_test(path) or path.endswith(".rs")


def broken_findings(root: Untasked, broken: list[Broken]) -> Iterator[Finding]:
    """There is no task to amend, so the fix is another."""
    for each in {each.promise: each for each in reversed(broken)}.values():
        answers = Answers(root.policy.language)
        report_broken(answers, [each], root.paths[0], in_old_form=True)
        remark = [*answers.refusals, *answers.concerns][0]
        yield Finding(
            remark["code"], "warning", remark["message"], remark["path"], None, _FIX.format_map(each.promise.words)
        )


def edited_findings(root: Untasked, broken: list[Broken]) -> list[Finding]:
    """Names each promise whose test is no longer what it was, unless it is known to be broken."""
    known = {each.promise for each in broken}
    named: dict[object, Finding] = {}
    for promise, was, now in root.guard.edited_tests():
        if now.state != STANDING and promise not in known:
            values = promise.words | {"how": "removed" if now.state == LOST else "edited"}
            named.setdefault(
                promise, finding("promise-changed", was.test.path, None, test=quoted(was.test.name), **values)
            )
    return list(named.values())
