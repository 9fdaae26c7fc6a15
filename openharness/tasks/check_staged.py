"""`check --staged`, which the hook runs: judge the index against `HEAD`."""

from openharness.gates.binding import MAX_PATHS_NAMED
from openharness.gates.judge import judge
from openharness.model.findings import Finding, Refusal, errors, finding
from openharness.model.layout import locate, shell_word
from openharness.model.text import listed
from openharness.tasks.changes import full_working_change, staged_change
from openharness.tasks.check import Checked
from openharness.tasks.workspace import Workspace

MAX_PATHS_TO_STAGE = 30


def check_staged(workspace: Workspace) -> Checked:
    """What the hook runs. Give it a workspace with no cache: nothing outside the index may sway it."""
    change = staged_change(workspace)
    findings = judge(change)
    return Checked(len(change.packages), (errors(findings) and _forgotten(workspace, errors(findings))) or findings)


def _forgotten(workspace: Workspace, refused: list[Finding]) -> list[Finding]:
    """When all is well on disk, the real cause is something left out of the commit."""
    try:
        on_disk = full_working_change(workspace)
        if errors(judge(on_disk)):
            return []
    except Refusal:
        return []
    staged = staged_change(workspace)
    named = {item.path for item in refused}
    names = {place.name for item in refused if (place := locate(item.path or ""))}
    has_more = len(named) >= MAX_PATHS_NAMED
    paths = sorted(
        path
        for path in on_disk.paths | staged.paths
        if on_disk.snapshot.entry(path) != staged.snapshot.entry(path)
        and (has_more or path in named or ((place := locate(path)) and place.name.startswith(tuple(names))))
    )
    # Staging only what was named would be refused again for the code of the same run.
    runs = [
        package.receipt
        for package in on_disk.packages
        if package.receipt and package.location.name.startswith(tuple(names))
    ]
    code = (path for receipt in runs for path in receipt["footprint"] if path not in paths)
    paths += [path for path in code if on_disk.snapshot.entry(path) != staged.snapshot.entry(path)]
    if not paths:
        return []
    to_add = list(dict.fromkeys(place.folder if (place := locate(path)) else path for path in paths))
    words = " ".join(map(shell_word, to_add)) if len(to_add) <= MAX_PATHS_TO_STAGE else ":/"
    more = f" (also {listed(paths[1:])})" if paths[1:] else ""
    return [finding("not-staged", paths[0], paths=words, more=more)]
