"""Findings about promises, and about tasks that have parts."""

_TASK = "openharness task-package"
_AMEND = f"{_TASK} amend {{task}}"
_ADVANCE = f"{_TASK} advance {{task}}"

MESSAGES: dict[str, tuple[str, str, str]] = {
    "promise-unknown": ("error", '{path}: "{typed}" {cause}', "openharness spec"),
    "promise-ended": (
        "error",
        "{path}: {promise} was already {how} by {other}",
        "name the promise that stands now; see `openharness spec --all`",
    ),
    "promise-misquoted": (
        "error",
        "{path}: the task ends {promise}, which is not there in the words that it quotes",
        f"{_AMEND} --keeps {{typed}}, then declare it again if it is meant",
    ),
    "promise-conflict": (
        "error",
        "{path}: this task ends {promise}, which {other} has {how} in another way",
        f"bring {{other}} into this branch, and decide which holds. If it is this task, run `{_AMEND} {{way}}`; "
        "otherwise abandon it",
    ),
    "promise-conflict-landed": (
        "warning",
        "{path}: this task and {other} have each ended {promise}, in different ways",
        f"end the one that should not hold: {_TASK} new <name> --retires {{rival}}",
    ),
    "promise-changed": (
        "warning",
        '{path}: {test} was {how} with no task, and it stands for the promise {promise}, "{text}"',
        f'if the promise still holds, run `{_TASK} amend {{earlier}} --test "{{requirement}}=<test name>"`; '
        f"otherwise `{_TASK} new <name> --replaces {{typed}}`",
    ),
    "promise-relinked": (
        "warning",
        "{path}: the promise {promise} is now linked to {tests}",
        "make sure that those tests show what it says",
    ),
    "promise-untested": (
        "error",
        "{path}: {promise} has never been checked by a command, so a link alone would show nothing",
        f"{_TASK} new <name> --existing --requirement <text> --test <test name> --replaces {{typed}}",
    ),
    "promises-untried": (
        "warning",
        "whether earlier promises are kept was not tried: {cause}",
        "openharness memory recheck",
    ),
    "spec-output-taken": (
        "error",
        "{path} exists and is not a specification that `spec` wrote",
        "choose another name for --output, or move that file away",
    ),
    # Parts
    "parent-invalid": ("error", "{path}: {parent} {cause}", f"{_TASK} view {{parent}}"),
    "parent-cycle": ("error", "{path}: a task cannot be a part of itself: {cycle}", "choose another parent"),
    "parent-unknown": (
        "error",
        "{path}: the parent {parent} is not here",
        f'merge the branch that has it, or make this a task of its own with `{_AMEND} --parent ""`',
    ),
    "parent-needed": ("error", "{path}: this task is no part of another", "give --parent TASK as well"),
    "parent-unplanned": (
        "error",
        "{path}: this part shares the design of {parent}, whose {document} has not passed its gate",
        f"{_TASK} advance {{parent}}",
    ),
    "parent-amended": (
        "error",
        '{path}: {requirement} of the parent {parent} reads "{text}", and this part does not',
        f'put those words in {{path}}, then run `{_AMEND} --reason "The parent was amended"`',
    ),
    "parent-dropped": (
        "error",
        "{path}: the parent {parent} no longer has {requirement}",
        f'take it out of this part too if it is not wanted, then run `{_AMEND} --covers "{{kept}}" --reason "<why>"`',
    ),
    "part-outdated": (
        "warning",
        '{path}: {requirement} of the parent {parent} now reads "{text}", which this part did not meet',
        f"{_TASK} new <name> --parent {{handle}} --covers {{requirement}}",
    ),
    "parts-open": (
        "error",
        "{path}: this task waits for its parts: {parts}",
        f"{_TASK} advance {{part}} --to archived",
    ),
    "parts-missing": (
        "error",
        "{path}: no part has met {covers}",
        f"{_TASK} new <name> --parent {{task}} --covers {{covers}}",
    ),
}
