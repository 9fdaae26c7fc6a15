"""The entry point: dispatches to a command, and turns every ending into a report and an exit code."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence

import click

from openharness import __version__
from openharness.cli.report import Report, present
from openharness.cli.session import LazyGroup, Session, json_option
from openharness.model.findings import Refusal, finding

REFUSED, WRONG_USAGE, INTERRUPTED = 1, 2, 130
SAID_ALREADY = Report()
_COMMANDS = {
    "task-package": "task_package:group",
    "brief": "brief:brief",
    "spec": "spec:spec",
    "memory": "memory:group",
    "check": "check:check",
    "audit": "audit:audit",
    "init": "init:init",
    "doctor": "doctor:doctor",
    "update": "update:update",
    "uninstall": "uninstall:uninstall",
    "completion": "completion:completion",
    "demo": "demo:demo",
    "board": "board:board",
    "digest": "digest:digest",
    "rwp": "rwp:group",
    "mcp": "mcp:mcp",
    "loop": "loop:loop",
    "route": "route:route",
    "grant": "grant:group",
    "lesson": "lesson:group",
    "scan": "scan:group",
    "agent-hook": "agent_hook:agent_hook",
}
# On one screen, and without importing every command for its help text.
_OVERVIEW = (
    ("task-package, task", "Create tasks and take them through their gates."),
    ("brief", "The open tasks, or all that is needed to resume one."),
    ("spec, memory", "What is promised; what was done, decided and ruled out."),
    ("check, audit", "Judge the working tree, or a branch as CI does."),
    ("init, doctor, demo", "Set up. Also update, uninstall and completion."),
    ("board, digest", "Where all work stands, and what is due."),
    ("rwp, mcp", "Runtime workflows and packs; the MCP server."),
    ("loop, route, grant", "Govern unattended agents. Also lesson and scan."),
)


class _Program(LazyGroup):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands, each with its own --help"):
            formatter.write_dl(_OVERVIEW)
        click.Command.format_options(self, ctx, formatter)


@click.group(
    cls=_Program,
    lazy=_COMMANDS,
    aliases={"task": "task-package"},
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option("--repo", metavar="PATH", default=".", help="Work as if started in this folder.")
@json_option
@click.version_option(__version__, message="openharness %(version)s")
@click.pass_obj
def cli(session: Session, repo: str) -> None:
    """A task is done when its tests have proved it on the committed code.

    \b
    openharness task new fix --type mechanical --requirement TEXT --check CMD
    openharness task advance fix --to archived    # once the change is made
    """
    session.start = repo


def main(arguments: Sequence[str]) -> int:
    session = Session(as_json="--json" in arguments)
    report, code = execute(arguments, session)
    if report is not SAID_ALREADY:
        present(report, as_json=session.as_json)
    return code


def execute(arguments: Sequence[str], session: Session) -> tuple[Report, int]:
    try:
        report = cli.main(arguments, "openharness", standalone_mode=False, obj=session)
        if not isinstance(report, Report):
            return SAID_ALREADY, int(report or 0)
        code = 0 if report.ok else REFUSED
    except click.UsageError as error:
        if not session.as_json:
            error.show()
            return SAID_ALREADY, WRONG_USAGE
        command = error.ctx.command_path if error.ctx else "openharness"
        report, code = Report(findings=[finding("usage", cause=error.format_message(), command=command)]), WRONG_USAGE
    except click.Abort, KeyboardInterrupt:
        report, code = Report(findings=[finding("interrupted")]), INTERRUPTED
    except Refusal as refused:
        report, code = Report(findings=refused.findings), REFUSED
    except OSError as error:
        path = str(error.filename or session.start)
        report, code = Report(findings=[finding("file-error", path, cause=error.strerror or error)]), REFUSED
    except Exception as error:
        if os.environ.get("OPENHARNESS_DEBUG"):
            raise
        report, code = Report(findings=[finding("unexpected", cause=repr(error))]), REFUSED
    return report, code


def run() -> None:
    # A short command never collects, which would be a good part of it; a long one frees the parsers' cycles.
    gc.set_threshold(30_000)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        code = main(sys.argv[1:])
        sys.stdout.flush()
        sys.stderr.flush()
    except BrokenPipeError:
        code = REFUSED
    os._exit(code)  # Everything is closed by now, and tearing the interpreter down takes milliseconds.
