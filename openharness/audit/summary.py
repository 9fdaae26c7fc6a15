"""One Markdown page for the reviewer of a pull request."""

import json
from collections.abc import Iterator, Sequence

from openharness.audit.result import Audit, AuditedTask
from openharness.audit.wording import WORDS
from openharness.evidence.render import Report
from openharness.evidence.runner import Outcome
from openharness.evidence.wording import Wording
from openharness.gates.change import Change
from openharness.gates.protection import PolicyChange, policy_changes
from openharness.model.escaping import as_code, as_fence, as_text
from openharness.model.findings import Finding, Refusal, errors
from openharness.model.messages.proof import MESSAGES as PROOF_MESSAGES

MAX_ITEMS = 50
MAX_CHARACTERS = 60_000  # A comment on GitHub holds 65,536.
_SHOWN_ELSEWHERE = ("task-unfinished", "policy-changed", *PROOF_MESSAGES)
_ABOUT_PROMISES = ("promise-broken", "promise-check-fails", "promise-changed", "promise-relinked")


def summary(audit: Audit, root: str) -> str:
    say = Wording(audit.span.change.policy(root).language if audit.span else "en", WORDS)
    kept, room = [], MAX_CHARACTERS
    for part in _parts(audit, say):
        if (room := room - len(part) - 2) < 0:
            kept.append(say("cut"))
            break
        kept.append(part)
    return "\n\n".join(kept) + "\n"


def _parts(audit: Audit, say: Wording) -> Iterator[str]:
    yield f"## {say(f'audit-{audit.verdict}')}"
    if audit.commits is not None:
        yield say("commits", count=audit.commits)
    if span := audit.span:
        ends = as_code(f"{span.fork.revision[:10]}..{span.tip.revision[:10]}")
        trust = say(_trust(audit))
        yield " · ".join([ends, say("tasks-verified", count=len(audit.verified)), trust])
    refusals = [f"{as_text(item.message)}\n  - {say('fix', fix=as_text(item.fix))}" for item in errors(audit.findings)]
    yield from _section(say("refusals"), refusals, say)
    if span:
        for task in audit.verified:
            yield from _task(task, audit.always, span.change, say)
        yield from _failed_output([] if any(task.replayed is not None for task in audit.tasks) else audit.always or [])
        others = [
            f"{_name(task)}: {_what_happened(task, say)}"
            + say("last-run-failed") * (task.package.progress.result == "failed")
            for task in audit.tasks
            if task.change != "verified"
        ]
        yield from _section(say("other-tasks"), others, say)
        yield from _section(say("unaccounted"), [as_code(path) for path in audit.unaccounted], say)
        yield from _section(say("policy"), [_policy(each, say) for each in policy_changes(span.change)], say)
    yield from _section(say("promises"), [as_text(item.message) for item in _about_promises(audit)], say)
    shown = (*_SHOWN_ELSEWHERE, *_ABOUT_PROMISES)
    warnings = (item for item in audit.findings if item.severity == "warning" and item.code not in shown)
    yield from _section(say("warnings"), [as_text(item.message) for item in warnings], say)


def _about_promises(audit: Audit) -> list[Finding]:
    """A task's own are in its section."""
    own = {remark["message"] for task in audit.tasks if task.proof for remark in task.proof["concerns"]}
    warnings = (item for item in audit.findings if item.severity == "warning")
    return [item for item in warnings if item.code in _ABOUT_PROMISES and item.message not in own]


def _section(title: str, items: Sequence[str], say: Wording) -> Iterator[str]:
    if items:
        yield f"### {title}"
        yield "\n".join(f"- {item}" for item in _first(items, say))


def _first(items: Sequence[str], say: Wording) -> list[str]:
    return [*items[:MAX_ITEMS], *([say("more", count=len(items) - MAX_ITEMS)] if len(items) > MAX_ITEMS else [])]


def _what_happened(task: AuditedTask, say: Wording) -> str:
    if task.change == "unfinished" and task.package.info.has_parts:
        return say("change-parent")
    return say(f"change-{task.change}", status=as_code(task.package.info.state))


def _name(task: AuditedTask) -> str:
    return f"{as_text(task.package.info.title)} ({as_code(task.package.info.id)})"


def _trust(audit: Audit) -> str:
    if audit.always is None:
        return "not-replayed"
    if audit.always or audit.promises_run or any(task.replayed is not None for task in audit.verified):
        return "replayed"
    return "replay-stopped" if audit.verified or not audit.ok else "nothing-replayed"


def _task(task: AuditedTask, always: list[Outcome] | None, change: Change, say: Wording) -> Iterator[str]:
    yield f"### {_name(task)}"
    if (receipt := task.package.receipt) is None:
        return
    if always is not None and task.replayed is None:
        yield say("task-not-replayed")  # A replay trusts no receipt, so it shows no tick from one.
        return
    outcomes = [*(task.replayed or ()), *(always or ())]
    if task.replayed is not None:
        receipt = receipt | {"checks": [outcome.result for outcome in outcomes], "disturbed": []}
        receipt.pop("proof", None)
        if task.proof:
            receipt["proof"] = task.proof
    try:
        report = Report(task.package, receipt, {}, change.rules(task.package.location.root), say)
    except Refusal:
        return
    yield report.verdict()
    yield from [] if report.is_void else [report.table(), *report.proof_notes()]
    yield from _failed_output(outcomes)
    yield from report.sections("####", with_refusals=False)


def _failed_output(outcomes: list[Outcome]) -> Iterator[str]:
    for outcome in (each for each in outcomes if each.result["problem"] and each.output):
        yield f"**{outcome.result['id']}** {as_text(outcome.result['title'])}"
        yield as_fence(outcome.output, "text")


def _policy(change: PolicyChange, say: Wording) -> str:
    before, after = change.before.data if change.before else {}, change.after.data
    loosens = f" {say('loosens', keys=', '.join(map(as_code, change.loosened)))}" if change.loosened else ""
    keys = [key for key in dict.fromkeys([*before, *after]) if (before.get(key) or None) != (after.get(key) or None)]
    details = (f"\n  - {as_code(key)}: {_value(before.get(key))} → {_value(after.get(key))}" for key in keys)
    return as_code(change.path) + loosens + "".join(details)


def _value(value: object) -> str:
    return as_code(json.dumps(value, ensure_ascii=False)[:500]) if value else "–"
