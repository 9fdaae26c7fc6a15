"""`go test`. With `-v`, which it takes from GOFLAGS, its output names every test."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from openharness.repo.walk import files_named
from openharness.runners.base import MAX_CAUSE, Launch, TestRunner, text_of
from openharness.runners.cases import FAILED, PASSED, SKIPPED, Case

_OUTCOME_OF = {"PASS": PASSED, "FAIL": FAILED, "SKIP": SKIPPED}
_RUNNING = re.compile(r"=== (?:RUN|CONT|NAME) +(\S+)")
_ENDED = re.compile(r" *--- (PASS|FAIL|SKIP): (\S+) \(.*")
_PACKAGE = re.compile(r"(ok  |FAIL|\?   )?\t(\S+)[\t ](.*)")
_NO_TESTS_TO_COVER = re.compile(r"\t\S+\t\t(?:coverage: .*)?")


class Go(TestRunner):
    marks = ("ok  \t", "FAIL\t", "[no test files]", "\t\t", '"Action":"')

    def prepare(self, launch: Launch) -> None:
        request, environment = launch.request, launch.environment
        program = shutil.which("go", path=environment.get("PATH"))
        if not program or not _modules(launch):
            return
        flags = [environment.get("GOFLAGS") or _stored_flags(program, launch), "-v"]
        names = sorted({test.function.name for test in request.only or ()})
        if names and all(re.fullmatch(r"\w+", name) for name in names):
            flags.append(f"-run=^({'|'.join(names)})$")
        if request.tests_only:
            flags.append("-vet=off")
        environment["GOFLAGS"] = " ".join(flags).strip()

    def printed(self, lines: Iterator[str], launch: Launch) -> list[Case] | None:
        cases: list[Case] = []
        package, errors = _Package(), ""
        packages: dict[str, _Package] = {}  # With `-json`, the lines of several come mixed.
        has_packages = has_unnamed_tests = False
        for line in lines:
            if line.startswith('{"'):
                name, line = _event(line)
                package = packages.setdefault(name, _Package())
            ending = _PACKAGE.fullmatch(line)
            if ending and (
                ending[1] or (_NO_TESTS_TO_COVER.fullmatch(line) and ("coverage" in line or "-cover" in launch.command))
            ):
                has_packages = True
                remark = ending[3]
                has_unnamed_tests |= ending[1] == "ok  " and not package.has_spoken and "no tests" not in remark
                cases += package.cases(ending[2], launch, is_failed=ending[1] == "FAIL", errors=errors)
                package.clear()
            elif re.match(r"\S+\.go:\d+:\d+: ", line):
                errors = errors or line
            else:
                package.read(line)
        if package.running:  # It was stopped from outside.
            cases += package.cases("", launch, is_failed=True, errors=errors)
        return cases if cases or (has_packages and not has_unnamed_tests) else None


class _Package:
    """The output of one package, up to the line that names it."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.outcomes: dict[str, str] = {}
        self.said: dict[str, str] = {}
        self.running = ""
        self.has_spoken = False

    def read(self, line: str) -> None:
        self.has_spoken |= line.startswith(("=== ", "testing: warning: no tests"))
        if found := _RUNNING.match(line):
            self.running = found[1]
            self.outcomes.setdefault(self.running, "")
        elif found := _ENDED.match(line):
            # With `-count`, a test ends several times.
            if self.outcomes.get(found[2]) != FAILED:
                self.outcomes[found[2]] = _OUTCOME_OF[found[1]]
        elif line.startswith((" ", "panic: ")) and len(self.said.get(self.running, "")) < MAX_CAUSE:
            self.said[self.running] = f"{self.said.get(self.running, '')} {line.strip()}"

    def cases(self, import_path: str, launch: Launch, *, is_failed: bool, errors: str) -> Iterator[Case]:
        files = _files_of_tests(import_path, launch)
        outcomes = {name: outcome or FAILED for name, outcome in self.outcomes.items()}
        parents = {name.rpartition("/")[0] for name in outcomes}
        explained = {name.rpartition("/")[0] for name, outcome in outcomes.items() if outcome == FAILED}
        for name, outcome in outcomes.items():
            # A parent stands for its subtests, even when all of them were skipped.
            if name not in parents or (outcome == FAILED and name not in explained):
                cause = self.said.get(name, "") if outcome == FAILED else ""
                yield launch.case(files.get(name.partition("/")[0], ""), name, outcome, cause)
        if is_failed and FAILED not in outcomes.values():
            yield launch.case(next(iter(files.values()), ""), "", FAILED, errors or self.said.get("", ""))


def _event(line: str) -> tuple[str, str]:
    """Returns the package and the output line of one event of `-json`."""
    try:
        event = json.loads(line)
        return str(event.get("Package", "")), str(event.get("Output", "")).rstrip("\n")
    except ValueError:
        return "", ""


def _stored_flags(program: str, launch: Launch) -> str:
    """Returns what `go env -w` has stored, which the variable would hide."""
    command = [program, "env", "GOFLAGS"]
    done = subprocess.run(command, cwd=launch.folder, env=launch.environment, capture_output=True, check=False)
    return done.stdout.decode(errors="replace").strip()


def _modules(launch: Launch) -> list[Path]:
    return [launch.top / path for path in files_named(str(launch.top), "go.mod")]


def _files_of_tests(import_path: str, launch: Launch) -> dict[str, str]:
    """Returns the file of each test function in a package."""
    folder = launch.cwd
    for file in _modules(launch):
        module = re.search(r'(?m)^module\s+"?([^\s"]+)', text_of(file))
        if module and f"{import_path}/".startswith(f"{module[1]}/"):
            candidate = file.parent / import_path.removeprefix(module[1]).lstrip("/")
            folder = candidate if candidate.is_dir() else folder
    files: dict[str, str] = {}
    for file in sorted(folder.glob("*_test.go")):
        files |= dict.fromkeys(re.findall(r"(?m)^func ((?:Test|Example|Fuzz)\w*)\(", text_of(file)), str(file))
    return files
