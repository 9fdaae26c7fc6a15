"""Adds the guide for the state reached to the report of a task command."""

from openharness.agents.skill import guide_for
from openharness.cli.report import Report
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace


def with_guide(workspace: Workspace, result: Standing, report: Report) -> Report:
    state = result.task.status
    changes_no_code = result.task.has_parts or result.task.is_existing
    if changes_no_code and state in ("verification_designing", "implementing"):
        return report
    if result.task.task_type == "mechanical":
        # `new` may find the plan complete, and then it is the one to show how to implement.
        if state == "proposing" and (report.next_step or "").endswith("--to archived"):
            state = "implementing"
        elif state == "implementing" and result.outcomes:
            return report
    if (guide := guide_for(workspace, state)) is None:
        return report
    lines = [*report.lines, "", f"Guide: {guide.name}", *guide.text.split("\n"), ""]
    return report._replace(lines=lines, data={**report.data, "guide": guide._asdict()})
