"""`completion`, and the names that a shell is offered."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import click

from openharness.cli.report import Report
from openharness.cli.session import json_option
from openharness.model.findings import Refusal
from openharness.model.layout import shell_word

if TYPE_CHECKING:
    from openharness.repo.root import Place


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish", "powershell"]))
@json_option
@click.pass_context
def completion(context: click.Context, shell: str) -> Report:
    """Print the script that makes a shell complete commands, tasks and workflows.

    \b
    bash, zsh:   eval "$(openharness completion bash)"
    fish:        openharness completion fish | source
    PowerShell:  openharness completion powershell | Out-String | Invoke-Expression
    """
    from click.shell_completion import BashComplete, FishComplete, PowerShellComplete, ZshComplete

    kind = next(kind for kind in (BashComplete, ZshComplete, FishComplete, PowerShellComplete) if kind.name == shell)
    script = kind(context.find_root().command, {}, "openharness", "_OPENHARNESS_COMPLETE").source()
    return Report(script.expandtabs(4).splitlines(), {"script": script})


def matching_tasks(context: click.Context, typed: str) -> list[str]:
    """Open tasks; archived ones only when no open one matches, since there may be thousands."""
    from openharness.repo.catalog import Catalog
    from openharness.tasks.workspace import Workspace

    def names(place: Place, archived: bool) -> list[str]:
        with Workspace(place) as workspace:
            return Catalog(place.top, workspace.layout, workspace.memo).names(archived)[0]

    def on_shelf(archived: bool) -> list[str]:
        return _matching(context, typed, lambda place: names(place, archived))

    return on_shelf(False) or on_shelf(True)


def workflow_names(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from openharness.rwp.catalog import sources

    return _matching(context, typed, lambda place: (source.name for source in sources(place)))


def script_names(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from openharness.rwp.catalog import find_workflow

    names = _matching(context, typed, lambda place: find_workflow(place, context.params["workflow"] or "").scripts)
    return [name for name in names if typed or not name.startswith("_")]


def _matching(context: click.Context, typed: str, names_in: Callable[[Place], Iterable[str]]) -> list[str]:
    from openharness.model.names import comparable
    from openharness.repo.root import find_place

    try:
        names = list(names_in(find_place(context.find_root().params.get("repo") or ".")))
    except Refusal, OSError:
        return []
    # A shell puts the name on the command line as it is, so one that would need quotes is not offered.
    return [name for name in names if comparable(name).startswith(comparable(typed)) and shell_word(name) == name]
