"""What the questions are asked about, and the answers as they are gathered."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from openharness.evidence.runner import Outcome
from openharness.evidence.wording import Wording
from openharness.model.checks import Check, is_repeatable
from openharness.model.findings import finding
from openharness.model.layout import VERIFICATION
from openharness.model.messages.proof import CHINESE
from openharness.model.package import Package
from openharness.model.receipt import TASK_PLACEHOLDER, Remark, Shown
from openharness.model.text import one_line
from openharness.proof.promises import Guard
from openharness.proof.wording import WORDS
from openharness.proof.work import Work
from openharness.repo.versions import Stored


class Untried(Exception):
    """An experiment could not be made. It has the key of the reason's wording, and the values for that."""

    def __init__(self, key: str, **values: object) -> None:
        self.key, self.values = key, values


class Unrecorded(NamedTuple):
    """A file on disk that a commit of the task would not hold as it is."""

    reason: str  # untracked, ignored or submodule
    committed: Stored | None


@dataclass
class Inquiry:
    package: Package
    work: Work
    outcomes: Sequence[Outcome]  # Of the task's own commands, which have all passed.
    suite: Outcome | None
    old_suite: Check | None  # If the change gives the policy another one.
    unrecorded: Mapping[str, Unrecorded]
    is_test: Callable[[str], bool]
    read: Callable[[str], bytes | None]  # A file of the tree that ran.
    files_with: Callable[[str], list[str]]  # The files of that tree which have a word.
    list_paths: Callable[[], list[str]]
    language: str
    guard: Guard
    policy_suite: Check | None  # Whether it ran or not.
    has_parts: bool
    declared_change: str | None = None
    fault_seconds: float = 0
    is_built_elsewhere: bool = False  # Whether `setup` builds something, and is not run here.

    @cached_property
    def runs(self) -> list[Outcome]:
        """One outcome for each distinct command that may run again."""
        first: dict[str, Outcome] = {}
        for outcome in self.outcomes:
            if is_repeatable(outcome.check):
                first.setdefault(outcome.result["digest"], outcome)
        return list(first.values())

    @property
    def separate_suite(self) -> list[Outcome]:
        """The suite's run, if it names its tests and is no check's run."""
        suite = self.suite
        return [suite] if suite and suite.cases and suite.log not in (run.log for run in self.runs) else []

    @property
    def plan_path(self) -> str:
        return self.package.path(VERIFICATION)


@dataclass
class Answers:
    language: str
    requirements: dict[str, Shown] = field(default_factory=dict)
    refusals: list[Remark] = field(default_factory=list)
    concerns: list[Remark] = field(default_factory=list)
    untried: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    has_declared_failures: bool = False  # Whether old tests fail as the task said they would.

    def say(self, key: str, **values: object) -> str:
        return Wording(self.language, WORDS)(key, **values)

    def remark(self, code: str, path: str | None, line: int | None = None, **values: object) -> None:
        """Adds a refusal or a concern, whichever the code is."""
        found = finding(code, path, line, task=TASK_PLACEHOLDER, **values)
        place = f"{path}:{line}" if line else path
        message = CHINESE[code].format(place=place, path=path, **values) if self.language == "zh" else found.message
        remark: Remark = {"code": code, "path": path, "line": line, "message": message, "fix": found.fix}
        remarks = self.refusals if found.severity == "error" else self.concerns
        if remark not in remarks:
            remarks.append(remark)

    def reason(self, untried: Untried) -> str:
        return self.say(untried.key, **untried.values)

    def leave_untried(self, question: str, untried: Untried) -> None:
        sentence = self.say(f"untried-{question}", reason=self.reason(untried))
        if sentence not in self.untried:
            self.untried.append(sentence)

    @contextmanager
    def noting_untried(self, question: str) -> Iterator[None]:
        try:
            yield
        except Untried as untried:
            self.leave_untried(question, untried)

    def named(self, things: Iterable[object], limit: int = 3) -> str:
        """Returns the first few things as code, and how many more there are."""
        names = [quoted(thing) for thing in things]
        more = [self.say("more", count=len(names) - limit)] if len(names) > limit else []
        return ", ".join([*names[:limit], *more])


def quoted(thing: object, length: int = 160) -> str:
    text = one_line(str(thing)).replace("`", "'")
    return f"`{text if len(text) <= length else text[: length - 1] + '…'}`"
