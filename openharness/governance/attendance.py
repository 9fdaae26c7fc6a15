"""Is a command run by a check or by a loop's builder? Those may not give permission, to themselves or to anyone."""

import os
from contextlib import suppress

from openharness.evidence.journal import RUNS_VARIABLE
from openharness.model.findings import refusal

LOOP_VARIABLE = "OPENHARNESS_LOOP"  # The top level of the repository in which a loop runs.
BUILDER, CHECK = "a loop's builder", "a check"
_MARKS = {LOOP_VARIABLE: BUILDER, RUNS_VARIABLE: CHECK}


def unattended(top: str) -> str | None:
    """What started this process, if it was one of the two."""
    if found := next((who for name, who in _MARKS.items() if name in os.environ), None):
        return found
    import psutil

    # Programs in between may have cleared the variables. Work in another repository is no concern of this one.
    inside = os.path.join(os.path.normpath(top), "")
    for parent in psutil.Process().parents():
        with suppress(psutil.Error, OSError):
            variables = parent.environ()
            for name, who in _MARKS.items():
                if os.path.join(os.path.normpath(variables.get(name, "")), "").startswith(inside):
                    return who
    return None


def require_attended(top: str, action: str) -> None:
    if who := unattended(top):
        raise refusal("unattended", who=who, action=action)
