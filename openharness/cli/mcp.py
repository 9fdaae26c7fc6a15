"""`mcp`."""

import gc
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any

import click

from openharness.cli.report import as_data
from openharness.cli.session import Session
from openharness.model.findings import finding


@click.command()
@click.pass_obj
def mcp(session: Session) -> int:
    """Serve the main commands to an agent over MCP, on standard input and output."""
    from openharness.cli.main import execute

    if find_spec("mcp") is None:
        # Standard output belongs to the protocol, and clients show this stream.
        missing = finding("mcp-extra-missing")
        click.echo(f"error[{missing.code}]: {missing.message}\nNext: {missing.fix}", err=True)
        return 1
    from openharness.mcp.server import task_server

    def command(arguments: Sequence[str]) -> dict[str, Any]:
        return as_data(execute([f"--repo={session.start}", *arguments], Session(as_json=True))[0])

    gc.enable()  # Unlike a command, this lives for hours.
    task_server(command).run()
    return 0
