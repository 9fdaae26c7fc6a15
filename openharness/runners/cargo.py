"""`cargo test`. Its output names every test, once a wrapper has taken `--quiet` away."""

import re
import shlex
from collections.abc import Collection, Iterator
from pathlib import Path

from openharness.repo.walk import files_named
from openharness.runners.base import MAX_CAUSE, Launch, TestRunner, text_of
from openharness.runners.cases import FAILED, PASSED, SKIPPED, Case, TestId

_OUTCOME_OF = {"ok": PASSED, "FAILED": FAILED, "ignored": SKIPPED}
_TARGET = re.compile(
    r" +(?:Running (?:unittests )?(?P<file>\S+) \(.*[\\/](?P<crate>\w+)-\w+(?:\.exe)?\)|Doc-tests \S+)"
)
_TEST = re.compile(r"test (?P<name>.+?)(?: - (?:should panic|compile(?: fail)?))? \.\.\. (?P<word>ok|FAILED|ignored)?")
_DOC_TEST = re.compile(r"(?P<file>\S+) - (?P<item>.*?) ?\(line \d+\)")
DOC_TEST = "doctest"
MAX_FILTERS = 200
_WRAPPER = """\
PATH=${{PATH%%"$here":*}}${{PATH#*"$here":}}
case " $* " in
  *" test "*) ;;
  *" clippy "* | *" fmt "*) {linter} ;;
  *) exec "$real" "$@" ;;
esac
case " $* " in *" nextest "* | *" --no-run "*) exec "$real" "$@" ;; esac
keep_going={keep_going} targets={targets}
for word do
  case $word in
    --no-fail-fast) keep_going= ;;
    --lib | --bin* | --test | --test=* | --tests | --doc | --all-targets | --example* | --bench*) targets= ;;
  esac
done
separator=--
for word do
  shift
  case $word in
    -q | --quiet) ;;
    --) set -- "$@" $keep_going $targets --; keep_going= targets= separator= ;;
    *) set -- "$@" "$word" ;;
  esac
done
set -- "$@" $keep_going $targets $separator {filters}
"""


class Cargo(TestRunner):
    marks = ("\nrunning ", "test result: ", "error: could not compile")
    summary = r"test result: (?:ok|FAILED)\. \d.{1,200}"

    def prepare(self, launch: Launch) -> None:
        if any(files_named(str(launch.top), "Cargo.toml")):
            launch.wrap("cargo", _wrapper(launch))

    def printed(self, lines: Iterator[str], launch: Launch) -> list[Case] | None:
        packages = [(launch.top / path).parent for path in files_named(str(launch.top), "Cargo.toml")]
        cases: list[Case] = []
        target, error = _Target(launch.cwd, ""), ""
        for line in lines:
            if found := _TARGET.match(line):
                cases += target.cases(launch)
                target = _Target(_package_of(found["file"], found["crate"], target.package, packages), found["file"])
            elif line.startswith("error: could not compile"):
                return [*cases, *target.cases(launch), launch.case("", "", FAILED, error or line)]
            else:
                error = error or (line if line.startswith("error") else "")
                target.read(line)
        return [*cases, *target.cases(launch)] or None


class _Target:
    """The output of one test program."""

    def __init__(self, package: Path, file: str | None) -> None:
        self.package, self.file = package, file or ""
        self.outcomes: dict[str, str] = {}
        self.said: dict[str, str] = {}
        self.has_begun = False
        self.speaker = ""
        self.unfinished = ""  # With `--nocapture`, a test's own output comes before its outcome.

    def read(self, line: str) -> None:
        self.has_begun |= bool(re.fullmatch(r"running \d+ tests?", line))
        if self.has_begun and (found := _TEST.match(line)):
            self.outcomes[found["name"]] = _OUTCOME_OF.get(found["word"], FAILED)
            self.unfinished = "" if found["word"] else found["name"]
        elif self.unfinished and line in _OUTCOME_OF:
            self.outcomes[self.unfinished], self.unfinished = _OUTCOME_OF[line], ""
        elif found := re.fullmatch(r"---- (.+) stdout ----", line):
            self.speaker = found[1]
        elif line.startswith(("stack backtrace:", "note: ", "failures:")):
            self.speaker = ""
        elif self.speaker and " panicked at " not in line and len(self.said.get(self.speaker, "")) < MAX_CAUSE:
            self.said[self.speaker] = f"{self.said.get(self.speaker, '')} {line.strip()}"

    def cases(self, launch: Launch) -> Iterator[Case]:
        for name, outcome in self.outcomes.items():
            cause = self.said.get(name, "") if outcome == FAILED else ""
            if found := _DOC_TEST.fullmatch(name):
                # Without its line, which moves with every edit above it.
                yield launch.case(found["file"], f"{DOC_TEST} {found['item']}".strip(), outcome, cause)
            else:
                yield launch.case(self.file and str(self._file_of(name)), name, outcome, cause)

    def _file_of(self, name: str) -> Path:
        root = self.package / self.file
        modules = name.split("::")[:-1] if root.parent.name != "tests" else []
        for depth in range(len(modules), 0, -1):
            stem = root.parent.joinpath(*modules[:depth])
            for file in (stem.with_suffix(".rs"), stem / "mod.rs"):
                if file.is_file():
                    return file
        return root


def _package_of(file: str | None, crate: str | None, last: Path, packages: list[Path]) -> Path:
    """Cargo gives a file from its package's folder, and runs a package's unit tests before its others."""
    holders = [folder for folder in (last, *packages) if file and (folder / file).is_file()]
    name = (crate or "").replace("_", "[_-]")
    named = [folder for folder in holders if re.search(rf'(?m)^name *= *"{name}"', text_of(folder / "Cargo.toml"))]
    return (named or holders or [last])[0]


def _wrapper(launch: Launch) -> str:
    request = launch.request
    filters = _filters(request.only or ())
    return _WRAPPER.format(
        linter="exit 0" if request.tests_only else 'exec "$real" "$@"',
        keep_going="--no-fail-fast" if request.keep_going else "",
        targets=shlex.quote(_targets(request.only or ()) if filters else ""),
        filters=shlex.join(filters),
    )


def _filters(tests: Collection[TestId]) -> list[str]:
    """Returns words of which a wanted test's name has one, or none to run all."""
    words = {test.name.removeprefix(DOC_TEST).strip().partition("<")[0] for test in tests}
    return sorted(words) if all(words) and len(words) <= MAX_FILTERS else []


def _targets(tests: Collection[TestId]) -> str:
    """Returns the options that build only the programs which hold these tests."""
    if all(test.name.startswith(DOC_TEST) for test in tests):
        return "--doc"
    if any(test.name.startswith(DOC_TEST) for test in tests):
        return ""
    files = [re.search(r"(?:^|(?<!src)/)tests/([\w-]+)\.rs$", test.file) for test in tests]
    return " ".join(sorted({f"--test {found[1]}" for found in files if found})) if all(files) else "--tests"
