"""Compares one reading with the one before. Pure: nothing that the builder says comes into it."""

from collections.abc import Iterator
from typing import NamedTuple

from openharness.governance.loop.reading import Reading, Result
from openharness.model.text import listed
from openharness.runners.cases import FAILED, PASSED, SKIPPED

MAX_IDLE_ROUNDS = 2


class Freeze(NamedTuple):
    reason: str
    detail: str


def has_progressed(before: Reading, now: Reading) -> bool:
    """A failing check passes, or has more passing tests or fewer failing ones."""
    pairs = [(before.results[key], result) for key, result in now.results.items() if key in before.results]
    return len(now.objections) < len(before.objections) or any(_is_better(*pair) for pair in pairs if pair[0].problem)


def _is_better(was: Result, now: Result) -> bool:
    if not now.problem or any(was.cases.get(name) == FAILED for name in _named(now, PASSED)):
        return True
    if not now.counts or not was.counts:
        return bool(now.counts and now.counts[PASSED])
    return now.counts[PASSED] > was.counts[PASSED] or 0 < now.counts[FAILED] < was.counts[FAILED]


def setback(before: Reading, now: Reading, *, tests_were_edited: bool) -> Freeze | None:
    """What freezes a loop even if every check is green."""
    if late := [result.id for result in now.failing if result.problem == "timeout"]:
        return Freeze("timeout", f"{listed(late)} ran out of time")
    pairs = [(before.results[key], result) for key, result in now.results.items() if key in before.results]
    losses = [text for was, result in pairs if (text := next(_losses(was, result, tests_were_edited), None))]
    return Freeze("regression", "; ".join(losses)) if losses else None


def _losses(was: Result, now: Result, tests_were_edited: bool) -> Iterator[str]:
    if now.needs_a_person:
        return
    if broken := [name for name in _named(was, PASSED) if now.cases.get(name, PASSED) != PASSED]:
        yield f"in {now.id}, {listed(broken)} passed and no longer does"
    if now.problem and not was.problem:
        yield f"{now.id} passed and now fails"
    if not (old := was.counts):
        return
    new = now.counts or dict.fromkeys(old, 0)
    if new[PASSED] < old[PASSED]:
        yield f"in {now.id}, passing tests fell from {old[PASSED]} to {new[PASSED]}"
    # A failure is not always one test (a subtest, a file that does not load), so fewer tests alone prove nothing.
    ran_before, ran_now = old[PASSED] + old[FAILED], new[PASSED] + new[FAILED]
    is_suspect = tests_were_edited or new[SKIPPED] > old[SKIPPED] or (not now.problem and new[PASSED] == old[PASSED])
    if ran_now < ran_before and is_suspect and (now.counts or (not now.problem and was.cases and not now.cases)):
        yield f"in {now.id}, tests that run fell from {ran_before} to {ran_now}"
    # Quiet runners name only failures. If the same tests ran and every failure was named, the others had passed.
    is_known = len(_named(was, FAILED)) == old[FAILED] and (ran_now, new[SKIPPED]) == (ran_before, old[SKIPPED])
    newly = [name for name in _named(now, FAILED) if name not in was.cases]
    if newly and is_known and old[PASSED] and not tests_were_edited:
        yield f"in {now.id}, {listed(newly)} passed and no longer does"


def _named(result: Result, outcome: str) -> list[str]:
    return [name for name, each in result.cases.items() if each == outcome]


def stall(before: Reading, now: Reading, progress: list[bool], max_rounds: int) -> Freeze | None:
    """For a round that is not green. `progress` has an item for each round, this one included."""
    failing = listed([result.id for result in now.failing] or now.objections) or "the lack of any change"
    if len(progress) > 1 and not progress[-1] and _failure(before) == _failure(now):
        return Freeze("same-failure", f"rounds {len(progress) - 1} and {len(progress)} failed alike, on {failing}")
    if len(progress) >= MAX_IDLE_ROUNDS and not any(progress[-MAX_IDLE_ROUNDS:]):
        return Freeze("no-progress", f"{MAX_IDLE_ROUNDS} rounds made no more checks or tests pass; left: {failing}")
    if len(progress) >= max_rounds:
        return Freeze("round-limit", f"round {len(progress)} was the last allowed; left: {failing}")
    return None


def _failure(reading: Reading) -> object:
    return [(each.command, each.cause, each.counts, each.signature) for each in reading.failing], reading.objections
