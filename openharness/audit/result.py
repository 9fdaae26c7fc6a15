"""What an audit found."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from openharness.model.findings import Finding, Refusal, errors
from openharness.model.package import Package
from openharness.model.receipt import Proof, has_gaps
from openharness.model.reviews import Assessment, assess_all
from openharness.tasks.results import current_proof

if TYPE_CHECKING:
    from openharness.audit.span import Span
    from openharness.evidence.runner import Outcome


@dataclass
class AuditedTask:
    package: Package
    change: str  # verified, unfinished, abandoned, reverted, deleted, imported or updated
    replayed: list[Outcome] | None = None
    proof: Proof | None = None  # Of the replay.

    @property
    def shown_proof(self) -> Proof | None:
        """The replay's, or without a replay the receipt's."""
        if self.replayed is not None or self.change != "verified":
            return self.proof
        return current_proof(self.package, "fresh")


@dataclass
class Audit:
    findings: list[Finding]
    span: Span | None = None
    tasks: list[AuditedTask] = field(default_factory=list)
    unaccounted: list[str] = field(default_factory=list)
    chores: list[str] = field(default_factory=list)  # Those of them that would otherwise need a task.
    always: list[Outcome] | None = None  # None until a replay has run. With chores, the suite is among them.
    promises_run: int = 0  # Of earlier tasks, where no task answers for the change.
    commits: int | None = None  # How many a walk of the history went through.

    @property
    def ok(self) -> bool:
        return not errors(self.findings)

    @property
    def failing(self) -> list[AuditedTask]:
        """The unfinished tasks whose last run failed."""
        return [task for task in self.tasks if task.change == "unfinished" and task.package.progress.result == "failed"]

    @property
    def verdict(self) -> str:
        """One of passed, refused, unfinished and unproven. The last two refuse nothing, and are no pass either."""
        if not self.ok:
            return "refused"
        if self.failing:
            return "unfinished"
        proofs = filter(None, (task.shown_proof for task in self.tasks))
        has_untried_chores = any(item.code in ("chores-untried", "chores-untested") for item in self.findings)
        return "unproven" if has_untried_chores or any(map(has_gaps, proofs)) else "passed"

    def reviews_of(self, task: AuditedTask) -> list[Assessment]:
        """As the target's policy sees them, whatever `evidence.md` says."""
        package = task.package
        if not self.span or task.change != "verified" or not package.receipt:
            return []
        try:
            return assess_all(package, package.receipt["footprint"], self.span.change.rules(package.location.root))
        except Refusal:
            return []

    @property
    def verified(self) -> list[AuditedTask]:
        return [task for task in self.tasks if task.change == "verified"]
