"""The installed program. A client hook runs on every tool call, so it is answered before click is imported."""

import os
import sys


def run() -> None:
    if sys.argv[1:2] == ["agent-hook"]:
        from openharness.cli.client_hook import answer

        answer(sys.argv[2:])
        os._exit(0)
    from openharness.cli.main import run

    run()
