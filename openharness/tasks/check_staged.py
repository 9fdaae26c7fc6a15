"""`check --staged`, which the hook runs: judge the index against `HEAD`."""

from openharness.gates.change import Change
from openharness.gates.judge import judge
from openharness.gates.lineage import deleted_packages
from openharness.model.findings import Finding, Refusal, errors, finding
from openharness.model.layout import package_folder, shell_word
from openharness.model.text import listed
from openharness.tasks.changes import with_untracked_code, working_change
from openharness.tasks.check import Checked
from openharness.tasks.leaks import leak_findings
from openharness.tasks.workspace import Workspace

MAX_PATHS_TO_STAGE = 30


def check_staged(workspace: Workspace, staged: Change) -> Checked:
    """Give it a workspace with no cache: nothing kept outside the repository may sway the verdict."""
    findings = judge(staged)
    findings = _forgotten(workspace, staged, errors(findings)) or findings
    return Checked(len(staged.packages), [*leak_findings(staged, staged.snapshot.read), *findings])


def _forgotten(workspace: Workspace, staged: Change, refused: list[Finding]) -> list[Finding]:
    """When all is well on disk, the real cause of a refusal is something left out of the commit."""
    deleted = deleted_packages(staged)
    if not refused and not deleted:
        return []
    try:
        on_disk = with_untracked_code(workspace, working_change(workspace))
        if errors(judge(on_disk)):
            return []
    except Refusal:
        return []
    # With no refusal, this finds a package that `commit -a` would drop because it moved to an untracked folder.
    concerned = [*deleted, *(staged.packages if refused else [])]
    ids = {package.info.id for package in concerned}
    tasks = [package for package in on_disk.packages if package.info.id in ids]
    if not refused and not tasks:
        return []
    places = {package_folder(item.path or "") for item in refused}
    places |= {package.location.folder for package in (*concerned, *tasks)}
    wanted = {item.path for item in refused} | {
        path for task in tasks if task.receipt for path in task.receipt["footprint"]
    }
    paths = sorted(
        path
        for path in on_disk.paths | staged.paths
        if on_disk.snapshot.entry(path) != staged.snapshot.entry(path)
        and (path in wanted or package_folder(path) in places - {None})
    )
    if not paths:
        return []
    to_add = list(dict.fromkeys(package_folder(path) or path for path in paths))
    words = " ".join(map(shell_word, to_add)) if len(to_add) <= MAX_PATHS_TO_STAGE else ":/"
    return [finding("not-staged", paths[0], paths=words, more=f" (also {listed(paths[1:], 3)})" if paths[1:] else "")]
