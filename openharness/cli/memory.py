"""The `memory` group."""

import click

from openharness.cli.session import LazyGroup

_COMMANDS = {
    "search": "memory_read:search",
    "why": "memory_read:why",
    "decisions": "memory_read:decisions",
    "recheck": "memory_recheck:recheck",
    "import": "memory_import:import_",
}


@click.group("memory", cls=LazyGroup, lazy=_COMMANDS)
def group() -> None:
    """Ask the archive what was done, decided and ruled out."""
