"""Findings of the task commands, `check` and the hook."""

_TASK = "openharness task-package"
_VERIFY = f"{_TASK} verify {{task}}"
_ADVANCE = f"{_TASK} advance {{task}}"
_AMEND = f'{_TASK} amend {{task}} --reason "<why>"'
_ABANDON = f'{_TASK} abandon {{task}} --reason "<why>"'
_RESTORE_FOLDER = "git restore --source=HEAD --staged --worktree -- {folder}"
_RESTORE = "git restore --source=HEAD --staged --worktree -- {quoted}"

MESSAGES: dict[str, tuple[str, str, str]] = {
    # The surroundings
    "no-git": ("error", "the git program was not found on PATH", "install git 2.39 or newer"),
    "no-repository": ("error", "{path} is not inside a git repository", "git init"),
    "not-initialised": ("error", "{path} does not exist, so this is not an OpenHarness root", "openharness init"),
    "git-failed": ("error", "git failed in {path}: {cause}", "settle what git reports, then run the command again"),
    "history-not-judged": (
        "warning",
        "{path} is not a git repository, so only the files themselves were checked",
        "git init",
    ),
    "busy": ("error", "{path} could not be locked: {cause}", "run the command again when the other one has ended"),
    "usage": ("error", "{cause}", "{command} --help"),
    "interrupted": ("error", "the command was interrupted", "run it again"),
    "unexpected": (
        "error",
        "OpenHarness hit a fault of its own: {cause}",
        "run it again with OPENHARNESS_DEBUG=1 and report the traceback",
    ),
    # Files
    "file-error": ("error", "{path} cannot be used: {cause}", "correct that, then run the command again"),
    "not-a-file": (
        "error",
        "{path} is a symbolic link or something else that is not followed",
        "replace it with the file or folder itself",
    ),
    "file-too-large": ("error", "{path} is larger than the limit of {limit}", "move the bulk to another file"),
    "too-deep": ("error", "{place} is nested more than {limit} levels deep", "flatten the lists or quotes there"),
    "not-utf8": ("error", "{place} is not UTF-8 text", "save it as UTF-8"),
    "conflict-markers": (
        "error",
        "{place} has merge conflict markers",
        "resolve the conflict; in task-info.yaml keep the history lines of both sides (if the ids differ, these "
        "are two tasks: abort, and rename one folder), and for "
        f"evidence.md run `{_TASK} verify`",
    ),
    "yaml-invalid": (
        "error",
        "{place} is not valid YAML: {cause}",
        "correct it; put text with `:`, `#` or `@` in quotes",
    ),
    "yaml-not-editable": (
        "error",
        "{path} is laid out so that `{key}` cannot be updated safely",
        "write one `key: value` per line, with no indent and no anchor on that key",
    ),
    "field-invalid": ("error", "{path}: {cause}", "correct or remove that key"),
    "format-newer": (
        "error",
        "{path} has format {found}, and this release reads up to format {known}",
        "upgrade OpenHarness",
    ),
    # Naming a task
    "name-invalid": (
        "error",
        '"{name}" cannot name a task folder: {cause}',
        f'{_TASK} new <short-name> --title "<title>"',
    ),
    "name-taken": ("error", "{path} already exists", f"choose another name, or run `{_TASK} view {{task}}`"),
    "task-unknown": ("error", 'no task in {path} matches "{name}"', f"{_TASK} list --all"),
    "task-ambiguous": ("error", '"{name}" matches more than one task: {matches}', "name the task by its folder"),
    "state-unknown": ("error", '"{name}" is not a state of a {type} task', "use one of {states}"),
    "revision-unknown": ("error", '"{name}" is not a commit in this repository', "git log --oneline"),
    "reason-needed": ("error", "{path}: {action} needs a reason", 'run the command again with --reason "<why>"'),
    "id-duplicate": (
        "error",
        "{path} has the id {id}, and so does {other}",
        "delete the copy, or change the `id` in one of the two",
    ),
    # The record
    "status-edited": (
        "error",
        "{path} says `{key}: {found}`, but its history leads to `{expected}`",
        f"put back `{{key}}: {{expected}}`, then run `{_ADVANCE}`",
    ),
    "packages-elsewhere": (
        "error",
        "{path} holds task packages, but the config keeps them in {folder}",
        "openharness {init}",
    ),
    "folder-unusable": ("error", "the packages cannot move to {path}: {cause}", "{remedy}"),
    "package-misplaced": (
        "error",
        "{path} has the status {status}, which does not belong in that folder",
        "move the files in {folder} to {home}",
    ),
    "history-missing": (
        "error",
        "{path} arrives as {status} with no history of passing the gates",
        f"remove it, and start the task with `{_TASK} new`",
    ),
    "history-lost": (
        "error",
        "{path} has lost or changed events of its history, which is append-only",
        f"put the lines back (after a merge, those of both sides), or run `{_RESTORE}`",
    ),
    "package-deleted": (
        "error",
        "{path} is deleted, but a task that has passed a gate stays on record",
        f"{_RESTORE_FOLDER} && {_ABANDON}",
    ),
    "archive-deleted": (
        "error",
        "{path} is deleted, but its archive has landed",
        f"{_RESTORE_FOLDER}  # then, if its code is gone: {_ABANDON}",
    ),
    "archive-edited": (
        "error",
        "{path} is edited, but its archive has landed",
        f"run `{_RESTORE}`; or, for a typo or a leaked secret, `{_AMEND}`",
    ),
    "archive-frozen": (
        "error",
        "{path}: the {part} of an archive that has landed cannot change",
        f"undo any edit, and start the new work with `{_TASK} new <name>`",
    ),
    "correction-misplaced": (
        "error",
        "{path} has a `corrected` event, which only an archive that has landed can take",
        f"remove that line, then run `{_AMEND}`",
    ),
    "task-reverted": (
        "warning",
        "{path} goes away with the code that it verified",
        f"to keep the record, restore its folder and run `{_ABANDON}`",
    ),
    "task-abandoned": (
        "error",
        "{path}: this task was abandoned",
        f'{_TASK} transition {{task}} proposing --reason "<why>"',
    ),
    "task-imported": (
        "error",
        "{path} is another tool's finished record, which takes no gate and no run",
        f"{_TASK} new <name> --supersedes {{task}}",
    ),
    # Documents
    "document-missing": ("error", "{path} does not exist", "create it with the sections {sections}"),
    "document-deleted": ("error", "{path} was sealed at its gate and is now missing", _RESTORE),
    "document-is-template": ("error", "{path} is still the template", f"fill it in, then run `{_ADVANCE}`"),
    "document-next": ("error", "{path} comes next, and is not written yet", f"write it, then run `{_ADVANCE}`"),
    "section-missing": ("error", "{path} has no {section} section", "add `## {section}` with real text"),
    "section-empty": (
        "error",
        "{place}: the {section} section is empty or a placeholder",
        f"write it, then run `{_ADVANCE}`",
    ),
    "requirements-unnumbered": (
        "error",
        "{place} has no numbered requirement",
        "write each as `- R1: <what must hold>`",
    ),
    "checks-absent": (
        "error",
        "{path} has no numbered check",
        "under `## Checks`, write each as `### C1: <title>`, then `- covers: R1`, then its command in an `sh` fence",
    ),
    "requirement-invalid": ("error", "{place}: {cause}", f"correct it, then run `{_ADVANCE}`"),
    "check-invalid": ("error", "{place}: {cause}", f"correct it, then run `{_ADVANCE}`"),
    "command-secret": (
        "error",
        "{place}: a check holds a secret, which would be committed with it",
        'name the variable in its place, as in "${variable}", and put the command in single quotes on a command line',
    ),
    "requirement-uncovered": (
        "error",
        "{path}: no check covers {requirement}",
        "add a check with `- covers: {requirement}`",
    ),
    "seal-broken": ("error", "{path} changed after its gate sealed it", _AMEND),
    "type-changed": ("error", "{path} has the task type {found}, but {sealed} was sealed", _AMEND),
    "nothing-amended": (
        "warning",
        "no sealed document of {path} has changed; only the reason was recorded",
        "edit the document first, then amend",
    ),
    # Evidence
    "not-ready-to-verify": ("error", "{path}: the task is at {status}, and checks run from implementing on", _ADVANCE),
    "nothing-changed": (
        "warning",
        "{path}: no file has changed since the task's base, so there is nothing to verify",
        f"make the change; for code that is already committed, run `{_ADVANCE} --since <rev>`",
    ),
    "footprint-too-large": (
        "error",
        "{count} files have changed, such as {path}; a receipt holds {limit}",
        "add generated files to .gitignore, or to `ignore` in .harness/config.yaml",
    ),
    "evidence-missing": ("error", "{path} records no run of the checks", _VERIFY),
    "evidence-handwritten": ("error", "{path} was written by hand; only a run of the checks writes it", _VERIFY),
    "evidence-edited": (
        "error",
        "{path} is not as the run left it; only its Notes section, above the receipt, may be edited",
        _VERIFY,
    ),
    "evidence-replaced": (
        "warning",
        "{path} had text outside Notes that no run wrote; a copy is in {copy}",
        "move what you want to keep into Notes",
    ),
    "evidence-void": ("error", "{path} is for an earlier version of the requirements, checks or type", _VERIFY),
    "evidence-stale": ("error", "{path} changed after the checks ran{more}", _VERIFY),
    "not-staged": (
        "error",
        "{path} is not staged as it is on disk, so the commit differs from what was checked{more}",
        "git add -A -- {paths}",
    ),
    "always-missing": ("error", "{path} lacks a check that the policy requires: {command}", _VERIFY),
    "check-failed": (
        "error",
        "{path}: {check} {cause}",
        f"correct the code (or the check, with amend), then run `{_ADVANCE}`",
    ),
    "refactor-changes": (
        "error",
        "{path}: a refactor cannot declare a change of behaviour",
        f'if behaviour is meant to change, first run `{_TASK} amend {{task}} --no-refactor --reason "<why>"`',
    ),
    "check-needed": (
        "error",
        "{path} has no `suite`, so there is no command in which to look for that test",
        'run the command again with --check "<test command>"',
    ),
    "link-invalid": ("error", '{path}: "{link}" {cause}', f'{_TASK} amend {{task}} --test "R1=<test name>"'),
    "run-disturbed": (
        "error",
        "{files} changed while the checks ran",
        f"if a check writes it on every run, untrack it and add it to .gitignore; then run `{_VERIFY}`",
    ),
    # Set-up
    "hook-inactive": (
        "warning",
        "the gate is not active in {path}: {cause}",
        "add this line to the end of that hook: {line_to_add}",
    ),
    "config-ignored": (
        "warning",
        "git ignores {path}, so other clones will not have the policy",
        "git add -f {quoted}",
    ),
}
