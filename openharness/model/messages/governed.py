"""Findings of the loop, grants and workflows that need a confirmation."""

_RESTART = 'openharness loop {task} --builder <command> --restart "<what is different now>"'

MESSAGES: dict[str, tuple[str, str, str]] = {
    "unattended": ("error", "{who} may not {action}", "have a person run this command"),
    "task-closed": ("error", "{path}: the task is archived", "openharness task-package list"),
    "loop-frozen": ("error", "{path}: the loop is frozen ({reason}): {detail}", f"{_RESTART}  # first undo any breach"),
    "loop-breach-stands": (
        "error",
        "a change out of bounds is still there: {faults}",
        "put it back (the diffs are in {folder}), or accept it by adding --widen",
    ),
    "loop-running": ("error", "{path}: another loop is running {where}", "wait for it to end, or stop it"),
    "loop-state-unreadable": ("error", "{path} cannot be read as the state of a loop", _RESTART),
    "loop-nothing-fails": (
        "error",
        "{path}: no command fails and nothing has changed, so the loop could not tell when the work is done",
        "write a test that fails until it is done; for a refactor, "
        '`openharness task-package amend {task} --refactor --reason "<why>"`',
    ),
    "loop-waiting": (
        "error",
        "{path}: {checks} cannot pass until a person confirms a workflow",
        "confirm it with `openharness rwp run --ahead`, then run `openharness task-package advance {task}`",
    ),
    "loop-base-moved": (
        "error",
        "{path}: during the loop, a run with --since changed what counts as the task's work",
        "run `verify` with the --since that you mean",
    ),
    "builder-not-started": (
        "error",
        "the builder could not be started (exit code {exit_code}): {cause}",
        "correct --builder, which starts in the project's root, and run the loop again",
    ),
    "loop-limit-kept": (
        "warning",
        "a resumed loop keeps its {option} of {value}",
        'to begin afresh, add --restart "<why>"',
    ),
    "loop-work-replaced": (
        "warning",
        "the builder deleted or reverted work that was uncommitted when the loop began: {files}",
        "to have it back, see {copy}",
    ),
    "loop-tests-edited": (
        "warning",
        "the builder edited tests that were there before: {files}",
        "read those edits: a weakened test passes too",
    ),
    "loop-note-unwritten": (
        "warning",
        "{path}: the loop's summary could not be written into the package: {cause}",
        "the rounds are kept in {folder}",
    ),
    "grant-denied": (
        "error",
        "denied: {cause}",
        "if a grant is what is missing, a person can run `openharness grant issue {task} --tool {tool} --path <path>`",
    ),
    "grant-unknown": ("error", '"{name}" is not the start of exactly one grant\'s id', "openharness grant list --all"),
    "grant-void": ("warning", "{path} {cause}, so it grants nothing", "delete it, and issue the grant again"),
    "disclosure-invalid": (
        "error",
        "{path} {cause}",
        "give `effects` (any of network, cost, writes_outside) with `provider`, `purpose`, `data_scope`, `impact` "
        "and `rollback`",
    ),
    "confirmation-needed": (
        "error",
        "{path} {cause}; nothing was run",
        "once a person has agreed to these effects, run `openharness rwp run {run}`",
    ),
    "confirmation-declined": ("error", "{path} was not confirmed; nothing was run", "run it again when you want it"),
    "confirmation-unattended": (
        "error",
        "{path} needs a confirmation, which {who} cannot give; nothing was run",
        "a person can let one check run it: `openharness rwp run --ahead {run}`",
    ),
}
