"""`agent-hook`, which the clients run. The installed program reaches `client_hook` without coming through here."""

import click

from openharness.cli.client_hook import answer


@click.command(hidden=True, add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def agent_hook(arguments: tuple[str, ...]) -> int:
    """Answer a coding agent's hook: start, pre-tool, post-tool or stop."""
    answer(arguments)
    return 0
