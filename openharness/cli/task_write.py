"""The `task-package` commands that move or change a task."""

from collections.abc import Callable
from typing import Any

import click

from openharness.cli.outcomes import outcome_lines
from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.cli.task_options import ending_line, relation_options, with_endings
from openharness.cli.task_package import task_argument, task_data, task_report, working_on
from openharness.model.checks import split_link
from openharness.model.layout import Location
from openharness.model.promises import KEPT, REPLACED, RETIRED, Wish
from openharness.tasks.asked import Amendment, Asked
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace

_since_option = click.option("--since", metavar="REV", help="Count what changed since this commit as the task's work.")
_changes_option = click.option(
    "--changes", metavar="REASON", help="Behaviour is meant to change, so old tests may fail. Reviewers see it."
)
_deep_option = click.option("--deep", metavar="SECONDS", type=click.FloatRange(0, 86400, min_open=True),
                            help="Also put faults into the changed lines, for this long.")  # fmt: skip


def _act(
    session: Session,
    task: str,
    use_case: Callable[[Workspace, Location], Standing],
    *,
    shows_proof: bool = False,
    shows_endings: bool = False,
) -> Report:
    def act(workspace: Workspace, location: Location) -> Report:
        result = use_case(workspace, location)
        report = task_report(workspace, result)
        if shows_proof:
            report = _with_proof(workspace, result, report)
        if result.outcomes:
            from openharness.cli.recall import with_nearby

            report = with_nearby(workspace, result, report)
        if result.task.parent or result.task.has_parts:
            from openharness.cli.family_shown import with_family

            report = with_family(workspace, workspace.catalog.load(result.location), report)
        if shows_endings:
            report = with_endings(workspace, result.location, report)
        if result.has_moved:
            from openharness.cli.guide import with_guide

            report = with_guide(workspace, result, report)
        return report

    return working_on(session, task, act)


def _with_proof(workspace: Workspace, result: Standing, report: Report) -> Report:
    from openharness.cli.proof_shown import proof_data, proof_lines
    from openharness.tasks.results import current_proof, recorded_reviews

    package = workspace.catalog.load(result.location)
    proof = current_proof(package, result.evidence)
    shown = proof_data(package, proof, recorded_reviews(workspace, package), workspace.language)
    data = {**report.data, "task_package": task_data(workspace, result) | shown}
    checked = [line for outcome in result.outcomes for line in outcome_lines(workspace.top, outcome)]
    proven = list(proof_lines(proof)) if proof and result.outcomes else []
    proven += map(ending_line, package.progress.endings.values() if proven else ())
    return report._replace(lines=[*checked, *proven, *report.lines[len(checked) :]], data=data)


@click.command()
@task_argument
@click.option("--to", metavar="STATE", help="Where to stop; it is an error not to get there.  [default: verified]")
@_since_option
@_changes_option
@_deep_option
@json_option
@click.pass_obj
def advance(session: Session, /, task: str, to: str | None, **options: Any) -> Report:
    """Pass every gate that holds, running the checks on the way."""
    from openharness.tasks.advance import advance

    return _act(
        session, task, lambda workspace, location: advance(workspace, location, to, Asked(**options)), shows_proof=True
    )


@click.command()
@task_argument
@_since_option
@_changes_option
@_deep_option
@json_option
@click.pass_obj
def verify(session: Session, /, task: str, **options: Any) -> Report:
    """Run the checks, prove the requirements, and write evidence.md."""
    from openharness.tasks.verify import verify

    return _act(
        session, task, lambda workspace, location: verify(workspace, location, Asked(**options)), shows_proof=True
    )


@click.command()
@task_argument
@click.argument("state")
@click.option("--reason", help="Why; needed to move backward.")
@json_option
@click.pass_obj
def transition(session: Session, task: str, state: str, reason: str | None) -> Report:
    """Go to STATE, or change nothing. Never runs checks."""
    from openharness.tasks.transition import transition

    return _act(session, task, lambda workspace, location: transition(workspace, location, state, reason))


@click.command()
@task_argument
@click.option("--reason", help="Why the plan changed. Reviewers see it. Needed after an edit, and to change the kind.")
@click.option("--refactor/--no-refactor", default=None, help="Declare the task a refactor, or take that back.")
@click.option("--existing/--no-existing", default=None, help="Declare that it only writes down what the code does.")
@click.option(
    "--test", "links", multiple=True, metavar="R2=NAME", help="This test stands for that requirement. Repeatable."
)
@relation_options
@click.option("--keeps", multiple=True, metavar="TASK:R2", help="Take back a --replaces or --retires.")
@json_option
@click.pass_obj
def amend(session: Session, /, task: str, **options: Any) -> Report:
    """Seal edited documents again, link a test, or say what the task replaces or is a part of.

    On an archive that has landed, --test gives a promise other tests.
    """
    from openharness.tasks.amend import amend

    endings = [Wish(KEPT, typed) for typed in options.pop("keeps")]
    endings += [Wish(REPLACED, promise, by or "") for by, promise in map(split_link, options.pop("replaces"))]
    endings += [Wish(RETIRED, typed) for typed in options.pop("retires")]
    amendment = Amendment(endings=endings, **options)
    if amendment.reason is None and (amendment.changes_the_kind or not (amendment.links or amendment.declares)):
        raise click.UsageError("Missing option '--reason'.", click.get_current_context())
    return _act(
        session, task, lambda workspace, location: amend(workspace, location, amendment), shows_endings=bool(endings)
    )


@click.command()
@task_argument
@click.option("--reason", required=True, help="What was learned, or why it is no longer wanted.")
@json_option
@click.pass_obj
def abandon(session: Session, task: str, reason: str) -> Report:
    """Archive a task as abandoned, or mark a landed one as reverted."""
    from openharness.tasks.abandon import abandon

    return _act(session, task, lambda workspace, location: abandon(workspace, location, reason))
