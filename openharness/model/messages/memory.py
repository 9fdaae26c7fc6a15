"""Findings of `memory`."""

_LINK = (
    'run `openharness task-package amend {earlier} --test "{requirement}=<test name>"`; '
    "otherwise `openharness task-package new <name> --retires {typed}`"
)

MESSAGES: dict[str, tuple[str, str, str]] = {
    "path-outside": ("error", "{path} is outside the repository", "name a file or a folder inside it"),
    "path-unknown": (
        "error",
        "{path} does not exist, and no commit or task knows of it",
        "check the spelling; a path starts from the folder that you are in",
    ),
    "checkout-sparse": (
        "error",
        "{path} is left out of this sparse checkout, wholly or in part, so its tasks and rules cannot be read",
        "git sparse-checkout add {folders}  # at the top of the repository",
    ),
    "line-unknown": ("error", "{place} is not a line: {cause}", "openharness memory why {quoted}"),
    "recheck-broken": (
        "error",
        '{place}: the promise {promise}, "{text}", is broken: {cause}',
        "correct the code; only if the promise is meant to end, "
        "run `openharness task-package amend <task> --replaces {typed}` (or `--retires`)",
    ),
    "recheck-changed": (
        "warning",
        '{place}: the tests of {promise} pass, but were edited or removed with no task, so they may not show "{text}"',
        f"if they still do, {_LINK}",
    ),
    "recheck-outdated": (
        "warning",
        "{place}: {promise} was not checked, since this is gone or does not run: {files}",
        f"if it still holds, {_LINK}",
    ),
    "recheck-elsewhere": (
        "error",
        "{path}: the checks load this module from {location}, so they say nothing of this tree",
        "install this tree as editable (`pip install -e .`), then run `openharness memory recheck`",
    ),
    "recheck-edited": (
        "warning",
        "{place}: {check} is not the check that verified the task, so it was not run",
        "openharness check",
    ),
}
