"""Everything that the page shows, asked of the same code that answers the command line."""

import os
import time
from contextlib import suppress
from typing import Any, NamedTuple

from openharness.board.dossiers import Dossiers
from openharness.board.progress import hindrances, requirement_results
from openharness.board.promises import add_families, add_promises
from openharness.board.teamwork import Teamwork
from openharness.model.findings import Finding, Refusal, finding
from openharness.model.layout import INFO, package_folder
from openharness.model.package import Package
from openharness.model.policy import Policy
from openharness.model.states import STAGES
from openharness.tasks.listing import list_tasks
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace
from openharness.team.roster import priority_order

_FIELDS = ("line", "primary_worker", "priority", "attention", "next_action", "artifacts")


class Board(NamedTuple):
    language: str
    listing: dict[str, Any]  # What the page reads at once.
    pages: list[str]  # JSON for each task, which the page reads when it is needed.
    problems: list[Finding]

    @property
    def counts(self) -> dict[str, int]:
        tasks = self.listing["tasks"]
        archived, waiting = (sum(key in task for task in tasks) for key in ("archived", "waits"))
        return {"open": len(tasks) - archived, "waiting": waiting, "archived": archived}


def gather(workspace: Workspace) -> Board:
    tasks, problems = list_tasks(workspace, with_archive=True)
    tasks.sort(key=lambda each: priority_order(each.task))
    policies = [Policy(workspace.root, {})]
    with suppress(Refusal):  # It is among the problems already.
        policies = list(workspace.rules.policies)
    dossiers = Dossiers(workspace, ascii([policy.data for policy in policies]))
    teamwork, cards, pages = Teamwork(workspace, tasks, problems), [], []
    for at, each in enumerate(tasks):
        workspace.watcher.counting("tasks", at, len(tasks))
        card, page, faults = _task(workspace, each, dossiers)
        cards.append(card | teamwork.of(each.task))
        pages.append(page)
        problems += faults
    workspace.watcher.idle()
    _mark_superseded(tasks, cards)
    add_families(workspace, tasks, cards)
    promises = add_promises(workspace, tasks, cards, problems)
    problems = list(dict.fromkeys(problems))
    listing = {
        "project": os.path.basename(workspace.absolute(workspace.root)),
        "made": time.time(),
        "branch": workspace.trunk.present_branch,
        "commit": (workspace.git.head or "")[:8],
        "stages": [stage.state for stage in STAGES],
        "lines": policies[0].lines,
        "promises": promises,
        "problems": [[package_folder(item.path or ""), item.message, item.fix] for item in problems],
        # Most keys are empty for most tasks.
        "tasks": [{key: value for key, value in card.items() if value or key == "parent"} for card in cards],
    }
    return Board(policies[0].language, listing, pages, problems)


def _task(workspace: Workspace, each: Standing, dossiers: Dossiers) -> tuple[dict[str, Any], str, list[Finding]]:
    """Its card, its page and its faults. Whatever was learnt before a fault is kept."""
    task, page, faults = each.task, "{}", list[Finding]()
    card: dict[str, Any] = {
        "id": task.id, "name": task.name, "folder": each.location.folder, "title": task.title, "summary": task.summary,
        "owner": task.owner, "type": task.task_type, "status": task.status, "label": task.label, "done": task.done,
        "archived": task.archived, "verified": task.verified, "evidence": each.evidence, "waits": [],
        **{key: task.fields.get(key) for key in _FIELDS},
    }  # fmt: skip
    try:
        dossier = dossiers.of(each, files := dossiers.files(each))
        card |= dossier["facts"]
        page, faults = dossier["page"], list(map(Finding._make, dossier["problems"]))
        if not task.archived or (each.evidence not in ("none", "landed") and not task.outcome):
            package = Package(each.location, files, workspace.memo)
            card |= requirement_results(workspace, package, each.evidence) | hindrances(workspace, package, each)
    except Refusal as refused:
        faults += refused.findings
    except OSError as error:
        faults.append(finding("file-error", each.location.folder, cause=error.strerror))
    if not task.archived and (decision := task.fields.get("decision_gate")):
        fix = finding("decision-waiting", each.location.path(INFO), text="", task=each.location.handle(task.id)).fix
        card["waits"].insert(0, ["decision", decision, fix.split("`")[1]])
    return card, page, faults


def _mark_superseded(tasks: list[Standing], cards: list[dict[str, Any]]) -> None:
    """As memory does: an id wins over another tool's id and that over a name, and abandoned work replaces nothing."""
    named = {card[key].casefold(): card for key in ("name", "source", "id") for card in cards if card.get(key)}
    for at, each in enumerate(tasks):
        for name in () if each.task.outcome else each.task.supersedes:
            if (earlier := named.get(name.casefold())) and earlier is not cards[at]:
                earlier.setdefault("successors", []).append(at)
