"""Where a task stands and what to do next: what every command on a task returns."""

from typing import TYPE_CHECKING, NamedTuple

from openharness.model.findings import Finding
from openharness.model.layout import Location
from openharness.model.states import stage_of
from openharness.repo.catalog import Summary, summarise
from openharness.tasks.workspace import Workspace

if TYPE_CHECKING:
    from openharness.evidence.runner import Outcome
    from openharness.model.package import Package


class Standing(NamedTuple):
    task: Summary
    location: Location
    evidence: str
    findings: tuple[Finding, ...] = ()
    gates_passed: tuple[str, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    began_as: str | None = None  # The state in which a command that writes found the task.

    @property
    def has_moved(self) -> bool:
        return self.began_as not in (None, self.task.status)

    @property
    def next_step(self) -> str | None:
        if self.task.archived and (self.evidence != "stale" or self.task.outcome):
            return None
        if waiting := [item.fix for item in self.findings if item.code in ("parts-open", "parts-missing")]:
            return waiting[0]
        command = f"openharness task-package advance {self.location.handle(self.task.id)}"
        return f"{command} --to archived" if self.task.status == "verified" else command

    @property
    def description(self) -> str:
        stage = stage_of(self.task.status)
        if stage and not stage.document and self.evidence == "stale":
            return "The checks must run again"
        if (
            self.task.status in ("verification_designing", "implementing")
            and self.task.has_parts
            and self.evidence != "fresh"
        ):
            return "Its parts carry it out"
        if self.task.status == "implementing" and self.task.is_existing and self.evidence != "fresh":
            return "Give each requirement a test"
        if self.task.status in ("implementing", "verifying") and self.evidence == "fresh":
            return "The checks have passed" if self.task.run == "passed" else "A review is awaited"
        return stage.description if stage else self.task.label.capitalize()


def standing(workspace: Workspace, package: Package) -> Standing:
    evidence = "none"
    if package.progress.run:
        from openharness.tasks.freshness import evidence_state

        evidence = evidence_state(workspace, package)
    return Standing(summarise(package.location, package.info), package.location, evidence)
