"""`init`."""

from contextlib import suppress
from typing import TYPE_CHECKING

import click

from openharness.agents.clients import CLIENTS
from openharness.cli.init_shown import choice_data, choice_lines, next_step
from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.model.findings import Refusal

if TYPE_CHECKING:
    from openharness.agents.installation import Installation

AGENT_CHOICE = click.Choice([*CLIENTS, "all"], case_sensitive=False)


@click.command()
@click.option("--agent", "agents", type=AGENT_CHOICE, multiple=True, help="Wire a coding agent. Repeatable.")
@click.option(
    "--language", type=click.Choice(["en", "zh"]), help="For a new config: of templates, guides and evidence."
)
@click.option("--hook/--no-hook", default=None, help="Install the git hook, or leave it alone. This clone remembers.")
@click.option("--ci", type=click.Choice(["github", "gitlab"]), help="Write a job that audits each pull request.")
@click.option("--folder", metavar="PATH", help="Keep task packages here, and move those that there are.")
@click.option("--refresh", is_flag=True, help="Only update what the nearest root already has.")
@json_option
@click.pass_obj
def init(
    session: Session, agents: tuple[str, ...], language: str | None, hook: bool | None, ci: str | None,
    folder: str | None, refresh: bool,
) -> Report:  # fmt: skip
    """Make this folder a root: folders, config, git hooks and agent wiring."""
    from openharness.agents.installation import Installation
    from openharness.agents.wiring import wire
    from openharness.repo.root import exact_place
    from openharness.tasks.init import init

    with session.workspace(None if refresh else exact_place(session.start)) as workspace:
        result = init(workspace, language, hook=hook, refresh=refresh, folder=folder)
        installation = Installation(workspace)
        before = installation.ledger.agents
        wire(installation, agents)
        if remote := workspace.policy.data.get("claim_remote"):
            from openharness.team.claim_store import Store

            with suppress(Refusal, OSError):  # A clone without that remote learns of it at its first claim.
                Store(workspace.git, remote, workspace.policy).follow()
        if ci:
            _add_job(installation, ci)
    wired, written = installation.ledger.agents, list(dict.fromkeys(result.written + installation.written))
    state = {None: "was left alone; `openharness init --hook` installs it", True: "is active", False: "is not active"}
    lines = [
        f"OpenHarness root: {result.root}",
        *path_lines("wrote", written),
        *path_lines("removed", installation.removed),
        *choice_lines(workspace, result),
        f"The git hook {state[result.hook_is_active]}.",
        f"Wired for {', '.join(wired)}."
        if wired
        else f"For a coding agent: openharness init --agent {'|'.join(CLIENTS)}|all",
        *(f"  {CLIENTS[name].first_start}" for name in wired if name not in before),
        *(["Commit these files before the first task, so that every clone has them."] if wired != before else []),
    ]
    data = {"root": result.root, "written": written, "removed": installation.removed,
            "hook_active": result.hook_is_active, "agents": wired}  # fmt: skip
    findings = result.findings + installation.findings
    return Report(lines, data | choice_data(workspace, result), findings, next_step(workspace, result))


def _add_job(installation: Installation, host: str) -> None:
    from openharness.agents.installation import Installation
    from openharness.agents.pieces import Piece
    from openharness.audit.ci_job import job_files

    workspace = installation.workspace
    texts, findings = job_files(workspace, host)
    # A host reads jobs only at the top level.
    at_the_top = Installation(workspace.for_root("")) if workspace.root else installation
    at_the_top.sync(
        f"ci-{host}", [Piece(path, text) for path, text in texts.items()], command=f"openharness init --ci {host}"
    )
    if at_the_top is not installation:
        installation.written += at_the_top.written
        findings += at_the_top.findings
    installation.findings += findings


def path_lines(verb: str, paths: list[str]) -> list[str]:
    """The skill's many files take one line."""
    from openharness.agents.skill import INSTALLED

    skill = [path for path in paths if f"{INSTALLED}/" in path]
    if len(skill) > 3:
        folder = f"{skill[0].partition(INSTALLED)[0]}{INSTALLED}/ ({len(skill)} files)"
        paths = list(dict.fromkeys(folder if path in skill else path for path in paths))
    return [f"  {verb} {path}" for path in paths]
