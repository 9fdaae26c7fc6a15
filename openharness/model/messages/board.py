"""Findings of `board`."""

MESSAGES: dict[str, tuple[str, str, str]] = {
    "board-output-taken": (
        "error",
        "{path} exists and is not an earlier board, so it was left as it is",
        "name another file: openharness board --output <file>",
    ),
    "board-not-ignored": (
        "warning",
        "{path} is not ignored by git, so it counts as a change and makes fresh evidence stale",
        "add it to .gitignore, or write it outside the repository",
    ),
    "board-not-opened": ("warning", "no browser could be started", "open {path} yourself"),
}
