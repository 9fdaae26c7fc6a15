"""`update`."""

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option


@click.command()
@click.option(
    "--mode",
    type=click.Choice(["sync", "dev-source"]),
    default="sync",
    help="sync (the default) fetches first; dev-source installs the working copy as it is.",
)
@json_option
@click.pass_obj
def update(session: Session, mode: str) -> Report:
    """Reinstall from the recorded source, then refresh this project's wiring."""
    from openharness.setup.update import update

    result = update(session.start, from_working_copy=mode == "dev-source")
    state = "was installed from" if result.reinstalled else "is up to date with"
    lines = [f"OpenHarness {result.version} {state} {result.source}"]
    lines += [f"Refreshed the wiring in {result.refreshed}"] if result.refreshed else []
    lines += [f"  wrote {path}" for path in result.written]
    data = {key: value for key, value in result._asdict().items() if key != "findings"}
    return Report(lines, data, result.findings, "git status" if result.written else None)
