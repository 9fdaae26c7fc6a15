"""What a task waits for among the others: dependencies, triggers, claims and decisions."""

from collections.abc import Sequence
from typing import Any

from openharness.model.findings import Finding
from openharness.model.names import comparable
from openharness.repo.catalog import Summary
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace
from openharness.team.claim_record import Claim
from openharness.team.claim_store import readable_claims
from openharness.team.roster import Roster
from openharness.team.selection import selector


class Teamwork:
    def __init__(self, workspace: Workspace, tasks: Sequence[Standing], problems: list[Finding]) -> None:
        self.roster = Roster(workspace)
        self.places = {(each.task.archived, each.task.name): at for at, each in enumerate(tasks)}
        self.claims: dict[str, list[Claim]] = {}
        claims, unreadable = readable_claims(workspace.git)
        for claim in (claim for claim in claims if claim.root == workspace.root):
            self.claims.setdefault(comparable(claim.task), []).append(claim)
        self.is_ready = None if unreadable else selector(workspace, (), ready=True, due=False)
        problems += unreadable

    def place(self, name: str) -> int | None:
        """Of the task with this id or name, among the board's tasks."""
        other = self.roster.find(name)
        return other and self.places.get((other.archived, other.name))

    def of(self, task: Summary) -> dict[str, Any]:
        names = task.fields.get("depends_on", [])
        # A name stands for a task that cannot be found.
        facts: dict[str, Any] = {"needs": [name if (place := self.place(name)) is None else place for name in names]}
        if task.archived:
            return facts
        return facts | {
            "unmet": len(self.roster.unmet(task)),
            "cycle": self.roster.cycle_of(task),
            "triggers": [[self._named(each.text), each.is_due] for each in self.roster.triggers(task)],
            "claims": [
                [each.worker, each.is_live, each.expires_at] for each in self.claims.get(comparable(task.id), ())
            ],
            "ready": bool(self.is_ready and self.is_ready(task)),
        }

    def _named(self, trigger: str) -> str:
        name, colon, state = trigger.rpartition(":")
        return f"{other.name}:{state}" if colon and (other := self.roster.find(name)) else trigger
