"""`audit BASE..HEAD`: a range, judged as one change. Its workspace must have no cache."""

from collections.abc import Iterator

from openharness.audit.chores import chores_among
from openharness.audit.result import Audit, AuditedTask
from openharness.audit.span import Span, ends, span_between
from openharness.gates.binding import verifies
from openharness.gates.change import Change
from openharness.gates.judge import judge
from openharness.gates.lineage import deleted_packages
from openharness.gates.protection import governing, protecting, protection_findings, unaccounted
from openharness.gates.reviews import carried_review_findings, rests_on_reviews
from openharness.model.findings import Finding, as_warning, errors, finding
from openharness.model.history import added_events
from openharness.model.layout import CONFIG, INFO
from openharness.model.package import Package
from openharness.model.source_files import is_code
from openharness.model.text import listed
from openharness.tasks.workspace import Workspace

_ABOUT_RECEIPTS = ("evidence-stale", "always-missing")


def audit_range(workspace: Workspace, typed: str | None, *, with_replay: bool, deep: float | None) -> Audit:
    target, tip = ends(workspace, typed)
    if target is None:
        from openharness.audit.history import audit_history

        walked = audit_history(workspace, None, tip)
        walked.findings.append(finding("first-push"))
        return walked
    span = span_between(workspace, target, tip)
    change = span.change
    result = Audit([], span, _tasks(change))
    verified = [task.package for task in result.verified]
    result.unaccounted = unaccounted(change, verified)
    findings, loose = judge(change), result.unaccounted
    if all(item.code in _ABOUT_RECEIPTS for item in errors(findings)):
        findings += [item for package in verified for item in carried_review_findings(package, change)]
    if with_replay and verified and not _rest_on_reviews(verified, change):
        # The checks are about to run on the tip itself, whatever the receipts say that they ran on.
        findings = [as_warning(item) if item.code in _ABOUT_RECEIPTS else item for item in findings]
        claimed = {path for each in verified if each.receipt for path in each.receipt["footprint"]}
        loose = [path for path in loose if path not in claimed or path.endswith(CONFIG)]
    chores = chores_among(change, loose)
    result.chores = chores.paths
    loose = sorted(set(loose) - set(result.chores))
    result.findings = [
        *_untried_chores(change, chores.listed, with_replay=with_replay),
        *_unreadable_policies(change),
        *(_with_a_way_forward(item, span, result) for item in (*findings, *protection_findings(change, loose))),
        *(task.package.finding("task-unfinished", INFO, status=task.package.info.state)
          for task in result.tasks if task.change == "unfinished" and not task.package.info.has_parts),
        *_relinked(change),
    ]  # fmt: skip
    if with_replay:
        from openharness.audit.replay import replay

        replay(workspace, span, result, deep)
    elif any(change.parents[0].snapshot.entry(path) and is_code(path) for path in result.unaccounted):
        from openharness.audit.promises import Trackers, edited_findings, wholes

        for whole in wholes(span, result, Trackers(workspace, span, result), will_run=False):
            result.findings += edited_findings(whole, result, [])
    return result


def _tasks(change: Change) -> list[AuditedTask]:
    present = [AuditedTask(package, _what_happened(package, change)) for package in change.packages]
    return present + [AuditedTask(was, "deleted") for was in deleted_packages(change)]


def _what_happened(package: Package, change: Change) -> str:
    progress = package.progress
    if verifies(package, change):
        return "verified"
    if progress.outcome or progress.is_imported:
        return progress.outcome or "imported"
    return "updated" if progress.is_verified or package.location.archived else "unfinished"


def _untried_chores(change: Change, paths: list[str], *, with_replay: bool) -> Iterator[Finding]:
    if paths and not with_replay:
        yield finding("chores-untried", paths[0], files=listed(paths, 3))
    elif untested := [
        path for path, policies in protecting(change, paths).items() if not any(each.suite for each in policies)
    ]:
        yield finding("chores-untested", untested[0], files=listed(untested, 3))


def _relinked(change: Change) -> Iterator[Finding]:
    for package in change.packages:
        known = [event for _parent, was in change.earlier(package) for event in was.info.history]
        for event in added_events(known, package.info.history):
            for requirement, tests in event.get("definitions", {}).items():
                promise, names = f"{package.location.name}:{requirement}", listed([test[0] for test in tests], 3)
                yield package.finding("promise-relinked", INFO, promise=promise, tests=names)


def _unreadable_policies(change: Change) -> Iterator[Finding]:
    """A target whose policy cannot be read would let everything through, so only its repair may pass."""
    for policy in governing(change):
        if policy.fault and policy.root + CONFIG not in change.paths:
            yield finding("policy-unreadable", policy.root + CONFIG, cause=policy.fault)


def _rest_on_reviews(packages: list[Package], change: Change) -> bool:
    return any(rests_on_reviews(each, change.rules(each.location.root)) for each in packages)


def _began_after(package: Package, path: str, span: Span) -> bool:
    """Whether the range had changed a file before the task's base, so that another run would not count it either."""
    start = package.receipt and package.receipt["run"]["base"]
    base = span.change.ancestor(start) if start else None
    return bool(base and base.entry(path) == span.tip.entry(path))


def _with_a_way_forward(item: Finding, span: Span, audit: Audit) -> Finding:
    at_hand = [task for task in audit.tasks if task.change == "unfinished"] + audit.verified * (not span.has_landed)
    at_hand = [task for task in at_hand if not task.package.info.has_parts]
    if item.code in ("unverified-change", "policy-loosened") and at_hand:
        package = at_hand[0].package
        since = f" --since {(span.fork.id or '')[:10]}" if _began_after(package, item.path or "", span) else ""
        return item._replace(fix=f"openharness task-package advance {package.handle} --to archived{since}")
    # A task that is on the default branch takes no new run.
    can_replay = span.change.is_promotion and not _rest_on_reviews(
        [task.package for task in audit.verified], span.change
    )
    if item.code in _ABOUT_RECEIPTS and (span.has_landed or can_replay):
        return item._replace(
            fix=f"openharness audit {(span.target.id or '')[:10]}..{(span.tip.id or '')[:10]} --replay"
        )
    return item
