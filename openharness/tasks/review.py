"""`review`: record someone's word on a qualitative check or a gate."""

from collections.abc import Callable
from typing import NamedTuple

from openharness.gates.package import plan_findings
from openharness.model.findings import Refusal, refusal, refuse_on_error
from openharness.model.history import Event
from openharness.model.layout import INFO, Location
from openharness.model.package import Package
from openharness.model.policy import HUMAN
from openharness.model.reviews import qualitative_checks, statement, subject
from openharness.model.sections import is_real_text
from openharness.model.states import FLOWS, STAGE_OF_GATE, is_before
from openharness.model.text import utc_stamp
from openharness.repo.signatures import sign
from openharness.tasks.blockers import run_result
from openharness.tasks.draft import editing
from openharness.tasks.footprint import as_reviewed, measure
from openharness.tasks.guards import require_not_abandoned, require_not_landed, require_readable
from openharness.tasks.passage import result_of
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace

MAX_NOTE_LENGTH = 4000


class Opinion(NamedTuple):
    target: str
    role: str
    verdict: str
    note: str
    is_signed: bool = False
    key: str | None = None


def review(
    workspace: Workspace, location: Location, opinion: Opinion, confirm: Callable[[Package, Event], bool] | None = None
) -> Standing:
    """`confirm` asks a person at a terminal; a door with no terminal has none."""
    # The lock is not held while a person reads the question or types a passphrase.
    with editing(workspace, location) as draft:
        package = draft.package
        event = _event(workspace, package, opinion)
        draft.discard()
    if opinion.is_signed:
        event["signature"] = _signature(workspace, package, event, opinion.key)
    elif opinion.role == HUMAN and workspace.rules.has_signers:
        raise Refusal([package.finding("signature-needed", INFO)])
    elif opinion.role == HUMAN and not (confirm and confirm(package, event)):
        raise Refusal([package.finding("review-unconfirmed", INFO)])
    with editing(workspace, location) as draft:
        draft.record(event)
        if receipt := draft.package.receipt:
            draft.extend_event({"result": run_result(workspace, draft.package, receipt)})
        draft.update_evidence()
    return result_of(draft)


def _event(workspace: Workspace, package: Package, opinion: Opinion) -> Event:
    require_readable(workspace, package)
    require_not_landed(workspace, package)
    require_not_abandoned(package)
    target = _target(package, opinion)
    note = workspace.masker.line(opinion.note)
    if not is_real_text(note) or len(note) > MAX_NOTE_LENGTH:
        raise refusal("note-needed", package.path(INFO), limit=MAX_NOTE_LENGTH)
    footprint = {}
    if document := target in STAGE_OF_GATE and STAGE_OF_GATE[target].document:
        if package.document(document) is None:
            raise Refusal([package.finding("document-missing", document, sections="that its gate needs")])
    elif is_before(package.progress.state, "implementing"):
        raise Refusal([package.finding("not-ready-to-verify", INFO, status=package.progress.state)])
    else:
        refuse_on_error(plan_findings(package))
        footprint = as_reviewed(workspace, package, measure(workspace, package))
    return {
        "at": utc_stamp(), "event": "review", "target": target, "role": opinion.role, "verdict": opinion.verdict,
        "note": note, "subject": subject(package, target, footprint),
    }  # fmt: skip


def _target(package: Package, opinion: Opinion) -> str:
    stages = FLOWS[package.progress.task_type]
    known = [*(check["id"] for check in qualitative_checks(package)), *(stage.gate for stage in stages)]
    typed = opinion.target.strip().lower().replace("-", "_")
    if (target := next((name for name in known if name.lower() == typed), None)) is None:
        raise Refusal([package.finding("target-unknown", INFO, target=opinion.target, known=", ".join(known))])
    if target in STAGE_OF_GATE and opinion.role != HUMAN:
        raise Refusal([package.finding("approval-needed", INFO, target=target, signed="", sign="")])
    return target


def _signature(workspace: Workspace, package: Package, event: Event, key: str | None) -> str:
    if not (key := key or workspace.git.answer("config", "--type=path", "user.signingkey")):
        raise refusal("signing-failed", "user.signingkey", cause="it is not set")
    signature = sign(key, message := statement(package, event))
    if workspace.rules.has_signers and not workspace.rules.signer(message, signature):
        raise refusal("signer-unknown", key)
    return signature
