"""The specification and the tasks' parts, as the page needs them."""

from collections.abc import Sequence
from typing import Any

from openharness.memory.spec import Selection, listed_promises
from openharness.model.findings import Finding, noting
from openharness.promises.specification import Specification
from openharness.tasks.parts import family_of
from openharness.tasks.specification import read_specification
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace


def add_promises(
    workspace: Workspace, tasks: Sequence[Standing], cards: list[dict[str, Any]], problems: list[Finding]
) -> list[dict[str, Any]]:
    """Returns the promises, and marks on the cards the decisions that have ended."""
    with noting(problems):
        specification, unreadable = read_specification(workspace)
        known = {(item.code, item.path) for item in problems}
        problems += [item for item in unreadable if (item.code, item.path) not in known]
        places = {each.task.id: at for at, each in enumerate(tasks)}
        _mark_ended_decisions(specification, places, cards)
        promises = []
        for each in listed_promises(workspace, specification, Selection(with_ended=True)):
            promise = each.tracked.promise
            promises.append({
                "id": promise.id, "text": promise.text, "state": each.state, "area": each.area,
                "task": places[promise.task["id"]], "tests": each.definitions, "commands": each.tracked.commands,
                "endedBy": [end.name for end in promise.ends],
                "decisions": [[one.id, one.decision, one.reason] for one in each.decisions],
            })  # fmt: skip
        return promises
    return []


def _mark_ended_decisions(specification: Specification, places: dict[str, int], cards: list[dict[str, Any]]) -> None:
    for task_id, name, end in specification.ended_decisions():
        if task_id in places:
            cards[places[task_id]].setdefault("endedDecisions", {})[name] = end.name


def add_families(workspace: Workspace, tasks: Sequence[Standing], cards: list[dict[str, Any]]) -> None:
    places = {each.task.id: at for at, each in enumerate(tasks)}
    for each, card in zip(tasks, cards, strict=True):
        if each.task.parent in places:
            card["parent"] = places[each.task.parent]
        is_related = each.task.has_parts or (each.task.parent and not each.task.archived)
        if is_related and (package := workspace.catalog.load_readable(each.location)):
            family = family_of(workspace, package)
            card["progress"] = [
                [row.id, row.state, [places[part.info.id] for part in row.parts]] for row in family.rows
            ]
            card["parentAmended"] = bool(family.differences or family.amendments)
