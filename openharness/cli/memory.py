"""The `memory` group."""

import click

from openharness.cli.session import LazyGroup

_COMMANDS = {
    "import": "memory_import:import_",
}


@click.group("memory", cls=LazyGroup, lazy=_COMMANDS)
def group() -> None:
    """Ask the archive what was done, decided and ruled out."""
