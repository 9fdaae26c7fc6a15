"""Findings of agent wiring, `doctor` and `uninstall`."""

_AGAIN = "then run the command again"

MESSAGES: dict[str, tuple[str, str, str]] = {
    "wiring-unreadable": ("error", "{path} cannot be read, and is left untouched: {cause}", f"correct it, {_AGAIN}"),
    "wiring-linked": (
        "error",
        "{path} is a link that is left untouched: {cause}",
        f"remove the link, or replace it with a copy of its target, {_AGAIN}",
    ),
    "wiring-edited": (
        "warning",
        "{path}: {part} has local edits, which are kept",
        "nothing, or to take this release's version, delete it and run `{init}`",
    ),
    "wiring-deleted": ("warning", "{path}: {part} was deleted, and stays so", "nothing, or to put it back: {init}"),
    "wiring-missing": ("error", "{path}: {part} is missing", "{init}"),
    "wiring-gone": ("warning", "{path} was written by `init` and is gone", "git restore -- {quoted}"),
    "wiring-outdated": (
        "warning",
        "{path}: {part} is for another release or language",
        "openharness init --refresh",
    ),
    "wiring-newer": (
        "error",
        "{path} is from release {found}, so this one, {version}, leaves the agent wiring alone",
        "upgrade OpenHarness",
    ),
    "wiring-kept": ("warning", "{path}: {part} has local edits, so it stays", "delete it by hand if it is not wanted"),
    "rescued-kept": (
        "warning",
        "{path} may hold the only copy of your text, so it stays",
        "delete it by hand if it is not wanted",
    ),
    "wiring-ignored": ("warning", "git ignores {files}, so other clones will not be wired", "git add -f -- {paths}"),
    "ledger-invalid": (
        "error",
        "{path} cannot be read: {cause}",
        "restore it from git, or delete it and run `openharness init --agent <client>`",
    ),
    "hook-missing": ("error", "{path} does not run the gate in this clone", "openharness init"),
    "hook-early": (
        "warning",
        "{path} does not run the gate, so what a formatter stages after it is committed unjudged",
        "openharness init --refresh",
    ),
    "hook-bypassed": (
        "warning",
        "{path} shows that jj makes commits here, and jj runs no git hook, so the gate is not active for them",
        "run `openharness check` before `jj commit`, and let CI judge: openharness init --ci github (or gitlab)",
    ),
    "hook-shared": ("warning", "the git hook stays, since {path} needs it", "run `openharness uninstall` there too"),
    "hook-by-hand": ("warning", "{path} still calls OpenHarness in a line that `init` did not add", "remove that line"),
    "program-missing": (
        "error",
        "`openharness` is not on PATH, where agents and their hooks look for it",
        "add the folder that holds it to PATH, and restart the client",
    ),
    "program-differs": (
        "error",
        "{path} comes first on PATH, and its --version says {found}, where this is openharness {version}",
        "remove it, or put this release's folder before it on PATH",
    ),
    "mcp-extra-missing": (
        "warning",
        "the `mcp` extra is not installed, so the registered MCP server cannot start",
        "run the installer again, or in a checkout: pip install '.[mcp]'",
    ),
    "client-hindered": ("warning", "{path}: {cause}", "{remedy}"),
    "codex-untrusted": (
        "warning",
        "{path} does not trust this project, so Codex ignores its hooks and MCP server",
        "start Codex here and trust the folder, then approve the hooks in /hooks",
    ),
}
