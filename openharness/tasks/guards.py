"""What must hold before a command may write to a package."""

from openharness.gates.package import reading_findings, status_findings
from openharness.model.findings import Refusal, refusal, refuse_on_error
from openharness.model.layout import EVIDENCE, INFO, VERIFICATION
from openharness.model.package import Package
from openharness.model.text import one_line
from openharness.repo.files import read_file
from openharness.tasks.workspace import Workspace


def require_readable(workspace: Workspace, package: Package) -> None:
    """A conflict in `evidence.md` is let through, since only a later `verify` can settle it."""
    unreadable = reading_findings(package)
    refuse_on_error(
        item for item in unreadable if (item.code, item.path) != ("conflict-markers", package.path(EVIDENCE))
    )
    # Two histories that are being joined may lead to a state that neither side had written down.
    if (findings := status_findings(package)) and not workspace.git.is_joining:
        raise Refusal(findings)


def landed_copy(workspace: Workspace, package: Package) -> Package | None:
    if not package.location.archived:
        return None
    from openharness.gates.change import landed_archive

    return landed_archive(package, workspace.landed)


def require_not_landed(workspace: Workspace, package: Package) -> None:
    if landed_copy(workspace, package):
        raise Refusal([package.finding("archive-frozen", INFO, part="state and results")])


def require_not_abandoned(package: Package) -> None:
    if package.progress.outcome:
        raise Refusal([package.finding("task-abandoned", INFO)])
    if package.progress.is_imported:
        raise Refusal([package.finding("task-imported", INFO)])


def stated_reason(workspace: Workspace, package: Package, reason: str | None, action: str) -> str:
    from openharness.model.sections import is_real_text

    if not is_real_text(one_line(reason or "")):
        raise refusal("reason-needed", package.path(INFO), action=action)
    return workspace.masker.line(reason or "")


def require_no_secret(workspace: Workspace, path: str, command: str, line: int | None = None) -> None:
    """A command cannot be masked, since it would then do something else."""
    from openharness.tasks.leaks import credential_alarms, false_alarms

    variable = workspace.masker.variable_in(command)
    allowed = false_alarms(read_file(workspace.top, workspace.layout.false_alarms))
    if variable or any(alarm.fingerprint not in allowed for alarm in credential_alarms(command)):
        raise refusal("command-secret", path, line, variable=variable or "TOKEN")


def require_no_secret_in_checks(workspace: Workspace, package: Package) -> None:
    for check in package.commands:
        settings = [f"{name}={value}" for name, value in check["env"].items()]
        typed = "\n".join([check["command"], *settings, *check["expect"]])
        require_no_secret(workspace, package.path(VERIFICATION), typed, check["line"])
