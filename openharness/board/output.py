"""Where the board goes, and what it may replace."""

import os
from pathlib import Path

from openharness.board.gather import gather
from openharness.board.html import OPENING, html
from openharness.model.findings import Finding, as_warning, finding, refusal
from openharness.model.layout import LOCAL
from openharness.repo.files import local_folder, write_file
from openharness.tasks.workspace import Workspace


def write_board(workspace: Workspace, output: str | None, start: str) -> tuple[str, dict[str, int], list[Finding]]:
    """The file's path, how many tasks it shows, and what could not be read."""
    _ = workspace.git
    folder = start if output else local_folder(workspace.top, workspace.root)
    path = Path(os.path.abspath(os.path.join(folder, os.path.expanduser(output or "board.html"))))
    name = output or f"{workspace.root}{LOCAL}/board.html"
    _require_free(path, name)
    board = gather(workspace)
    content = html(board, workspace.top)
    path.parent.mkdir(parents=True, exist_ok=True)
    _require_free(path, name)  # Gathering may have taken a while.
    inside = _from_the_top(workspace, path) if output else None
    is_set_up = workspace.place.is_initialised
    write_file(str(path), content, local_folder(workspace.top, workspace.root) if inside and is_set_up else "")
    findings = list(map(as_warning, board.problems))
    if inside and workspace.git.run("ls-files", "--cached", "--others", "--exclude-standard", f":(literal){inside}"):
        findings.append(finding("board-not-ignored", name))
    return str(path), board.counts, findings


def _require_free(path: Path, name: str) -> None:
    if not os.path.lexists(path):
        return
    if path.is_file() and not path.is_symlink():
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            if file.read(len(OPENING)) == OPENING:
                return
    raise refusal("board-output-taken", name)


def _from_the_top(workspace: Workspace, path: Path) -> str | None:
    real = path.resolve()
    return real.relative_to(workspace.top).as_posix() if real.is_relative_to(workspace.top) else None


def show(path: str) -> list[Finding]:
    import webbrowser

    return [] if webbrowser.open(Path(path).as_uri()) else [finding("board-not-opened", path)]
