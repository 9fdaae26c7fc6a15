"""`board`."""

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option


@click.command()
@click.option("--output", metavar="FILE", help="Where to write it.  [default: .harness/local/board.html]")
@click.option("--open", "opens", is_flag=True, help="Open it in a browser.")
@json_option
@click.pass_obj
def board(session: Session, output: str | None, opens: bool) -> Report:
    """Write every task to one HTML file that works offline."""
    from openharness.board.output import show, write_board

    with session.workspace() as workspace:
        path, counts, findings = write_board(workspace, output, session.start)
    findings += show(path) if opens else []
    line = "Wrote {path}: {open} open, {waiting} waiting on a human, {archived} archived.".format(path=path, **counts)
    next_step = None if opens or output else "openharness board --open"
    return Report([line], {"board": path, "counts": counts}, findings, next_step)
