"""`audit`."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.model.findings import Refusal
from openharness.model.layout import LOCAL
from openharness.model.memo import Memo
from openharness.model.text import listed

if TYPE_CHECKING:
    from openharness.audit.result import Audit, AuditedTask, Proof


@click.command()
@click.argument("span", metavar="[BASE..HEAD]", required=False)
@click.option("--replay", is_flag=True, help="Run the checks again, and prove that they depend on the change.")
@click.option("--deep", metavar="SECONDS", type=click.FloatRange(0, 86400, min_open=True),
              help="Replay, then undo one hunk at a time for this long.")  # fmt: skip
@click.option("--history", is_flag=True, help="Judge the records in each first-parent commit instead.")
@click.option("--since", metavar="REV", help="With --history: start after this commit.")
@click.option("--format", "form", type=click.Choice(["text", "markdown", "github", "junit"]), default="text",
              help="github writes the job summary and prints annotations.")  # fmt: skip
@click.option("--restore", is_flag=True, help="Put the checkout back after a replay was killed.")
@json_option
@click.pass_obj
def audit(
    session: Session, span: str | None, replay: bool, deep: float | None, history: bool, since: str | None, form: str,
    restore: bool,
) -> Report:  # fmt: skip
    """Judge a branch as one change, as CI does.

    The range is by default from the default branch to HEAD.
    """
    from openharness.audit.result import Audit

    if (history and (span or replay or deep)) or (since and not history):
        raise click.UsageError("--history takes --since and no range or replay; a range takes no --since")
    if restore:
        return _restore(session)
    root = ""
    try:
        # No cache: nothing kept outside the repository may sway the verdict.
        with session.workspace(memo=Memo()) as workspace:
            root = workspace.root
            if history:
                from openharness.audit.history import audit_history

                result = audit_history(workspace, since)
            else:
                from openharness.audit.pull_request import audit_range

                result = audit_range(workspace, span, with_replay=replay or bool(deep), deep=deep)
            return _report(result, form, root, as_json=session.as_json)
    except Refusal as refused:
        return _report(Audit(refused.findings), form, root, as_json=session.as_json)


def _restore(session: Session) -> Report:
    from openharness.audit.stage import restore

    with session.workspace(memo=Memo(), minding_replays=False) as workspace:
        folders = restore(workspace)
    lines = ["The checkout holds nothing from a replay.", *(f"What was in the way is in {each}" for each in folders)]
    return Report(lines, {"set_aside": folders})


def _report(result: "Audit", form: str, root: str, *, as_json: bool) -> Report:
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
    verdict = f"OpenHarness audit {'passed' if result.ok else 'refused'}."
    return report._replace(document="".join(f"{line}\n" for line in [*hosts.annotations(result), verdict]))


def _lines(result: "Audit") -> Iterator[str]:
    from openharness.cli.outcomes import outcome_lines

    top = result.span.tip.git.top if result.span else ""
    for task in result.tasks:
        yield f"{task.change:<11}{task.package.location.name} ({task.package.info.id})"
        yield from (f"  {line}" for outcome in task.replayed or () for line in outcome_lines(top, outcome))
        yield from _proof_lines(task.proof) if task.proof else ()
    yield from (line for outcome in result.always or () for line in outcome_lines(top, outcome))
    if result.set_aside:
        yield f"Made during the replay, and moved to {LOCAL}/set-aside: {listed(sorted(result.set_aside))}"
    if result.span:
        counts = f"tasks verified: {len(result.verified)}; changed files with no task: {len(result.unaccounted)}"
        trust = "; receipts taken on trust (see --replay)" if result.verified and result.always is None else ""
        yield f"Audit {'passed' if result.ok else 'refused'}: {counts}{trust}."
    elif result.commits is not None:
        yield f"Audit {'passed' if result.ok else 'refused'}: commits judged: {result.commits}."


def _proof_lines(proof: "Proof") -> Iterator[str]:
    from openharness.audit.wording import WORDS

    yield "  " + WORDS[f"proof-{proof.result}"][0].format(checks=", ".join(proof.failing)).replace("**", "")
    for test in proof.tests:
        yield f"    {test.name}: {WORDS[f'test-{test.without_change}'][0].lstrip('✅⚠️ ')}"
    if proof.hunks:
        yield "  " + WORDS["hunks"][0].format(tried=proof.hunks_tried, total=proof.hunks)


def _data(result: "Audit") -> dict[str, object]:
    span = result.span
    return {
        "base": span and span.fork.id,
        "head": span and span.tip.id,
        "commits": result.commits,
        "replayed": result.always is not None,
        "packages": [_task_data(task, result) for task in result.tasks],
        "always": [{**each.result, "output": each.output} for each in result.always or ()],
        "set_aside": sorted(result.set_aside),
        "unaccounted": result.unaccounted,
    }


def _task_data(task: "AuditedTask", result: "Audit") -> dict[str, object]:
    from openharness.cli.reviews_shown import review_data

    package, proof = task.package, task.proof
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
        "proof": proof and {
            "result": proof.result, "failing": proof.failing, "tests": [test._asdict() for test in proof.tests],
            "hunks": proof.hunks, "hunks_tried": proof.hunks_tried,
            "unnoticed": [{"path": path, "line": line, "end_line": end} for path, line, end, _ in proof.unnoticed],
        },
    }  # fmt: skip
