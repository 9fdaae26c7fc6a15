"""Findings of runtime workflows."""

MESSAGES: dict[str, tuple[str, str, str]] = {
    "workflow-invalid": (
        "error",
        "{path} {cause}",
        "start it with the lines `---`, `name: <name>`, `description: <one line>` and `---`",
    ),
    "workflow-unknown": ("error", 'no workflow in {path} is called "{name}"', "openharness rwp list"),
    "workflow-ambiguous": (
        "error",
        'several workflows in {path} are called "{name}": {folders}',
        "give the name of the folder that you mean",
    ),
    "workflow-exists": ("error", '{path} already has the name "{name}"', "choose another name"),
    "workflow-name-invalid": (
        "error",
        '"{name}" cannot name a workflow folder: it is a path, or has no letter or digit',
        'openharness rwp create <short-name> "<description>"',
    ),
    "script-unknown": ("error", '{path} has no script "{name}" (it has: {known})', "openharness rwp view {which}"),
    "script-failed": ("error", "{path} exited with code {exit_code}", "read its output, on standard error"),
    "environment-broken": (
        "error",
        "{path} is the project's environment, but its Python is missing",
        "make that environment again, or delete it",
    ),
    "env-invalid": (
        "error",
        "{place} {cause}",
        "correct that line, closing any quote, or start it with `#`",
    ),
    "env-not-ignored": (
        "error",
        "{path} holds private settings, and git would commit it",
        "run `git rm --cached -- {quoted}` if it was added, and see that a .gitignore names it",
    ),
}
