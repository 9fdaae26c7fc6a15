"""What every test runner's module works with."""

import json
import os
import re
import shutil
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from openharness.runners.cases import FAILED, PASSED, SKIPPED, Case, TestId
from openharness.runners.log import without_colour

MAX_CAUSE = 300
HOOKS = Path(__file__).with_name("hooks")
_OUTCOME_WORDS = {
    PASSED: "passed pass passing xpassed",
    FAILED: "failed fail failing failure failures error errors cancelled",
    SKIPPED: "skipped skip ignored todo pending xfailed incomplete",
}
_OUTCOME_OF = {word: outcome for outcome, words in _OUTCOME_WORDS.items() for word in words.split()}


class Request(NamedTuple):
    """What a caller asks of the runners, beyond the command itself."""

    only: Collection[TestId] | None = None  # A runner may run more than these, or all.
    keep_going: bool = False  # Past a failure, and past a file that does not load.
    tests_only: bool = False  # Without the linters and coverage thresholds that the command also has.
    watched: Collection[str] = ()  # Names of Python files: the run tells where it loaded each from.


@dataclass
class Launch:
    """One run of a command. Runners change its environment before it starts, and read its folder after."""

    top: Path
    cwd: Path
    folder: Path  # Empty at first, and the run's own.
    command: str
    environment: dict[str, str]
    request: Request
    has_junit: bool = False

    def prepend(self, variable: str, prefix: str, separator: str, programs: Iterable[str]) -> None:
        """Puts a hook at the start of a variable, also where the command or a script sets that variable anew."""
        others = self.environment.get(variable, "").replace(prefix + separator, "").replace(prefix, "")
        self.environment[variable] = separator.join(filter(None, [prefix, others]))
        self.environment[f"OPENHARNESS_{variable}"] = prefix + separator
        assignment = rf"(?m)((?:^|[;&|(]|\b(?:export|env)) *(?:\w+=\S* +)*{variable}=)"
        self.command = re.sub(assignment, rf'\1"$OPENHARNESS_{variable}"', self.command)
        scripts = (self.cwd / name for name in ("Makefile", "package.json"))
        if any(script.is_file() and f"{variable}=".encode() in script.read_bytes() for script in scripts):
            for program in programs:
                self.wrap(program, f'export {variable}="$OPENHARNESS_{variable}${{{variable}:-}}"')

    def wrap(self, program: str, script: str) -> None:
        """Runs these shell lines before each start of a program that is found on PATH."""
        path = self.environment.get("PATH", "")
        if not shutil.which(program, path=path):
            return
        (folder := self.folder / "bin").mkdir(exist_ok=True)
        # The wrappers stay on PATH, for what this program starts in turn.
        find_real = f'here=${{0%/*}}; real=$(PATH=${{PATH%%"$here":*}}${{PATH#*"$here":}}; command -v {program})'
        text = f'#!/bin/sh\n{find_real}\n{script}\nexec "$real" "$@"\n'
        (folder / program).write_text(text, encoding="utf-8", newline="\n")
        (folder / program).chmod(0o755)
        if not path.startswith(str(folder)):
            self.environment["PATH"] = f"{folder}{os.pathsep}{path}"

    @cached_property
    def records(self) -> list[dict[str, Any]]:
        """What the hooks wrote down, one object a line. A killed process may have left half a line."""
        found = []
        for file in sorted(self.folder.glob("*.jsonl")):
            lines = file.read_text(encoding="utf-8", errors="replace").split("\n")
            found += [json.loads(line) for line in lines[:-1]]
        return found

    def relative(self, location: str) -> str:
        path = Path(self.cwd, location).resolve()
        return (path.relative_to(self.top) if path.is_relative_to(self.top) else path).as_posix()

    def case(self, location: str, name: str, outcome: str, cause: str = "") -> Case:
        """Returns a case whose words are the same in any copy of the tree."""
        name, cause = (without_colour(text).replace(str(self.top), ".") for text in (name, cause))
        return Case(TestId(location and self.relative(location), name), outcome, cause.strip()[:MAX_CAUSE])


class TestRunner:
    """Each runner overrides what applies to it."""

    name = ""
    marks: tuple[str, ...] = ()  # Output with none of these is not this runner's, and is not searched.
    summary = ""  # A pattern for each closing line that has numbers, or says that nothing ran.
    # Files with its settings. One that holds other things too has a function that picks them out of its text.
    settings: Mapping[str, Callable[[str], object] | None] = {}

    def prepare(self, launch: Launch) -> None:
        """Makes the runner tell its tests' names and heed the request, should the command start it."""

    def reported(self, launch: Launch) -> list[Case] | None:
        """Returns the cases that its hook wrote down, or None if the hook did not run."""
        records = [each for each in launch.records if each.get("runner") == self.name]
        if not records:
            return None
        cases, running = [], {}
        for record in (each for each in records if "outcome" in each):
            key = (record["file"], record["name"])
            if record["outcome"] == "started":
                running[key] = launch.case(*key, FAILED, "it never ended")
            else:
                running.pop(key, None)
                cases.append(launch.case(*key, record["outcome"], record.get("cause", "")))
        return [*cases, *running.values()]

    def printed(self, lines: Iterator[str], launch: Launch) -> list[Case] | None:
        """Returns the cases that its output names, or None if it names none."""
        return None

    def count(self, found: re.Match[str]) -> Counter[str]:
        """Returns the numbers in one match of `summary`."""
        counts: Counter[str] = Counter()
        for number, word in re.findall(r"(\d{1,9}) ([a-z]+)", found[0]):
            counts[_OUTCOME_OF.get(word, "")] += int(number)
        return counts


def remainder_passed(total: int, failed: int, skipped: int) -> Counter[str]:
    """Returns the counts of a runner that prints a total and no number of passes."""
    return Counter({PASSED: max(0, total - failed - skipped), FAILED: failed, SKIPPED: skipped})


def text_of(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig", errors="replace") if file.is_file() else ""
