"""An audit as text, as JSON, and in the forms for a reviewer or a CI host."""

import os
from collections.abc import Iterator

from openharness.audit.result import Audit, AuditedTask
from openharness.cli.outcomes import outcome_lines
from openharness.cli.proof_shown import proof_data, proof_lines
from openharness.cli.report import Report
from openharness.cli.task_options import ending_line
from openharness.model.receipt import COMMAND, PROVEN, REVIEWED, SHARED, UNTRIED, Proof

_VERDICTS = {
    "passed": "passed",
    "refused": "refused",
    "unfinished": "refused nothing, but a task's last run failed",
    "unproven": "refused nothing, but not all was proven",
}


def report_of(result: Audit, form: str, root: str, *, as_json: bool) -> Report:
    report = Report(list(_lines(result)), _data(result) if as_json else {}, result.findings)
    if form == "text":
        return report
    from openharness.audit import hosts
    from openharness.audit.summary import summary

    if form != "github":
        return report._replace(document=hosts.junit(result) if form == "junit" else summary(result, root))
    if page := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(page, "a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(summary(result, root))
    verdict = f"OpenHarness audit {_VERDICTS[result.verdict]}."
    return report._replace(document="".join(f"{line}\n" for line in [*hosts.annotations(result), verdict]))


def _lines(result: Audit) -> Iterator[str]:
    top = result.span.tip.git.top if result.span else ""
    for task in result.tasks:
        yield f"{task.change:<11}{task.package.location.name} ({task.package.info.id})"
        yield from (f"  {line}" for outcome in task.replayed or () for line in outcome_lines(top, outcome))
        yield from (f"  {line}" for line in proof_lines(task.proof)) if task.proof else ()
        endings = task.package.progress.endings.values() if task.change == "verified" else ()
        yield from (f"  {ending_line(each)}" for each in endings)
    yield from (line for outcome in result.always or () for line in outcome_lines(top, outcome))
    if result.span:
        counts = f"tasks verified: {len(result.verified)}; changed files with no task: {len(result.unaccounted)}"
        trust = "; receipts taken on trust (see --replay)" if result.verified and result.always is None else ""
        yield f"Audit {_VERDICTS[result.verdict]}: {counts}{trust}."
    elif result.commits is not None:
        yield f"Audit {_VERDICTS[result.verdict]}: commits judged: {result.commits}."


def _data(result: Audit) -> dict[str, object]:
    span = result.span
    return {
        "verdict": result.verdict,
        "base": span and span.fork.id,
        "head": span and span.tip.id,
        "commits": result.commits,
        "replayed": result.always is not None,
        "packages": [_task_data(task, result) for task in result.tasks],
        "always": [{**each.result, "output": each.output} for each in result.always or ()],
        "unaccounted": result.unaccounted,
        "chores": result.chores,
    }


def _task_data(task: AuditedTask, result: Audit) -> dict[str, object]:
    from openharness.cli.reviews_shown import review_data

    package = task.package
    language = result.span.change.policy(package.location.root).language if result.span else "en"
    return {
        "id": package.info.id,
        "name": package.location.name,
        "title": package.info.title,
        "status": package.info.state,
        "path": package.location.folder,
        "change": task.change,
        "verified": package.progress.is_verified and task.change != "deleted",
        "reviews": review_data(result.reviews_of(task)),
        "checks": [{**each.result, "output": each.output} for each in task.replayed or ()],
        "ends": list(package.progress.endings.values()),
        "proof": task.proof and {"result": _result_of(task.proof)},
        **proof_data(package, task.shown_proof, result.reviews_of(task), language),
    }


def _result_of(proof: Proof) -> str:
    """Returns one word for a whole task."""
    codes = {remark["code"] for remark in (*proof["refusals"], *proof["concerns"])}
    proofs = {shown["proof"] for shown in proof["requirements"].values()}
    if proof["refusals"] or "proof-missing" in codes:
        return "unproven"
    if proof["kind"] != "code":
        return proof["kind"]
    if UNTRIED in proofs:
        return "weak" if "proof-weak" in codes else UNTRIED
    if proofs & {PROVEN, SHARED, COMMAND}:
        return PROVEN
    return REVIEWED if REVIEWED in proofs else "unproven"
