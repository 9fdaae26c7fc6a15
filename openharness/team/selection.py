"""Which tasks `list` shows."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from openharness.model.fields import LIST_FIELDS, TEXT_FIELDS
from openharness.model.findings import Refusal, refusal
from openharness.model.names import comparable
from openharness.model.states import is_before
from openharness.repo.catalog import Summary
from openharness.tasks.workspace import Workspace
from openharness.team.claim_store import known_claims
from openharness.team.roster import Roster, same


def selector(
    workspace: Workspace, wanted: Sequence[tuple[str, str]], *, ready: bool, due: bool
) -> Callable[[Summary], bool]:
    roster = Roster(workspace)
    claims = known_claims(workspace.git) if ready and workspace.place.in_git else []
    claimed = {(comparable(claim.task), claim.root) for claim in claims if claim.is_live}
    tests = [_test(roster, key.strip().lower().replace("-", "_"), text.strip()) for key, text in wanted]

    def is_due(task: Summary) -> bool:
        return any(trigger.is_due for trigger in roster.triggers(task))

    def is_ready(task: Summary) -> bool:
        attention, fields = task.fields.get("attention", "active"), task.fields
        is_awake = is_due(task) if "trigger" in fields and attention != "parked" else attention == "active"
        is_free = (comparable(task.id), workspace.root) not in claimed and "decision_gate" not in fields
        return is_before(task.status, "verifying") and is_awake and is_free and not roster.unmet(task)

    tests += [is_ready] * ready + [is_due] * due
    return lambda task: all(test(task) for test in tests)


def _test(roster: Roster, key: str, text: str) -> Callable[[Summary], bool]:
    if key not in (known := ("owner", "status", *TEXT_FIELDS, *LIST_FIELDS)):
        raise refusal(
            "usage", cause=f"`{key}` is not one of {', '.join(known)}", command="openharness task-package list"
        )

    def canonical(value: str) -> str:
        if key == "trigger":
            with suppress(Refusal):
                return roster.trigger(value).text
        return other.id if key == "depends_on" and (other := roster.find(value)) else value

    def test(task: Summary) -> bool:
        value = {"owner": task.owner, "status": task.label, "attention": "active", **task.fields}.get(key, "")
        values = value if isinstance(value, list) else [value] * bool(value)
        if text in ("", "*"):
            return bool(values) == bool(text)
        return any(same(canonical(each), canonical(text)) for each in values)

    return test
