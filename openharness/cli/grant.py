"""The `grant` group, and the answer of the evidence tool."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from openharness.cli.report import Report, as_data
from openharness.cli.session import Session, json_option
from openharness.cli.task_claim import duration
from openharness.cli.task_package import on_task, task_argument
from openharness.cli.terminal import table
from openharness.governance.grants import store
from openharness.model.findings import Refusal, finding
from openharness.model.layout import LOCAL, Location
from openharness.model.memo import Memo
from openharness.model.text import utc_stamp
from openharness.tasks.workspace import Workspace

MAX_TTL = 86400
DENIALS_SHOWN = 5


@click.group("grant")
def group() -> None:
    """Short-lived permissions for one task. They stay in this checkout."""


def _data(grant: store.Grant) -> dict[str, object]:
    times = {"issued_at": utc_stamp(grant.issued_at), "expires_at": utc_stamp(grant.expires_at)}
    return grant._asdict() | times | {"status": grant.status}


def _table(grants: Sequence[store.Grant]) -> list[str]:
    from openharness.team.claims import moment

    rows = [
        (each.id, each.name, each.status, ",".join(each.tools), f"{each.used}/{each.calls}", moment(each.expires_at),
         ", ".join(each.paths))
        for each in grants
    ]  # fmt: skip
    return table([("GRANT", "TASK", "STATUS", "TOOLS", "CALLS", "UNTIL", "PATHS"), *rows]) if rows else ["No grants."]


@group.command()
@task_argument
@click.option("--path", "paths", multiple=True, required=True, metavar="PATHSPEC", help="A file, folder or pattern.")
@click.option("--tool", "tools", multiple=True, default=[store.EVIDENCE_TOOL], show_default=True,
              type=click.Choice([store.EVIDENCE_TOOL, store.LOOP_TOOL], case_sensitive=False),
              help="`evidence` may read the paths; `loop` may change them.")  # fmt: skip
@click.option("--calls", type=click.IntRange(1, 10_000), default=5, show_default=True, help="Calls, or rounds.")
@click.option("--ttl", default="10m", show_default=True, callback=duration, help="How long it lasts, up to a day.")
@json_option
@click.pass_obj
def issue(session: Session, task: str, paths: Sequence[str], tools: Sequence[str], calls: int, ttl: float) -> Report:
    """Let tools work on some paths, for one task."""
    from openharness.team.surface import from_the_top

    if ttl > MAX_TTL:
        raise click.BadParameter("a grant lasts a day at most", param_hint="--ttl")

    def act(workspace: Workspace, location: Location) -> Report:
        grant = store.issue(workspace, location, tools, [from_the_top(workspace.place, p) for p in paths], calls, ttl)
        loop = f"openharness loop {location.handle()} --builder <command>"
        next_step = loop if store.LOOP_TOOL in tools else "have the agent's client start `openharness mcp --read-only`"
        return Report(_table([grant]), {"grant": _data(grant)}, (), next_step)

    return on_task(session, task, act)


@group.command("list")
@click.option("--all", "everything", is_flag=True, help="Also those that have ended.")
@json_option
@click.pass_obj
def list_(session: Session, everything: bool) -> Report:
    """List the live grants, and the latest denials."""
    from collections import deque

    from openharness.evidence.journal import entries

    with session.workspace(memo=Memo()) as workspace:
        grants, findings = store.all_grants(workspace)
    shown = [grant for grant in grants if everything or grant.status == store.LIVE]
    path = f"{workspace.root}{LOCAL}/{store.FOLDER}/{store.LOG}"
    logged = entries(Path(workspace.absolute(path)))
    denials = list(deque((entry for entry in logged if entry.get("event") == "denied"), DENIALS_SHOWN))
    lines = _table(shown) if shown or not grants else ["No live grants; --all lists those that have ended."]
    lines += [f"Latest denials, from {path}:"] if denials else []
    lines += [f"  {entry.get('at')} {entry.get('task')}: {entry.get('cause')}" for entry in denials]
    return Report(lines, {"grants": list(map(_data, shown)), "denials": denials}, findings)


@group.command()
@click.argument("grant")
@json_option
@click.pass_obj
def revoke(session: Session, grant: str) -> Report:
    """End a grant. GRANT is its id, or a unique start of it."""
    with session.workspace(memo=Memo()) as workspace:
        revoked = store.revoke(workspace, grant)
    return Report([f"Revoked {revoked.id}, of {revoked.name}."], {"grant": _data(revoked)})


def evidence_answer(session: Session, task: str, sources: Sequence[str]) -> dict[str, Any]:
    from openharness.governance.grants.evidence import gather

    try:
        with session.workspace(memo=Memo()) as workspace:
            return as_data(Report(data=gather(workspace, task, sources)))
    except Refusal as refused:
        return as_data(Report(findings=refused.findings))
    except OSError as error:
        return as_data(Report(findings=[finding("file-error", str(error.filename or "."), cause=error.strerror)]))
