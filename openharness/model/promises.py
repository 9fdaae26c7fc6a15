"""What histories and receipts store about promises, and how people name one."""

import re
from typing import NamedTuple, TypedDict

from openharness.model.requirement_ids import own_id

REPLACED, RETIRED, KEPT = "replaced", "retired", "kept"
STANDING, CHANGED, LOST, UNTESTED = "standing", "changed", "lost", "untested"
IMPORTED_SPECIFICATION = "specs/"  # Starts the `source_id` of another tool's specification.


class Ending(TypedDict):
    """A task's word that an earlier promise or decision ends with it. `kept` takes that word back."""

    id: str  # With the earlier task's id: TASK-7H2K9QWM:R2.
    how: str
    name: str  # As people read it: keep-digits:R2.
    text: str
    by: str  # The requirement that takes its place, if one was named.


class Wish(NamedTuple):
    """An ending as it was typed."""

    how: str
    typed: str  # TASK:R2 or TASK:D1.
    by: str = ""


class PromisedTest(NamedTuple):
    """One version of a test, and where it is defined."""

    id: str  # As its runner names it.
    path: str
    name: str  # As its file has it. Empty if the file does not, as for an inherited test.
    digest: str  # Of its code without its name. Empty if that could not be read.


NO_TEST = PromisedTest("", "", "", "")  # As a later version of a test: it does not stand for the promise any more.


def split_reference(typed: str) -> tuple[str, str] | None:
    """Returns the task and the id in `TASK:R2` or `TASK:D1`."""
    found = re.fullmatch(r"(.+?)\s*[:：]\s*([RrDd])-?(\d{1,6})", typed.strip())
    if found:
        return found[1], f"{found[2].upper()}{int(found[3])}"
    task, _colon, name = typed.replace("：", ":").rpartition(":")
    return (task.strip(), own) if task.strip() and (own := own_id(name)) else None


def is_decision(reference: str) -> bool:
    return bool(re.fullmatch(r"D\d+", reference.rpartition(":")[2]))


def same_words(one: str, other: str) -> bool:
    """Whether two requirements differ only in how their lines are wrapped."""
    return one == other or "".join(one.split()) == "".join(other.split())
