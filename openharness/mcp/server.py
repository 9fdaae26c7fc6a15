"""A few tools over the same commands as the command line. None of them records a review."""

import json
from collections.abc import Callable, Sequence
from threading import Lock
from typing import Any, Literal

from anyio.from_thread import check_cancelled
from mcp.server import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations

from openharness import __version__
from openharness.model.watcher import Watcher

# Runs a command, and gives what it prints with `--json`.
Command = Callable[[Sequence[str]], dict[str, Any]]

MOST_PROMISES = 30  # An agent's context is small, and it can ask more narrowly.
_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_WRITES = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
_RUNS_CHECKS = ToolAnnotations(read_only_hint=False)


class Cancellable(Watcher):
    """Ends a running check, as Ctrl-C would, once the client has cancelled the call or gone away."""

    def running(self, label: str, seconds: float) -> None:
        check_cancelled()


def result_of(answer: dict[str, Any]) -> CallToolResult:
    """Clients differ in which of the two fields they show, so both hold all of it."""
    text = json.dumps(answer, ensure_ascii=False, separators=(",", ":")).encode(errors="replace").decode()
    content = TextContent(type="text", text=text)
    return CallToolResult(content=[content], structured_content=json.loads(text), is_error=not answer["ok"])


def task_server(command: Command) -> MCPServer:
    server, one_writer = MCPServer("openharness", version=__version__, log_level="WARNING"), Lock()

    def call(words: str, *arguments: str | None, **options: str | int | list[str] | None) -> CallToolResult:
        # Joined to its option or after `--`, an agent's text is never taken for an option.
        given = ((name, value if isinstance(value, list) else [value]) for name, value in options.items())
        flags = [f"--{name}={value}" for name, values in given for value in values if value is not None]
        return result_of(command([*words.split(), *flags, "--", *(each for each in arguments if each is not None)]))

    @server.tool(annotations=_READS)
    def brief(task: str | None = None) -> CallToolResult:
        """The open tasks and their next steps; or, for one task, all that is needed to resume it."""
        return call("brief", task)

    @server.tool(annotations=_READS)
    def view(task: str) -> CallToolResult:
        """A task's state, requirements, what blocks its next gate, and the guide for that state."""
        return call("task view", task)

    @server.tool(annotations=_WRITES)
    def new(
        name: str, title: str | None = None, type: Literal["mechanical", "standard", "structural"] | None = None,
        requirements: list[str] | None = None, checks: list[str] | None = None, tests: list[str] | None = None,
        refactor: bool = False, existing: bool = False, replaces: list[str] | None = None,
        retires: list[str] | None = None, parent: str | None = None, covers: list[str] | None = None,
    ) -> CallToolResult:  # fmt: skip
        """Create a task. A mechanical one with a requirement and a check (a shell command) is ready to implement.

        The check is the project's suite by default. `tests` says which test is for which requirement, as `R2=NAME`.
        Set `refactor` if behaviour stays the same, so that the checks pass without the change too.
        Set `existing` to write down what the code already does. `replaces` and `retires` end promises, as `TASK:R2`.
        A part of a larger task gives its `parent`, and the requirements that it `covers`.
        """
        return call(
            "task new" + " --refactor" * refactor + " --existing" * existing,
            name,
            title=title,
            type=type,
            requirement=requirements,
            check=checks,
            test=tests,
            replaces=replaces,
            retires=retires,
            parent=parent,
            covers=covers,
        )

    @server.tool(annotations=_RUNS_CHECKS)
    def advance(
        task: str,
        to: str | None = None,
        since: str | None = None,
        changes: str | None = None,
        tests: list[str] | None = None,
        replaces: list[str] | None = None,
        retires: list[str] | None = None,
    ) -> CallToolResult:
        """Pass every gate that holds, running the checks on the way. `to` is verified by default, or archived.

        `changes` gives the reason why old tests no longer hold. `tests` links tests first, as `R2=NAME`.
        `replaces` and `retires` first end earlier promises, as `TASK:R2`.
        """
        with one_writer:
            if tests or replaces or retires:
                amended = call("task amend", task, test=tests, replaces=replaces, retires=retires)
                if amended.is_error:
                    return amended
            return call("task advance", task, to=to, since=since, changes=changes)

    @server.tool(annotations=_RUNS_CHECKS)
    def verify(task: str, since: str | None = None, changes: str | None = None) -> CallToolResult:
        """Run a task's checks and its proof, and write evidence.md."""
        with one_writer:
            return call("task verify", task, since=since, changes=changes)

    @server.tool(annotations=_READS)
    def spec(query: str | None = None, path: str | None = None, changed: bool = False) -> CallToolResult:
        """What the project promises, with the tests: about a query, a path, or the present change."""
        return call("spec" + " --changed" * changed, query, path=path, limit=MOST_PROMISES)

    @server.tool(annotations=_READS)
    def search(query: str, limit: int = 5) -> CallToolResult:
        """Search earlier tasks: what was done, decided and abandoned."""
        return call("memory search", query, limit=limit)

    @server.tool(annotations=_READS)
    def why(path: str, limit: int = 5) -> CallToolResult:
        """The tasks that changed PATH or PATH:LINE, with their goals and decisions."""
        return call("memory why", path, limit=limit)

    return server
