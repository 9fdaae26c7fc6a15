"""Tells a failure that is a test's own from one that only says that something is not there."""

import re
from collections.abc import Callable
from typing import NamedTuple

from openharness.model.source_files import is_code
from openharness.proof.lab import WHOLE_COMMAND, Trial
from openharness.proof.work import Work
from openharness.runners.cases import FAILED, TestId

_NOT_EXECUTABLE, _NOT_FOUND = 126, 127
# These mean a missing name wherever they are seen.
_UNKNOWN_NAME = re.compile(
    r"ImportError|ModuleNotFoundError|NameError|ReferenceError|Cannot find (?:module|package)|ERR_MODULE_NOT_FOUND"
    r"|does not provide an export|Failed to (?:load|resolve|import)|is not a (?:function|constructor)"
    r"|AttributeError(?!: (?:type object )?'\w+' (?:object )?has no attribute)|collection failure"
    r"|NoClassDefFoundError|ClassNotFoundException|NoSuchMethodError|NoMethodError|Call to undefined"
)
# These do if they speak of a name that the change brings.
_PERHAPS_UNKNOWN = re.compile(r"AttributeError|unexpected keyword argument|fixture '\w+' not found")
_WRONG_ARITY = re.compile(r"TypeError: .*(?:takes .* positional argument|missing \d+ required)")
_NO_SCRIPT = (
    r"can't open file|No module named|command not found|: not found|Missing script|ERR_PNPM_NO_SCRIPT"
    r"|Command \".*\" not found|No rule to make target|file or directory not found|does not contain recipe"
    r"|no (?:test|bin|example) target named"
)
_NO_BUILD = (
    r"could not compile|\[(?:build|setup) failed\]|undefined reference|Undefined symbols|ld returned|SyntaxError"
    r"|COMPILATION ERROR|Compilation failed|cannot find symbol|error (?:TS|CS)\d+|\.go:\d+:\d+: "
    r"|\.(?:c|cc|cpp|h|hpp|swift):\d+(?::\d+)?: (?:fatal )?error"
)


class Failures(NamedTuple):
    own: set[TestId]
    missing: set[TestId]  # They failed, or did not run, because something is not there.


def failures_in(trial: Trial, tests: set[TestId], is_missing: Callable[[str], bool]) -> Failures:
    """`is_missing` is asked of each failed test's cause."""
    if WHOLE_COMMAND in tests:
        return _failure_of_command(trial)
    own, missing = set[TestId](), set[TestId]()
    for test in tests & trial.having(FAILED):
        (missing if is_missing(trial.cases[test].cause) else own).add(test)
    ran = {test.function for test in trial.cases}
    not_run = {test for test in tests if test.function not in ran}
    if not trial.has_hung:
        return Failures(own, missing | not_run)
    # Some runners do not say which test is running. It is the first that never ended.
    return Failures(own or set(sorted(not_run)[:1]), missing)


def _failure_of_command(trial: Trial) -> Failures:
    result, output = trial.outcome.result, trial.outcome.output
    if not result["problem"]:
        return Failures(set(), set())
    never_ran = result["problem"] in ("no-tests", "all-skipped", "not-started")
    never_started = result["exit_code"] in (_NOT_EXECUTABLE, _NOT_FOUND)
    if never_ran or never_started or re.search(f"{_NO_SCRIPT}|{_NO_BUILD}", output) or is_about_any_name(output):
        return Failures(set(), {WHOLE_COMMAND})
    return Failures({WHOLE_COMMAND}, set())


def is_about_any_name(cause: str) -> bool:
    return bool(_UNKNOWN_NAME.search(cause))


def is_not_for_an_empty_function(cause: str) -> bool:
    """What an empty JavaScript function returns "is not a function" either, though no name is missing."""
    return is_about_any_name(cause) and "is not a function" not in cause


def about_a_new_name(work: Work) -> Callable[[str], bool]:
    """Returns a test for causes that only say that a name of the change is not there.

    A wrong name that the change puts right is a bug like any other, and its test's failure is its own.
    """
    if any(is_code(file.path) and file.path not in work.syntax for file in work.behaviour):
        return is_about_any_name
    new_words = _new_words(work)

    def is_missing(cause: str) -> bool:
        # A module's `__getattr__` may word its error as it likes.
        if _WRONG_ARITY.search(cause) or (cause.startswith("AttributeError") and _UNKNOWN_NAME.match(cause)):
            return True
        is_about_a_name = _UNKNOWN_NAME.search(cause) or _PERHAPS_UNKNOWN.search(cause)
        return bool(is_about_a_name) and not new_words.isdisjoint(_words(cause))

    return is_missing


def _new_words(work: Work) -> set[str]:
    words = set()
    for file in work.behaviour:
        if file.before is None:
            words |= _words(file.path.rpartition(".")[0])
        if change := work.syntax.get(file.path):
            words |= _words(change.new.text) - _words(change.old.text)
            words |= {function.short_name for function in change.functions if change.is_new(function)}
    return words


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
