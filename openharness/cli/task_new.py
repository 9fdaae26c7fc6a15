"""`task-package new`."""

from collections.abc import Sequence
from typing import Any

import click

from openharness.cli.guide import with_guide
from openharness.cli.recall import with_related
from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.cli.task_options import relation_options, with_endings
from openharness.cli.task_package import task_report
from openharness.model.checks import own_ids, split_link
from openharness.model.promises import REPLACED, RETIRED, Wish
from openharness.model.states import FLOWS, task_type_named
from openharness.tasks.new import Proposal, new_task
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace

_ORDER = "openharness.option_order"


def _task_type(_context: click.Context, _option: click.Parameter, typed: str | None) -> str | None:
    if typed is not None and task_type_named(typed) is None:
        raise click.BadParameter(f"use one of {', '.join(FLOWS)}")
    return typed and task_type_named(typed)


class _NewCommand(click.Command):
    """Keeps the order of the options, which says whose each `--test` and `--replaces` is."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:
            ctx.meta[_ORDER] = [each.name for each in self.make_parser(ctx).parse_args(list(args))[2]]
        return super().parse_args(ctx, args)


def _owners(context: click.Context, option: str, ids: Sequence[str], covers: Sequence[str]) -> list[str | None]:
    """Returns the requirement that each use of an option follows, where that is plain."""
    order = [name for name in context.meta[_ORDER] if name in ("requirements", option)]
    counts = [order[:at].count("requirements") for at, name in enumerate(order) if name == option]
    every = [*covers, *ids]
    # As many as there are requirements, all given together, pair off in order.
    if len(counts) == len(every) and len(set(counts)) == 1:
        return list(every)
    leading = covers or every
    return [ids[count - 1] if count else leading[0] if len(leading) == 1 else None for count in counts]


def _tests(
    context: click.Context, typed: Sequence[str], ids: Sequence[str], covers: Sequence[str]
) -> dict[str, list[str]]:
    tests: dict[str, list[str]] = {}
    for owner, link in zip(_owners(context, "tests", ids, covers), typed, strict=True):
        requirement, name = split_link(link)
        requirement = requirement or owner
        if not name or not requirement or requirement not in (*covers, *ids):
            raise click.BadParameter("give it after its --requirement, or as R2=NAME", context, param_hint="--test")
        tests.setdefault(requirement, []).append(name)
    return tests


def _replacements(
    context: click.Context, typed: Sequence[str], ids: Sequence[str], covers: Sequence[str]
) -> list[Wish]:
    wishes = []
    for owner, link in zip(_owners(context, "replaces", ids, covers), typed, strict=True):
        requirement, promise = split_link(link)
        wishes.append(Wish(REPLACED, promise, requirement or owner or ""))
    return wishes


def _proposal_fields(context: click.Context, fields: dict[str, Any]) -> dict[str, Any]:
    covers = fields["covers"] or []
    if fields["refactor"] and fields["existing"]:
        raise click.UsageError("--existing changes no code, so it cannot be a --refactor", context)
    if covers and fields["parent"] is None:
        raise click.UsageError("--covers needs --parent", context)
    if fields["parent"] is not None and not covers and not fields["requirements"]:
        raise click.UsageError("--parent needs --covers, such as --covers R1,R2", context)
    ids = own_ids(covers, len(fields["requirements"]))
    endings = _replacements(context, fields.pop("replaces"), ids, covers)
    endings += [Wish(RETIRED, typed) for typed in fields.pop("retires")]
    return fields | {"covers": covers, "tests": _tests(context, fields["tests"], ids, covers), "endings": endings}


@click.command(cls=_NewCommand)
@click.argument("name")
@click.option("--title", help="One line; NAME by default.")
@click.option("--summary", help="A sentence or two on the problem.")
@click.option("--type", "task_type", metavar=f"[{'|'.join(FLOWS)}]", callback=_task_type,
              help="A mechanical task needs no overview or detailed design.")  # fmt: skip
@click.option("--requirement", "requirements", multiple=True, help="Something that must hold. Repeatable.")
@click.option(
    "--test", "tests", multiple=True, metavar="NAME", help="The test of the requirement before it. Repeatable."
)
@click.option(
    "--check",
    "checks",
    multiple=True,
    metavar="COMMAND",
    help="A check of all of them; the policy's suite by default. Repeatable.",
)
@relation_options
@click.option("--existing", is_flag=True, help="Write down what the code already does, and change none of it.")
@click.option("--refactor", is_flag=True, help="Behaviour stays as it is, so the checks may pass without the change.")
@click.option("--owner", help="The git user by default.")
@click.option("--status", type=click.Choice(["proposing"]), expose_value=False, help="Every task starts here.")
@json_option
@click.pass_obj
def new(session: Session, /, **fields: Any) -> Report:
    """Create a task package from the templates."""
    proposal = Proposal(**_proposal_fields(click.get_current_context(), fields))
    with session.workspace() as workspace:
        result = new_task(workspace, proposal)
        report = _report(workspace, result, proposal)
        if proposal.endings or proposal.parent:
            report = with_endings(workspace, result.location, report)
        report = with_related(workspace, result, report, proposal.requirements)
        return report if proposal.existing else with_guide(workspace, result, report)


def _report(workspace: Workspace, result: Standing, proposal: Proposal) -> Report:
    report = task_report(workspace, result)
    task = result.task
    lines = [f"Created {result.location.folder} ({task.id}): {task.title}"]
    has_requirements = bool(proposal.requirements or proposal.covers)
    has_checks = bool(proposal.checks or workspace.policy.suite)
    if proposal.parent:
        from openharness.cli.family_shown import with_family

        package = workspace.catalog.load(result.location)
        report = with_family(workspace, package, report._replace(lines=lines))
        lines, has_checks = list(report.lines), has_checks or bool(package.checks)
    if task.task_type == "mechanical" and has_requirements and has_checks:
        work = "Add any test that is missing, and change no code." if proposal.existing else "Make the change."
        return report._replace(
            lines=[*lines, f"The plan is complete. {work}"], next_step=f"{result.next_step} --to archived"
        )
    if has_requirements:
        return report._replace(lines=[*lines, "The requirements are written. Read them over in requirements.md."])
    return report._replace(lines=[*lines, f"{result.description} in requirements.md."])
