"""`digest`: what needs someone's attention today. It only reads, but for its own report."""

import os
from collections.abc import Iterator
from datetime import date

from openharness.model.escaping import as_text
from openharness.model.fields import ATTENTION
from openharness.model.findings import Finding, Refusal, finding
from openharness.model.layout import INFO, LOCAL
from openharness.repo.files import local_folder, write_file
from openharness.tasks.listing import list_tasks
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace
from openharness.team.claim_store import fetch_configured, readable_claims
from openharness.team.claims import holder
from openharness.team.roster import Roster


def digest(workspace: Workspace) -> tuple[list[Finding], str]:
    """What was found, and the path of the report."""
    git, roster = workspace.git, Roster(workspace)
    tasks, findings = list_tasks(workspace, with_archive=False)
    findings += [item for each in tasks for item in _needs(each, roster)]
    try:
        fetch_configured(git, workspace.policy)
    except Refusal as refused:
        findings += refused.findings
    claims, problems = readable_claims(git)
    findings += problems
    expired = (claim for claim in claims if not claim.is_live and claim.root == workspace.root)
    findings += [finding("claim-expired", holder=holder(claim), task=claim.task) for claim in expired]
    findings = list(dict.fromkeys(findings))
    lines = [f"- {as_text(item.message)}" for item in findings] or ["Nothing is due."]
    name = f"{date.today()}.md"
    report = "\n".join([f"# Digest of {date.today()}", "", f"Open tasks: {len(tasks)}.", "", *lines, ""])
    write_file(
        os.path.join(local_folder(workspace.top, workspace.root, "digests"), name), report.encode(errors="replace")
    )
    return findings, f"{workspace.root}{LOCAL}/digests/{name}"


def _needs(each: Standing, roster: Roster) -> Iterator[Finding]:
    task, path, handle = each.task, each.location.path(INFO), each.location.handle(each.task.id)
    for trigger in roster.triggers(task):
        if trigger.is_due is None:
            yield finding("field-invalid", path, cause=trigger.problem)
        elif trigger.is_due:
            yield finding("trigger-due", path, text=trigger.text, task=handle)
    if decision := task.fields.get("decision_gate"):
        yield finding("decision-waiting", path, text=decision, task=handle)
    if task.fields.get("attention", "active") not in ATTENTION:
        yield finding("field-invalid", path, cause=f"attention is one of {', '.join(ATTENTION)}")
    for name in roster.unmet(task):
        if (other := roster.find(name)) is None or other.outcome:
            cause = f"was {other.outcome}" if other else "is not a task here"
            yield finding("dependency-lost", path, other=name, cause=cause, task=handle)
    yield from roster.owed_acceptance(task)
    if each.evidence == "stale" and task.fields.get("attention") != "parked":
        yield finding("evidence-outdated", path, task=handle)
    if cycle := roster.cycle_of(task):
        yield finding("dependency-cycle", path, cycle=" → ".join(cycle), task=handle)
