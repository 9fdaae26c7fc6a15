"""`init --agent`: wires the named clients, and refreshes those that are wired already."""

from collections.abc import Iterator, Sequence

from openharness.agents.clients import CLIENTS
from openharness.agents.installation import Installation
from openharness.agents.project import Project
from openharness.agents.skill import LEDGER
from openharness.model.findings import Finding, as_warning, finding
from openharness.model.layout import shell_word
from openharness.model.text import listed
from openharness.repo.git import join_paths, split_paths

GROUP = "agents"


def wire(installation: Installation, named: Sequence[str]) -> None:
    """Naming a client also puts back what was deleted of its wiring."""
    ledger, files, language = installation.ledger, installation.files, installation.workspace.policy.language
    named = list(CLIENTS) if "all" in named else named
    if not named and not ledger.agents:
        return
    if newer := ledger.newer_release():
        installation.findings += newer if named else map(as_warning, newer)
        return
    ledger.agents, ledger.language = sorted({*ledger.agents, *named}), language
    project = Project(files, ledger.agents, language)
    installation.sync(GROUP, project.pieces(), restore=project.pieces(named))
    installation.findings += ignored_findings(installation)


def ignored_findings(installation: Installation) -> Iterator[Finding]:
    files, git = installation.files, installation.workspace.git
    places = [files.real(path) for paths in installation.ledger.pieces.values() for path in paths]
    inside = [place for place in [*places, files.real(LEDGER)] if place.is_relative_to(files.top) and place.is_file()]
    paths = [f"./{place.relative_to(files.top).as_posix()}" for place in inside]
    answer = git.run("check-ignore", "-z", "--stdin", feed=join_paths(paths), allowed=(0, 1, 128))
    if ignored := [path.removeprefix("./") for path in split_paths(answer)]:
        words = " ".join(map(shell_word, ignored))
        yield finding("wiring-ignored", ignored[0], files=listed(ignored, 3), paths=words)
