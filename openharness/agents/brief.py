"""`brief`: what an agent should know when it starts."""

import os
from itertools import islice
from typing import NamedTuple

from openharness.agents.branch import standing_of, this_branchs
from openharness.model.findings import Finding, Refusal, refusal
from openharness.model.layout import CONFIG, INFO
from openharness.repo.catalog import Summary
from openharness.repo.hook_state import hook_state
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace

MOST_TASKS = 5


class Briefing(NamedTuple):
    tasks: list[Standing]  # This branch's first, then the most recently changed.
    on_this_branch: int  # How many of those are this branch's.
    open_count: int
    hook: str  # active, missing or declined
    problems: list[Finding]


def _is_done_below(workspace: Workspace, task: Summary) -> bool:
    """A task is archived on its own branch. Doing so in one that is stacked on it would make the two conflict."""
    if not task.verified or not workspace.below:
        return False
    return not workspace.commit(workspace.trunk.fork_point).has(workspace.layout.location(False, task.name).folder)


def brief(workspace: Workspace) -> Briefing:
    if not workspace.place.is_initialised and not workspace.place.has_shelves:
        raise refusal("not-initialised", workspace.root + CONFIG)
    open_tasks, problems = workspace.catalog.summaries(False)
    own = this_branchs(workspace, open_tasks)
    names = {task.name for task in own if not task.archived}
    others = [task for task in open_tasks if task.name not in names and not _is_done_below(workspace, task)]
    try:
        _ = workspace.policy
    except Refusal as refused:
        problems = [*refused.findings, *problems]

    shelves = list(map(workspace.absolute, workspace.layout.shelves))

    def age(task: Summary) -> float:
        return -os.lstat(f"{shelves[task.archived]}/{task.name}/{INFO}").st_mtime

    # Judging evidence is the slow part, so it is done only for the tasks that are shown.
    standings = (standing_of(workspace, task) for task in [*sorted(own, key=age), *sorted(others, key=age)])
    tasks = list(islice((each for each in standings if each.next_step), MOST_TASKS))
    return Briefing(
        tasks, sum(each.task in own for each in tasks), len(open_tasks), hook_state(workspace.git), problems
    )
