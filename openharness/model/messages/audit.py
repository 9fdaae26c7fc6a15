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
    "chores-untried": (
        "warning",
        "{files}: a chore needs no task if the suite passes, and the suite was not run",
        "openharness audit --replay",
    ),
    "chores-untested": (
        "warning",
        "{files}: a chore needs no task if the suite passes, and the policy has no suite",
        "set `suite` in .harness/config.yaml to the command that runs the tests",
    ),
    "chore-failed": (
        "error",
        "{path} changes with no task, and the suite {check} {cause}",
        "run that command, and correct what it reports",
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
    # Replay
    "setup-failed": (
        "error",
        "{path}: the setup command {check} {cause}",
        "run `openharness doctor --run` to see why; correct that, or `setup` in this branch",
    ),
    "replay-failed": (
        "error",
        "{place}: {check} {cause} when it was run again on the tip",
        f"correct the code, then run `{_TASK} verify {{task}}`; if a tool is missing, install it under `setup`",
    ),
    # Set-up
    "ci-source-unknown": (
        "warning",
        "{path} cannot name where OpenHarness comes from: this copy was not installed from a published git commit",
        "run `openharness init --ci` again with OPENHARNESS_SOURCE set to git+<url>@<commit>, or to a committed wheel",
    ),
    "ci-not-included": ("warning", "{path} does not include the audit job", "add `- local: {job}` under `include:`"),
}
