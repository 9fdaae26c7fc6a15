"""`verify`: run the checks and write `evidence.md`, whatever the result."""

import os
import re
from collections.abc import Mapping

from openharness.evidence.credentials import MASK
from openharness.evidence.runner import Outcome
from openharness.evidence.wording import Wording
from openharness.gates.package import plan_findings, runnable_findings
from openharness.gates.proof import evidence_findings, remark_finding, run_findings
from openharness.model.escaping import as_fence
from openharness.model.evidence_file import salvage_notes
from openharness.model.findings import Refusal, as_warning, refuse_on_error
from openharness.model.history import Event
from openharness.model.layout import EVIDENCE, INFO, LOCAL, Location
from openharness.model.package import Package
from openharness.model.receipt import Receipt, untried_requirements
from openharness.model.states import is_before
from openharness.model.text import decode
from openharness.repo.files import local_folder, write_file
from openharness.tasks.asked import Asked
from openharness.tasks.blockers import owed_reviews, relation_findings, run_result
from openharness.tasks.draft import Draft, editing
from openharness.tasks.guards import require_not_abandoned, require_not_landed, require_readable, stated_reason
from openharness.tasks.merged_files import merged_files
from openharness.tasks.passage import result_of
from openharness.tasks.run import run_checks
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace

_VOLATILE = re.compile(
    r"\d[\d.,:]{0,20} ?(?:[mµn]?s|seconds?)\b|duration_ms:? [\d.]+|0x[0-9a-f]+|\d\d:\d\d:\d\d|\$TMPDIR\S+"
)


def verify(workspace: Workspace, location: Location, asked: Asked) -> Standing:
    with editing(workspace, location) as draft:
        _require_runnable(workspace, draft.package)
        asked = asked._replace(changes=_declared_change(workspace, draft.package, asked.changes))
    # The lock is not held while the checks run: they may take minutes.
    receipt, outcomes = run_checks(workspace, draft.package, asked)
    with editing(workspace, draft.package.location) as draft:
        _require_runnable(workspace, draft.package)
        if receipt["documents"] != draft.package.plan:
            raise Refusal([draft.package.finding("evidence-void", EVIDENCE)])
        _record(draft, receipt, outcomes, asked.changes)
    findings = run_findings(draft.package) or owed_reviews(workspace, draft.package)
    if any(result.get("failing") for result in receipt["checks"]):
        from openharness.tasks.proving import promises_failing

        broken = promises_failing(workspace, draft.package, outcomes)
        findings = [*(remark_finding(draft.package, remark) for remark in broken), *findings]
    concerns = receipt["proof"]["concerns"] if "proof" in receipt else []
    warnings = [as_warning(remark_finding(draft.package, remark)) for remark in concerns]
    return result_of(draft, *warnings, *findings)._replace(outcomes=tuple(outcomes))


def _declared_change(workspace: Workspace, package: Package, reason: str | None) -> str | None:
    if reason is None:
        return None
    if package.progress.is_refactor:
        raise Refusal([package.finding("refactor-changes", INFO)])
    return stated_reason(workspace, package, reason, "a change of behaviour")


def _require_runnable(workspace: Workspace, package: Package) -> None:
    workspace.require_every_package()  # Their promises are part of the proof.
    require_readable(workspace, package)
    require_not_landed(workspace, package)
    require_not_abandoned(package)
    if is_before(package.progress.state, "implementing"):
        raise Refusal([package.finding("not-ready-to-verify", INFO, status=package.progress.state)])
    refuse_on_error(
        plan_findings(package) or runnable_findings(package) or relation_findings(workspace, package, "verified")
    )


def _record(draft: Draft, receipt: Receipt, outcomes: list[Outcome], changes: str | None) -> None:
    package = draft.package
    receipt["run"]["number"] = 1 + sum(event["event"] == "run" for event in package.info.history)
    outputs = _outputs(package, receipt, _printed(outcomes))
    notes = _notes(draft)
    merged = _merged_since_review(draft.workspace, package, receipt)
    event: Event = {"event": "run", "result": run_result(draft.workspace, package, receipt)}
    if merged:
        event["merged"] = merged
    if failed := [check["id"] for check in receipt["checks"] if check["problem"]]:
        event["failed"] = failed
    if "proof" in receipt and (untried := untried_requirements(receipt["proof"])):
        event["untried"] = untried
    if changes:
        event["changes"] = changes
    draft.record(event)
    if merged:
        # Only now does the history say that the reviews still hold.
        draft.extend_event({"result": run_result(draft.workspace, draft.package, receipt)})
    draft.write_evidence(receipt, outputs, notes)


def _merged_since_review(workspace: Workspace, package: Package, receipt: Receipt) -> dict[str, list[str]]:
    if not any("subject" in event for event in package.info.history):
        return {}
    now = receipt["footprint"]
    merged = merged_files(workspace, package, now)
    return {path: list(filter(None, (*then, now[path][1]))) for path, then in merged.items()}


def _printed(outcomes: list[Outcome]) -> dict[str, str]:
    """Returns each check's output. Of those that are one and the same, only the first has any."""
    first: dict[object, Outcome] = {}
    for outcome in outcomes:
        first.setdefault((outcome.log, outcome.result["digest"]), outcome)
    return {outcome.result["id"]: outcome.output for outcome in first.values()}


def _outputs(package: Package, receipt: Receipt, outputs: Mapping[str, str]) -> Mapping[str, str]:
    """Where a check did on the same code just what it did before, its earlier output stays: timings are noise."""
    earlier, evidence = package.receipt, package.receipt and package.evidence
    if not earlier or not evidence or earlier["footprint"] != receipt["footprint"]:
        return outputs
    kept = dict(outputs)
    for result in (result for result in receipt["checks"] if result["id"] in outputs):
        old, new = evidence["outputs"].get(result["id"], ""), outputs[result["id"]]
        is_alike = not result["problem"] or _VOLATILE.sub("", old) == _VOLATILE.sub("", new)
        # This run may have masked a secret that the earlier one did not know of.
        if result in earlier["checks"] and is_alike and new.count(MASK) <= old.count(MASK):
            kept[result["id"]] = old
    return kept


def _notes(draft: Draft) -> str:
    """What people wrote. Text outside Notes cannot stay where it is, but it is never lost."""
    package, workspace = draft.package, draft.workspace
    if not (content := package.content(EVIDENCE)):
        return ""
    notes = salvage_notes(content, package.path(EVIDENCE))
    try:
        if (
            package.info.is_adopted
            and not package.progress.run
            and package.evidence
            and not package.evidence["is_blank"]
        ):
            summary = Wording(workspace.policy.language)("earlier-evidence")
            quoted = as_fence(decode(content, package.path(EVIDENCE)), "text")
            return f"<details>\n<summary>{summary}</summary>\n\n{quoted}\n\n</details>"
        if not evidence_findings(package):
            return notes
    except Refusal:
        return notes
    from openharness.model.seals import digest

    name = f"{package.location.name}-{digest(content.decode())[:8]}.md"
    write_file(os.path.join(local_folder(workspace.top, workspace.root, "replaced"), name), content)
    draft.warnings.append(
        package.finding("evidence-replaced", EVIDENCE, copy=f"{workspace.root}{LOCAL}/replaced/{name}")
    )
    return notes
