"""Findings of fields, notes, lines, claims and the digest."""

_TASK = "openharness task-package"
_SET = f"{_TASK} set {{task}}"
_TAKE_OVER = 'wait, or claim other paths; if that worker is gone, add --take-over "<why>"'

MESSAGES: dict[str, tuple[str, str, str]] = {
    # Fields and notes
    "field-not-settable": ("error", "{path}: `{key}` is not a field that `set` edits", "use one of {known}"),
    "trigger-invalid": (
        "error",
        '"{text}" is not a trigger: {cause}',
        "write a date as YYYY-MM-DD, or a task as NAME:verified",
    ),
    "dependency-cycle": ("error", "{path}: the dependencies go round: {cycle}", f"{_SET} depends_on=<the others>"),
    "dependency-open": (
        "error",
        "{path}: this task depends on {other}, which is not verified",
        f"finish {{other}} first; if it was given up, `{_SET} depends_on=<the others>`",
    ),
    "dependency-unknown": (
        "error",
        "{path}: this task depends on {other}, which is not a task here",
        f"merge the branch that has it, or `{_SET} depends_on=<the others>`",
    ),
    "note-empty": (
        "error",
        "{path}: a note needs real text, of at most {limit} characters",
        "put long output in a file, and name it in the note",
    ),
    "note-unreadable": ("error", "{path} has lost its heading or its closing comment", "git restore -- {quoted}"),
    "fact-unknown": ("error", '{path} has no fact with the id "{name}"', "openharness brief {task}"),
    # Lines
    "line-not-named": ("error", '{path} has no line "{name}" (it has: {known})', "add it under `lines` there"),
    "no-owner": (
        "error",
        "{path}: this task is in no line that has an owner, so there is nothing to accept",
        f"{_TASK} advance {{task}} --to archived",
    ),
    "not-the-owner": (
        "error",
        "{path}: the line {key} belongs to {owner}, and the git user is {user}",
        "ask {owner} to run this command",
    ),
    "acceptance-needed": (
        "error",
        "{path}: this is a proposal until {owner}, who owns the line {key}, accepts its present code",
        f"ask {{owner}} to run `{_TASK} accept {{task}}`",
    ),
    # Claims
    "task-claimed": (
        "error",
        "{path}: this task is claimed by {holder}",
        _TAKE_OVER.replace(", or claim other paths", ""),
    ),
    "paths-claimed": ("error", "{path} overlaps {theirs}, which is claimed by {holder}", _TAKE_OVER),
    "pathspec-invalid": (
        "error",
        '"{text}" is not a path or a pattern inside this repository',
        "write it as for `git add`, without `:` magic",
    ),
    "not-claimed": ("error", "{path}: no claim on this task is known here", f"{_TASK} claim {{task}} --worker <name>"),
    "claim-not-yours": ("error", "{path}: the claim is held by {holder}", f'{_TASK} release {{task}} --reason "<why>"'),
    "inside-claim": (
        "error",
        "{path} is claimed by {holder}",
        "git restore --staged -- {quoted}  # or have it released, then `git fetch`",
    ),
    "outside-claim": (
        "error",
        "{path} is outside this worktree's claim, held by {holder}",
        f"run `git restore --staged -- {{quoted}}`, or `{_TASK} claim {{task}}` again to cover it; "
        f"if that work is over, `{_TASK} release {{task}}`",
    ),
    "claim-outlives": (
        "warning",
        "the task is archived, and still claimed by {holder}",
        "openharness task-package release {task}",
    ),
    "claim-not-renewed": (
        "warning",
        "this worktree's claim was not renewed, and may expire: {cause}",
        "claim it again",
    ),
    "claims-unreadable": (
        "error",
        "{path} does not hold claims that can be read: {cause}",
        "upgrade OpenHarness, or delete that ref (on the remote too) and claim again",
    ),
    "remote-unknown": ("error", 'this clone has no remote named "{name}"', "git remote add {name} <url>"),
    "remote-unreachable": (
        "error",
        "the claims on {name} could not be read or changed: {cause}",
        "run the command again when `git push {name}` works",
    ),
    # The digest
    "trigger-due": (
        "error",
        "{path}: the trigger {text} is due",
        f"openharness brief {{task}}  # then: {_SET} trigger=",
    ),
    "decision-waiting": ("error", "{path} waits for a decision: {text}", f"decide, then run `{_SET} decision_gate=`"),
    "dependency-lost": ("error", "{path} waits for {other}, which {cause}", f"{_SET} depends_on=<the others>"),
    "evidence-outdated": ("error", "{path}: the evidence is stale", f"{_TASK} verify {{task}}"),
    "claim-expired": ("error", "a claim has run out: {holder}", f"{_TASK} release {{task}}"),
}
