"""Answers a client's hook: one JSON object in, at most one out, and never a failure.

Most tool calls are of no interest, and are let through before anything is imported.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from openharness.repo.root import Place

_OF_INTEREST = (b"commit", b"--no-veri", b"ooksPath", b"ookspath", b"evidence.md", b"task-info.yaml", b"cursor_version")


def answer(arguments: Sequence[str]) -> None:
    try:
        event = arguments[0].rstrip(";")  # cmd.exe passes `; exit 0` on as arguments.
        if event not in ("start", "pre-tool", "post-tool", "stop"):
            return
        given = b"" if sys.stdin.isatty() else sys.stdin.buffer.read()
        if event.endswith("-tool") and not any(word in given for word in _OF_INTEREST):
            return
        import json

        # On Windows, Cursor sends one or two BOMs first.
        if (reply := _reply(event, json.loads(given.strip(b"\xef\xbb\xbf \r\n") or "{}"))) is not None:
            sys.stdout.write(json.dumps(reply) + "\n")
            sys.stdout.flush()
    except BaseException as error:  # Whatever went wrong, the agent must be able to go on.
        import os

        if os.environ.get("OPENHARNESS_DEBUG"):
            sys.stderr.write(f"openharness agent-hook: {error!r}\n")


def _reply(event: str, given: dict[str, Any]) -> dict[str, object] | None:
    if event.endswith("-tool"):
        text = _warning(given, is_done=event == "post-tool")
    else:
        text = _briefing(given) if event == "start" else _reminder(given)
    if text is None and "cursor_version" not in given:  # Only Cursor wants an answer when there is nothing to say.
        return None
    from openharness.agents.clients import CLIENTS
    from openharness.agents.clients.record import nested_reply

    reply = next((client.reply for client in CLIENTS.values() if client.is_caller(given)), nested_reply)
    return reply(event, text)


def _folder(given: dict[str, Any]) -> str:
    import os

    named = [given.get("cwd"), *(given.get("workspace_roots") or [])]
    return next((folder for folder in named if isinstance(folder, str) and os.path.isdir(folder)), ".")


def _root(given: dict[str, Any]) -> Place | None:
    from openharness.repo.root import find_place

    place = find_place(_folder(given))
    return place if place.is_initialised else None


def _warning(given: dict[str, Any], *, is_done: bool) -> str | None:
    from openharness.agents.shortcuts import warning_for

    return warning_for(given.get("tool_input") or {}, _folder(given), is_done=is_done)


def _briefing(given: dict[str, Any]) -> str | None:
    from openharness.agents.brief import brief
    from openharness.cli.brief import briefing_lines, lesson_lines
    from openharness.cli.task_package import parents_among
    from openharness.tasks.workspace import Workspace

    if (place := _root(given)) is None:
        return None
    with Workspace(place) as workspace:
        briefing = brief(workspace)
        return "\n".join(
            briefing_lines(briefing, lesson_lines(workspace, briefing), parents_among(workspace, briefing.tasks))
        )


def _reminder(given: dict[str, Any]) -> str | None:
    is_repeat = given.get("stop_hook_active") or given.get("loop_count")
    if is_repeat or given.get("status", "completed") != "completed" or (place := _root(given)) is None:
        return None
    from openharness.agents.reminder import due_reminder
    from openharness.model.text import listed
    from openharness.tasks.workspace import Workspace

    with Workspace(place) as workspace:
        due = due_reminder(workspace, str(given.get("conversation_id") or given.get("session_id")))
    states = listed([f"{each.task.name} is {each.evidence.replace('none', 'missing')}" for each in due], 3)
    advice = "If that is your work, finish it and run `{}`, or say that it is not verified. Otherwise just stop."
    return f"OpenHarness: the evidence of {states}. {advice.format(due[0].next_step)}" if due else None
