"""The review packet: all that a reviewer of a qualitative check needs, with no other context."""

from typing import NamedTuple

from openharness.model.checks import Check
from openharness.model.package import Package
from openharness.model.reviews import Assessment, assess_all, qualitative_checks
from openharness.model.states import is_before
from openharness.repo.files import read_file
from openharness.tasks.footprint import Footprint, as_reviewed, measure
from openharness.tasks.freshness import has_landed
from openharness.tasks.workspace import Workspace

MAX_DIFF_CHARACTERS, MAX_FILES = 24_000, 200


class Packet(NamedTuple):
    checks: list[Check]  # Those that have yet to pass.
    diff: str
    left_out: list[str]  # Changed files that the diff has no room for.
    base: str | None


def reviews_and_packet(workspace: Workspace, package: Package) -> tuple[list[Assessment], Packet | None]:
    progress = package.progress
    if is_before(progress.state, "implementing") or progress.outcome or has_landed(workspace, package):
        return assess_all(package, package.footprint, workspace.rules), None
    footprint = measure(workspace, package)
    assessments = assess_all(package, as_reviewed(workspace, package, footprint), workspace.rules)
    open_ids = {each.target for each in assessments if each.state != "passed"}
    checks = [check for check in qualitative_checks(package) if check["id"] in open_ids]
    if not checks or not (footprint.changed or progress.run):
        return assessments, None
    return assessments, Packet(checks, *_diff(workspace, footprint), footprint.base.id)


def _diff(workspace: Workspace, footprint: Footprint) -> tuple[str, list[str]]:

    shown, left_out, room = [], footprint.changed[MAX_FILES:], MAX_DIFF_CHARACTERS
    untracked = set(workspace.worktree.untracked)
    for path in footprint.changed[:MAX_FILES]:
        text = (
            _new_file(workspace, path)
            if path in untracked
            else workspace.git.patch(footprint.base.revision, path=path).decode(errors="replace")
        )
        if text is None or len(text) > room:
            left_out.append(path)
        else:
            shown.append(text.replace("\r\n", "\n"))
            room -= len(text)
    return workspace.masker.secrets("".join(shown)), sorted(left_out)


def _new_file(workspace: Workspace, path: str) -> str | None:
    content = read_file(workspace.top, path)
    if not isinstance(content, bytes) or b"\0" in content:
        return None
    lines = content.decode(errors="replace").splitlines()
    return f"--- /dev/null\n+++ b/{path}\n@@ -0,0 +1,{len(lines)} @@\n" + "".join(f"+{line}\n" for line in lines)
