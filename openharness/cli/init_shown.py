"""What `init` says of the choices that it made."""

from typing import TYPE_CHECKING

from openharness.model.layout import CONFIG, shell_word

if TYPE_CHECKING:
    from openharness.tasks.init import Initialised
    from openharness.tasks.workspace import Workspace


def choice_lines(workspace: Workspace, result: Initialised) -> list[str]:
    layout = workspace.layout
    lines = [f"  moved the packages in {shelf}" for shelf in result.moved]
    if result.site:
        lines.append(f"Task packages go in {layout.shelf(False)}, out of the site that {result.site} builds.")
    return lines + _suite_lines(workspace, result) + _setup_lines(workspace, result)


def _suite_lines(workspace: Workspace, result: Initialised) -> list[str]:
    found = [each.suite for each in result.project.recipes if each.suite]
    if not (suite := workspace.policy.suite):
        example = f", such as `{found[0]}`" if found else ""
        return [f"Set `suite` in {CONFIG} to the command that runs the tests{example}."]
    others = [each for each in found[1:] if each not in suite["command"] and suite["command"] == found[0]]
    return [f"The suite is `{suite['command']}`.", *(f"To run `{each}` too, add it to `suite`." for each in others)]


def _setup_lines(workspace: Workspace, result: Initialised) -> list[str]:
    if steps := [step["command"] for step in workspace.policy.setup]:
        return [f"The setup is `{' && '.join(steps)}`. `openharness doctor --run` tries it, and the suite."]
    if found := result.project.setup:
        return [f"For CI to install the project, set `setup` in {CONFIG} to `{' && '.join(found)}`."]
    if not result.project.recipes:
        return [f"If the tests need anything installed, set `setup` in {CONFIG} to the commands that do it."]
    return []


def choice_data(workspace: Workspace, result: Initialised) -> dict[str, object]:
    suite = workspace.policy.suite
    return {
        "suite": suite and suite["command"],
        "setup": [step["command"] for step in workspace.policy.setup],
        "managers": [each.manager for each in result.project.recipes],
        "folder": workspace.layout.folder,
        "moved": result.moved,
    }


def next_step(workspace: Workspace, result: Initialised) -> str:
    if not result.moved:
        return "openharness task-package new <name>"
    # An old shelf that git never knew would make `git add` fail.
    tracked = [shelf for shelf in result.moved if workspace.head.has(shelf)]
    paths = [workspace.root + CONFIG, *tracked, *workspace.layout.shelves]
    words = " ".join(shell_word(f":/{path}") for path in paths)
    return f'git add -A {words} && git commit -m "Move the task packages"'
