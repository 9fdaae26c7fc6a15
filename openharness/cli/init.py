"""`init`."""

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option


@click.command()
@click.option("--language", type=click.Choice(["en", "zh"]), help="For a new config: of templates and evidence.")
@click.option("--no-hook", is_flag=True, help="Leave the git hooks alone.")
@click.option("--ci", type=click.Choice(["github", "gitlab"]), help="Write a job that audits each pull request.")
@json_option
@click.pass_obj
def init(session: Session, language: str | None, no_hook: bool, ci: str | None) -> Report:
    """Make this folder a root: folders, config and git hooks."""
    from openharness.repo.root import exact_place
    from openharness.tasks.init import init

    with session.workspace(exact_place(session.start)) as workspace:
        result = init(workspace, language, with_hook=not no_hook)
        if ci:
            from openharness.audit.ci_job import write_job

            written, findings = write_job(workspace, ci)
            result = result._replace(written=result.written + written, findings=result.findings + findings)
    hook = "was left alone" if no_hook else "is active" if result.hook_is_active else "is not active"
    lines = [
        f"OpenHarness root: {result.root}",
        *(f"  wrote {path}" for path in result.written),
        f"The git hook {hook}.",
    ]
    data = {"root": result.root, "written": result.written, "hook_active": result.hook_is_active}
    return Report(lines, data, result.findings, "openharness task-package new <name>")
