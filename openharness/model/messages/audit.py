"""Findings of `audit`."""

_TASK = "openharness task-package"
_IN_A_TASK = (
    f'{_TASK} new <name> --type mechanical --requirement "<what must hold>" --check "<command>" '
    f"&& {_TASK} advance <name> --to archived  # on the default branch, add --since <base>"
)

MESSAGES: dict[str, tuple[str, str, str]] = {
    # The range
    "base-needed": (
        "error",
        "there is no default branch to compare with, other than this commit",
        "openharness audit <base>..HEAD",
    ),
    "revision-unfetched": (
        "error",
        '"{name}" is not a commit in this clone',
        "git fetch origin  # or check the spelling; after a forced push, run `openharness audit --history`",
    ),
    "clone-shallow": (
        "error",
        "this clone is shallow, and lacks {name}",
        "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'  # in actions/checkout, set fetch-depth: 0",
    ),
    "histories-unrelated": (
        "error",
        "{base} and {tip} have no merge-base, so there is no one change to judge",
        "name the branch that this one started from, or run `git rebase {base}`",
    ),
    "first-push": (
        "warning",
        "there is no base, so the records of each commit were judged and nothing was replayed",
        "openharness audit <base>..HEAD",
    ),
    "archive-reworked": (
        "warning",
        "{path} changed after it was archived, which is a review round if it had not landed yet",
        "look at that commit",
    ),
    # The policy
    "unverified-change": (
        "error",
        "{path} is under require_verified, and changes with no verified task{more}",
        _IN_A_TASK,
    ),
    "policy-loosened": ("error", "{path} loosens the policy ({keys}) with no verified task", _IN_A_TASK),
    "policy-changed": (
        "warning",
        "{path} changes the policy{how}; it applies once it has landed",
        "review that change",
    ),
    "policy-unreadable": (
        "error",
        "{path} cannot be read on the target branch, so no policy can be applied: {cause}",
        "repair it in this branch, or upgrade OpenHarness",
    ),
    # For the reviewer
    "task-unfinished": ("warning", "{path}: this task is unfinished, at {status}", f"{_TASK} advance {{task}}"),
    "assertion-removed": (
        "warning",
        "{path} loses a test or an assertion: {text}",
        "make sure that it was meant to go",
    ),
    "skip-added": ("warning", "{place} gains a skip: {text}", "make sure that it is meant to stay"),
    "more-erosion": ("warning", "{count} more assertions are removed or skips added", "read the diff of the tests"),
    # Replay
    "replay-elsewhere": (
        "error",
        "a replay runs in a checkout of the tip, and HEAD is not {tip}",
        "git switch --detach {tip}",
    ),
    "replay-dirty": (
        "error",
        "a replay needs a clean checkout, and git does not have {files} as on disk",
        "commit it, add it to .gitignore, or run `git stash --include-untracked`",
    ),
    "replay-running": ("error", "{path}: a replay (process {process}) is using this checkout", "wait for it to end"),
    "replay-interrupted": (
        "error",
        "a replay was killed, and may have left {files} as at its base",
        "openharness audit --restore",
    ),
    "setup-failed": (
        "error",
        "{path}: the setup command {check} {cause}",
        "run that command, and correct what it reports",
    ),
    "replay-failed": (
        "error",
        "{place}: {check} {cause} when it was run again on the tip",
        f"correct the code, then run `{_TASK} verify {{task}}`; if this machine lacks a tool, name it under `setup`",
    ),
    "proof-no-change": (
        "error",
        "{path}: the range changes no code, so the checks show nothing",
        f"if the code landed earlier, run `{_TASK} verify {{task}} --since <the commit before it>`",
    ),
    "proof-missing": (
        "error",
        "{path}: every check still passes with {files} put back as at the base, so they show nothing{hint}",
        f"add a test that fails without the change, then run `{_TASK} advance {{task}} --to archived`; or, if "
        f'behaviour is meant to stay the same, first `{_TASK} amend {{task}} --refactor --reason "<why>"`',
    ),
    "proof-weak": (
        "warning",
        "{path}: without the change the checks could not load, build or start, so no assertion was seen to fail",
        "read its tests; --deep SECONDS shows which lines they notice",
    ),
    "change-unnoticed": ("warning", "{path}: no check of {task} notices {lines} being undone", "add a test that does"),
    # Set-up
    "ci-source-unknown": (
        "warning",
        "{path} cannot name where OpenHarness comes from: this copy was not installed from a published git commit",
        "set the CI variable OPENHARNESS_SOURCE to git+<url>@<commit>",
    ),
    "ci-not-included": ("warning", "{path} does not include the audit job", "add `- local: {job}` under `include:`"),
}
