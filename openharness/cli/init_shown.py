"""What `init` says of the choices that it made."""

from typing import TYPE_CHECKING

from openharness.model.layout import CONFIG, shell_word

if TYPE_CHECKING:
    from openharness.tasks.init import Initialised
    from openharness.tasks.workspace import Workspace


def choice_lines(workspace: Workspace, result: Initialised) -> list[str]:
    layout, suite = workspace.layout, workspace.policy.suite
    lines = [f"  moved the packages in {shelf}" for shelf in result.moved]
    if result.site:
        lines.append(f"Task packages go in {layout.shelf(False)}, out of the site that {result.site} builds.")
    if suite:
        lines.append(f"The suite is `{suite['command']}`.")
    else:
        lines.append(f"Set `suite` in {CONFIG} to the command that runs the tests.")
    return lines


def choice_data(workspace: Workspace, result: Initialised) -> dict[str, object]:
    suite = workspace.policy.suite
    return {"suite": suite and suite["command"], "folder": workspace.layout.folder, "moved": result.moved}


def next_step(workspace: Workspace, result: Initialised) -> str:
    if not result.moved:
        return "openharness task-package new <name>"
    # An old shelf that git never knew would make `git add` fail.
    tracked = [shelf for shelf in result.moved if workspace.head.has(shelf)]
    paths = [workspace.root + CONFIG, *tracked, *workspace.layout.shelves]
    words = " ".join(shell_word(f":/{path}") for path in paths)
    return f'git add -A {words} && git commit -m "Move the task packages"'
