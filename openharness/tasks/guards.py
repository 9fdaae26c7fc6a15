"""What must hold before a command may write to a package."""

import os

from openharness.gates.package import reading_findings, status_findings
from openharness.model.findings import Refusal, refusal, refuse_on_error
from openharness.model.layout import EVIDENCE, INFO
from openharness.model.package import Package
from openharness.model.text import one_line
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
    return masked_line(workspace, reason or "")


def masked(workspace: Workspace, text: str) -> str:
    """Text that someone typed, fit to commit."""
    from openharness.evidence.masking import Masker

    return Masker(os.environ.items(), workspace.top, workspace.root).secrets(text)


def masked_line(workspace: Workspace, text: str) -> str:
    return one_line(masked(workspace, text))
