"""How `rwp run` shows a workflow's effects and asks for consent."""

import os
import shlex
import sys
import time

import click

from openharness.cli.report import Report
from openharness.cli.session import Session
from openharness.cli.terminal import printable
from openharness.governance.attendance import CHECK, unattended
from openharness.governance.confirmation import Consent, Run, confirm_ahead, confirmed_ahead, confirmer, run_digest
from openharness.governance.disclosure import EFFECTS, UNKNOWN, Disclosure
from openharness.model.findings import finding
from openharness.model.text import utc_stamp
from openharness.rwp.catalog import Workflow
from openharness.rwp.script import Launch
from openharness.tasks.workspace import Workspace


def ask(
    session: Session, workspace: Workspace, workflow: Workflow, launch: Launch, disclosure: Disclosure,
    code: str | None, *, ahead: bool,
) -> Consent | Report:  # fmt: skip
    """The consent to run now, or else all that the command has to say."""
    digest = run_digest(workflow.text, launch.script, launch.arguments)
    run = Run(workflow.name, os.path.basename(launch.script), launch.arguments, disclosure, digest)
    typed = shlex.join([workflow.source.name, run.script, *run.arguments])
    if not session.as_json:
        click.echo("\n".join(map(printable, _lines(disclosure, typed))), err=True)
    data: dict[str, object] = {"disclosure": disclosure._asdict()}
    if who := unattended(workspace.top):
        consent = confirmed_ahead(workspace, run) if who == CHECK and not ahead else None
        return consent or Report((), data, [finding("confirmation-unattended", workflow.path, who=who, run=typed)])
    if code is None and sys.stdin.isatty() and sys.stderr.isatty() and not session.as_json:
        if not click.confirm("Allow one check to run it?" if ahead else "Run it?", err=True):
            return Report((), data, [finding("confirmation-declined", workflow.path)])
    elif (code or "").strip().lower() != run.code:
        cause = "needs a confirmation" if code is None else "or the command is not what that code confirmed"
        again = f"{'--ahead ' * ahead}--confirm {run.code} {typed}"
        needed = finding("confirmation-needed", workflow.path, cause=cause, run=again)
        return Report((), data | {"confirmation_code": run.code}, [needed])
    if not ahead:
        return Consent(workspace, run, "terminal" if code is None else "code", confirmer(workspace), time.time())
    until = utc_stamp(confirm_ahead(workspace, run))
    return Report([f"Confirmed, and nothing was run. One check may run it until {until}."], data | {"until": until})


def _lines(disclosure: Disclosure, typed: str) -> list[str]:
    cost, source = disclosure.estimated_cost, disclosure.cost_source
    return [
        f"{typed}: this {', '.join(EFFECTS[each] for each in disclosure.effects)}.",
        f"  Provider:        {disclosure.provider}",
        f"  Purpose:         {disclosure.purpose}",
        f"  Data scope:      {disclosure.data_scope}",
        f"  Estimated cost:  {cost}" + (f" (source: {source})" if (cost, source) != (UNKNOWN, UNKNOWN) else ""),
        f"  Impact:          {disclosure.impact}",
        f"  Rollback:        {disclosure.rollback}",
    ]
