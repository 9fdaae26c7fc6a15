"""GitHub Copilot CLI. It loads Claude Code's hooks and server, so any of its own would make it say everything twice."""

import os

from openharness.agents.clients import claude
from openharness.agents.clients.record import Client, Reply, nested_reply


def _reply(event: str, text: str | None) -> Reply:
    if text is None or event == "stop":
        return nested_reply(event, text)
    return {"additionalContext": text}


CLIENT = Client(
    first_start="Copilot CLI: trust the folder.",
    pieces=lambda _project: claude.hooks_and_server(),
    obstacles=claude.CLIENT.obstacles,
    # Its input looks like Claude Code's. This is set for hooks only, so not for another client started from its shell.
    is_caller=lambda _given: "COPILOT_PROJECT_DIR" in os.environ,
    reply=_reply,
)
