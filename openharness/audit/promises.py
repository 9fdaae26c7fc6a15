"""What a range as a whole does to earlier promises, where no single task answers for all of it."""

from collections.abc import Iterator
from typing import NamedTuple

from openharness.audit.result import Audit
from openharness.audit.span import Span
from openharness.audit.task_work import changes_nothing
from openharness.gates.protection import governing
from openharness.model.findings import Finding, finding
from openharness.model.layout import INFO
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
from openharness.proof.promised_tests import edited_tests
from openharness.proof.promises import Broken, Guard
from openharness.proof.work import Work
from openharness.tasks.workspace import Workspace

_FIX = (
    "correct the code; only if the promise is meant to end: "
    "openharness task-package new <name> --type mechanical --requirement <text> --replaces {typed}"
)


class Trackers:
    """Reads each root's specification at the tip once."""

    def __init__(self, workspace: Workspace, span: Span, audit: Audit) -> None:
        self._workspace, self._span, self._audit = workspace, span, audit
        self._made: dict[str, Tracker] = {}
        self._top = workspace.top

    def look_in(self, top: str) -> None:
        """Says where the tip's files are on disk."""
        self._top = top
        for tracker in self._made.values():
            tracker.top = top

    def of(self, root: str) -> Tracker:
        if root not in self._made:
            self._made[root] = self._make(root)
        return self._made[root]

    def _make(self, root: str) -> Tracker:
        workspace, tip, policy = self._workspace, self._span.tip, self._span.change.policy(root)
        paths = tip.paths()
        layout = self._span.change.now.layout(root)
        places = filter(None, (layout.locate(path) for path in paths if path.endswith(f"/{INFO}")))
        entries, _problems = entries_in(tip, sorted(set(places)), policy)
        if not self._audit.verified:
            # A draft is taken at its word about what it ends.
            entries += [declarations_of(task.package) for task in self._audit.tasks if task.change == "unfinished"]

        def read(path: str) -> bytes | None:
            return content if isinstance(content := tip.read(path), bytes) else None

        definitions = Definitions(read, lambda: paths, policy.is_test, workspace.memo)
        past = Past(root, workspace.commit, policy.is_test, workspace.memo)
        return Tracker(Specification(entries), definitions, past, self._top)


class Whole(NamedTuple):
    """All the changes of one root."""

    policy: Policy
    guard: Guard
    paths: list[str]
    has_tasks: bool  # That change code, and whose proofs have run the suite.

    @property
    def to_run(self) -> list[Tracked]:
        """One task may weaken a test, and the next break what it showed."""
        if self.has_tasks:
            return [each for each in self.guard.in_force if self.guard.edits.edits_a_test(each)]
        return [each for each in self.guard.in_force if not each.paths.isdisjoint(self.paths)]


def wholes(span: Span, audit: Audit, trackers: Trackers, *, will_run: bool) -> list[Whole]:
    found = []
    for policy in (policy for policy in governing(span.change) if policy.prove != "off"):
        tasks = [task.package for task in audit.verified if task.package.location.root == policy.root]
        has_tasks = not all(map(changes_nothing, tasks))
        paths = [path for path in sorted(span.change.paths) if policy.binds(path) and not is_prose(path)]
        if not paths or (has_tasks and len(tasks) == 1):
            continue
        needs_edited_tests = has_tasks or not will_run
        if needs_edited_tests and not _edits_tests(span, policy, paths):
            continue
        recent = {task.package.info.id for task in audit.tasks}
        guard = Guard(trackers.of(policy.root), _work(span, policy, paths), span.tip.blob, own=None, recent=recent)
        found.append(Whole(policy, guard, paths, has_tasks))
    return found


def _work(span: Span, policy: Policy, paths: list[str]) -> Work:
    base, tip = span.change.parents[0].snapshot, span.tip
    pairs = {path: (base.entry(path), tip.entry(path)) for path in paths}
    return Work(gathering.changed_files(tip, pairs, lambda path: tip.blob(tip.entry(path))), policy.is_test, ())


def _edits_tests(span: Span, policy: Policy, paths: list[str]) -> bool:
    """Whether a file that had tests has changed. If none has, the archive need not be read."""
    base = span.change.parents[0].snapshot
    return any(base.entry(path) and (policy.is_test(path) or path.endswith(".rs")) for path in paths)


def broken_findings(whole: Whole, broken: list[Broken]) -> Iterator[Finding]:
    """With no task, they are warnings."""
    for each in {each.promise: each for each in reversed(broken)}.values():
        answers = Answers(whole.policy.language)
        report_broken(answers, [each], whole.paths[0], in_old_form=True)
        remark = (answers.refusals or answers.concerns)[0]
        is_refused = answers.refusals and whole.has_tasks and whole.policy.prove == "require"
        severity, fix = "error" if is_refused else "warning", _FIX.format_map(each.promise.words)
        yield Finding(remark["code"], severity, remark["message"], remark["path"], None, fix)


def edited_findings(whole: Whole, audit: Audit, broken: list[Broken]) -> list[Finding]:
    """Names each promise whose test was changed with no task, unless it is known to be broken."""
    named = {each.promise for each in broken}
    findings = []
    for promise, was, now in edited_tests(whole.guard):
        if now.state != STANDING and promise not in named and was.test.path in audit.unaccounted:
            named.add(promise)
            values = promise.words | {"how": "removed" if now.state == LOST else "edited"}
            findings.append(finding("promise-changed", was.test.path, None, test=quoted(was.test.name), **values))
    return findings
