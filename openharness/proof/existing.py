"""For a task that writes down what the code already does: do its tests run that code?"""

import os
import re
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp

from openharness.evidence.runner import Outcome
from openharness.model.checks import is_repeatable
from openharness.model.layout import is_dependency
from openharness.model.receipt import HOLDS
from openharness.model.source_files import has_syntax, is_code
from openharness.proof.inquiry import Answers, Inquiry, Untried, quoted
from openharness.proof.lab import WHOLE_COMMAND, Lab, Trial
from openharness.proof.requirements import Requirement, Requirements
from openharness.proof.work import ChangedFile, Version, Work
from openharness.runners.cases import TestId
from openharness.runners.names import last_part
from openharness.syntax.changes import SourceChange
from openharness.syntax.rewriting import Target
from openharness.syntax.source import parse
from openharness.syntax.unfinished import tests_without_assertions

MAX_FILES_WATCHED, MAX_FILES_KEPT, MAX_NAMES_KEPT = 300, 10, 20
_DOING = "the existing code,"


def require_no_change(inquiry: Inquiry, answers: Answers) -> None:
    if changed := [file.path for file in inquiry.work.behaviour]:
        answers.remark("existing-code-changed", changed[0], files=answers.named(changed))


def ask(inquiry: Inquiry, lab: Lab, answers: Answers, requirements: Requirements) -> None:
    linked = requirements.require_tests_of_their_own()
    if answers.refusals:
        return
    tests = {test for each in linked for test in each.linked or ()}
    _note_missing_assertions(inquiry, answers, tests)
    watch = _Watch(inquiry, lab, tests)
    for requirement in linked:
        with answers.noting_untried("reach"):
            _show(inquiry, answers, watch, requirements, requirement)


def _show(inquiry: Inquiry, answers: Answers, watch: _Watch, requirements: Requirements, each: Requirement) -> None:
    runs = [run for run in each.runs.values() if is_repeatable(run.check)]
    if not runs:
        raise Untried("runs-once", check=next(iter(each.runs.values())).check["id"])
    tests = each.linked or set()
    code = watch.code_run_by(runs, tests)
    if code is None and (note := answers.say("cannot-see-existing")) not in answers.notes:
        answers.notes.append(note)
    if code == {}:
        names = answers.named(sorted({test.function.name for test in tests}) or [runs[0].check["command"]])
        answers.remark("existing-code-not-run", inquiry.plan_path, requirement=each.id, tests=names)
        return
    requirements.show(each, HOLDS, tests)
    if code:
        answers.requirements[each.id]["code"] = code


def _note_missing_assertions(inquiry: Inquiry, answers: Answers, tests: set[TestId]) -> None:
    """The tests that the task adds are read with the rest of its diff."""
    for path in sorted({test.file for test in tests if test.file} - inquiry.work.files.keys()):
        nothing, source = parse(path, None), parse(path, inquiry.read(path))
        names = {last_part(test.function.name) for test in tests if test.file == path}
        for test in tests_without_assertions(SourceChange(nothing, source)) if nothing and source else ():
            if last_part(test.written_name) in names:
                answers.remark("test-asserts-nothing", path, test.line, text=quoted(test.name), more="")


class _Watch:
    """Runs tests with a probe in each of the project's functions."""

    def __init__(self, inquiry: Inquiry, lab: Lab, tests: set[TestId]) -> None:
        self._inquiry, self._lab, self._tests = inquiry, lab, tests
        code = [path for path in inquiry.list_paths() if is_code(path) and not is_dependency(path)]
        code = [path for path in code if not inquiry.is_test(path)]
        self._test_words = _words(*(inquiry.read(path) for path in {test.file for test in tests if test.file}))
        self._test_words |= _words(*(outcome.check["command"].encode() for outcome in inquiry.outcomes))
        code.sort(key=self._distance)
        watched = [path for path in code if has_syntax(path)][:MAX_FILES_WATCHED]
        self._unwatched = set(code) - set(watched)
        files = [ChangedFile(path, None, True, None, inquiry.read(path)) for path in watched]
        self._project = Work(files, inquiry.is_test, ())
        self._marks = mkdtemp(dir=lab.sandbox.scratch)
        self._probed = self._project.with_probes(Path(self._marks).as_posix())
        self._on_loading: dict[str, set[Target]] = {}

    def _distance(self, path: str) -> tuple[bool, bool, bool]:
        file = PurePosixPath(path)
        is_beside = any(PurePosixPath(test.file).parent == file.parent for test in self._tests)
        return file.stem not in self._test_words, not is_beside, file.parent.name not in self._test_words

    def code_run_by(self, runs: list[Outcome], tests: set[TestId]) -> dict[str, list[str]] | None:
        """Returns the functions that they enter, by file, or None if that cannot be seen."""
        entered: set[Target] = set()
        loaded: set[Target] = set()
        for run in runs if self._project.targets else ():
            own = tests.intersection(case.test for case in run.cases)
            if own or not tests:
                if not self._passes(self._probed, run, own):
                    self._require_to_pass(run, own)
                    return None
                entered |= self._take_marks()
                loaded |= self._entered_on_loading(run) if own else set()
        words = _words(*map(self._text_of, tests)) if tests else self._test_words
        # A function that also runs on loading counts if a test names it.
        counted = (
            each for each in entered if each.function and (each not in loaded or each.function.short_name in words)
        )
        functions = [(path, function.written_name) for path, function in counted if function]
        code = _by_file(functions or self._named_by(words, {target.path for target in entered}))
        return code if code or self._is_all_in_sight(runs, tests, bool(entered)) else None

    def _run(self, version: Version, run: Outcome, tests: set[TestId]) -> Trial:
        self._take_marks()
        return self._lab.run(_DOING, version, run, tests or None)

    def _passes(self, version: Version, run: Outcome, tests: set[TestId]) -> bool:
        return (tests or {WHOLE_COMMAND}) <= self._run(version, run, tests).passed

    def _require_to_pass(self, run: Outcome, tests: set[TestId]) -> None:
        """If they pass without the probes, it is those that broke them."""
        trial = self._run({}, run, tests)
        if failed := (tests or {WHOLE_COMMAND}) - trial.passed:
            raise Untried("fails-in-copy", check=run.check["id"], cause=quoted(trial.cause(min(failed))))

    def _take_marks(self) -> set[Target]:
        numbers = os.listdir(self._marks)
        for number in numbers:
            mark = Path(self._marks, number)
            mark.rmdir() if mark.is_dir() else mark.unlink()
        return {self._project.targets[int(number)] for number in numbers}

    def _entered_on_loading(self, run: Outcome) -> set[Target]:
        """Returns what runs when the tests' files are loaded and no test is chosen."""
        digest = run.result["digest"]
        if digest not in self._on_loading:
            nothing = {TestId(test.file, "NoTestHasThisName") for test in self._tests}
            trial = self._lab.run(_DOING, self._probed, run, nothing)
            marks = self._take_marks()
            self._on_loading[digest] = set() if trial.passed - {WHOLE_COMMAND} else marks
        return self._on_loading[digest]

    def _named_by(self, words: set[str], loaded: set[str]) -> list[tuple[str, str]]:
        """Returns the constants and classes of the loaded files that the tests name. Reading those enters nothing."""
        named = []
        for path in sorted(loaded):
            source = self._project.syntax[path].new
            names = [*source.values, *(each.written_name for each in source.functions.values())]
            named += [(path, name) for name in names if not words.isdisjoint(name.split("."))]
        return named

    def _text_of(self, test: TestId) -> bytes | None:
        content = self._inquiry.read(test.file) if test.file else None
        source = parse(test.file, content)
        own = last_part(test.function.name)
        texts = (
            [source.text_of(each) for each in source.tests.values() if last_part(each.name) == own] if source else []
        )
        return "\n".join(texts).encode() or content

    def _is_all_in_sight(self, runs: list[Outcome], tests: set[TestId], has_loaded: bool) -> bool:
        """Whether tests that left no mark can be said to run none of the project's code."""
        if not self._project.targets or not all(has_syntax(test.file) for test in tests):
            return False
        if any(PurePosixPath(path).stem in self._test_words for path in self._unwatched):
            return False
        if self._inquiry.is_built_elsewhere:
            raise Untried("needs-build")
        # Code that runs in a browser or a container leaves no mark here, but its failure still fails a test.
        return has_loaded or all(self._passes(self._project.with_failures(), run, tests) for run in runs)


def _words(*contents: bytes | None) -> set[str]:
    return {word for content in contents if content for word in re.findall(r"[\w-]+", content.decode(errors="replace"))}


def _by_file(names: list[tuple[str, str]]) -> dict[str, list[str]]:
    """The files with the most names come first."""
    by_file: dict[str, list[str]] = {}
    for path, name in sorted(set(names)):
        by_file.setdefault(path, []).append(name)
    paths = sorted(by_file, key=lambda path: -len(by_file[path]))[:MAX_FILES_KEPT]
    return {path: by_file[path][:MAX_NAMES_KEPT] for path in paths}
