"""Runs checks, and decides whether each passed."""

import json
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from openharness.evidence.journal import RUNS_VARIABLE, entries, read_run
from openharness.evidence.masking import Masker
from openharness.evidence.process import run_script
from openharness.model.checks import RWP, SETUP, Check, execution_digest, is_repeatable
from openharness.model.findings import Refusal
from openharness.model.receipt import CheckResult, TestCounts
from openharness.model.watcher import Watcher
from openharness.runners import log as logs
from openharness.runners import registry
from openharness.runners.base import Launch, Request
from openharness.runners.cases import FAILED, Case

PASSING_LINES, FAILING_LINES, LINE_LENGTH = 8, 40, 240
EVERYTHING = Request()
MAX_WORKFLOW_RUNS, MAX_FAILING_NAMED = 10, 10


class Outcome(NamedTuple):
    check: Check
    result: CheckResult
    output: str  # A masked tail, fit to commit.
    log: Path
    cases: Sequence[Case] = ()
    loaded: Mapping[str, str] = {}  # As in `registry.Results`.
    seconds: float = 0


class _Run(NamedTuple):
    """One run of a command, which several checks may share."""

    log: Path
    masker: Masker
    exit_code: int | None
    seconds: float
    results: registry.Results | None  # None if it could not start.
    has_report: bool = False


class Runner:
    def __init__(
        self,
        top: str,
        root: str,
        environment: Mapping[str, str],
        logs_folder: str,
        watcher: Watcher,
        translate: Callable[[str], str] = str,
    ) -> None:
        """`translate` turns a path in a command into one for this tree, if that is a copy."""
        self._translate = translate
        self._runs: dict[str, _Run] = {}
        self.top, self.root, self.logs = Path(top), root, Path(logs_folder)
        self.environment, self.watcher = environment, watcher

    def for_root(self, root: str) -> Runner:
        """Returns a runner for another root's checks, which shares this one's runs."""
        other = copy(self)
        other.root = root
        return other

    def folder(self, check: Check) -> Path:
        """Where a check starts: in the root, or with a leading slash from the top level."""
        return (self.top / ("" if check["cwd"].startswith("/") else self.root) / check["cwd"].lstrip("/")).resolve()

    def reports(self, check: Check) -> list[Path]:
        """Where its JUnit reports may be: people write the path from the check's folder or from the root."""
        if not check["junit"]:
            return []
        from openharness.runners.junit import report_files

        starts = (self.folder(check), self.top / self.root)
        return list(dict.fromkeys(file for start in starts for file in report_files(start, check["junit"])))

    def run_all(
        self, checks: Sequence[Check], request: Request = EVERYTHING, *, suite: Check | None = None
    ) -> list[Outcome]:
        """Checks with one command share one run. The suite comes last, and only if all of them passed."""
        runs, outcomes = self._runs, []
        for check in checks:
            key = self._key(check)
            if key not in runs:
                timeout = max(each["timeout"] for each in checks if self._key(each) == key)
                runs[key] = self._execute(check, request, timeout)
            outcomes.append(self._judged(check, runs[key]))
        if suite and not any(outcome.result["problem"] for outcome in outcomes):
            if self._key(suite) not in runs:
                runs[self._key(suite)] = self._execute(suite, request._replace(keep_going=True), suite["timeout"])
            outcomes.append(self._judged(suite, runs[self._key(suite)]))
        return outcomes

    def run(self, check: Check, request: Request = EVERYTHING, timeout: float | None = None) -> Outcome:
        return self._judged(check, self._execute(check, request, timeout or check["timeout"]))

    def _key(self, check: Check) -> str:
        parts = [check["shell"], check["command"], str(self.folder(check)), check["env"], check["junit"]]
        return json.dumps([*parts, is_repeatable(check) or id(check)], sort_keys=True)

    def _execute(self, check: Check, request: Request, timeout: float) -> _Run:
        scratch = Path(mkdtemp(prefix=f"{check['id']}-", dir=self.logs))
        log = self.logs / f"{check['id']}.log"
        if log.exists():
            log = scratch.with_name(f"{scratch.name}.log")
        own = {name: self._translate(str(value)) for name, value in check["env"].items()}
        command = self._translate(check["command"])
        environment = {**self.environment, **own, RUNS_VARIABLE: str(log.with_suffix(".workflows"))}
        launch = Launch(self.top, self.folder(check), scratch, command, environment, request, bool(check["junit"]))
        masker = Masker([*self.environment.items(), *check["env"].items()], str(self.top), self.root)
        old_reports = {path: _written_at(path) for path in self.reports(check)}
        label, started = f"{check['id']} {check['title']}".strip(), time.monotonic()
        try:
            if not launch.cwd.is_relative_to(self.top):
                raise PermissionError(f"cwd {check['cwd']} is outside the repository")
            registry.prepare(launch)
            exit_code = run_script(
                check["shell"], launch.command if check["shell"] == "sh" else command, launch.cwd,
                environment, log, timeout, lambda elapsed: self.watcher.running(label, elapsed),
                keep_daemons=check["id"] == SETUP,
            )  # fmt: skip
        except OSError as error:
            log.write_text(f"{error}\n", encoding="utf-8", errors="replace")
            return _Run(log, masker, None, 0, None)
        finally:
            self.watcher.idle()
        run = _Run(log, masker, exit_code, time.monotonic() - started, registry.read_results(launch, log))
        reports = [path for path in self.reports(check) if _written_at(path) not in (None, old_reports.get(path))]
        return _with_reports(run, reports, launch) if reports else run

    def _judged(self, check: Check, run: _Run) -> Outcome:
        counts, cases, loaded = run.results or (None, [], {})
        workflows = list(filter(None, entries(run.log.with_suffix(".workflows"))))
        masker = run.masker
        # The check may have written a `.env` file, or run a workflow of another root.
        masker.hide_env_files(str(self.top), self.root)
        for top, root in {(workflow["top"], workflow["root"]) for workflow in workflows}:
            with suppress(Refusal):
                masker.hide_env_files(top, root)
        problem = _problem(check, run, counts)
        result: CheckResult = {
            "id": check["id"], "title": masker.secrets(check["title"]), "shell": check["shell"],
            "command": masker.secrets(check["command"]), "expect": [masker.secrets(text) for text in check["expect"]],
            "digest": execution_digest(check), "exit_code": run.exit_code, "problem": problem, "tests": counts,
        }  # fmt: skip
        if failing := sorted({str(case.test) for case in cases if case.outcome == FAILED and case.test.name}):
            result["failing"] = [masker.output(name) for name in failing[:MAX_FAILING_NAMED]]
        if check["method"] == RWP:
            result["workflows"] = [read_run(workflow, masker.output) for workflow in workflows[:MAX_WORKFLOW_RUNS]]
            if len(workflows) > MAX_WORKFLOW_RUNS:
                result["workflows_omitted"] = len(workflows) - MAX_WORKFLOW_RUNS
        # What a script printed is its observation, if it declared none.
        is_telling = problem or any(not workflow["observations"] for workflow in result.get("workflows", []))
        printed = registry.without_own_lines(logs.tail(run.log))
        output = _bounded(masker.output(printed), FAILING_LINES if is_telling else PASSING_LINES)
        return Outcome(check, result, output, run.log, cases, loaded, run.seconds)


def _written_at(report: Path) -> int | None:
    return report.stat().st_mtime_ns if report.is_file() else None


def _with_reports(run: _Run, reports: list[Path], launch: Launch) -> _Run:
    """A JUnit report gives the counts, and also the names if the runner gave none."""
    from openharness.runners.junit import read_reports

    reported = read_reports(reports, launch)
    if reported is None or run.results is None:
        return run
    counts = registry.as_counts(Counter(case.outcome for case in reported))
    return run._replace(
        results=run.results._replace(counts=counts, cases=run.results.cases or reported), has_report=True
    )


def _problem(check: Check, run: _Run, counts: TestCounts | None) -> str | None:
    problems = {
        "not-started": run.results is None,
        "timeout": run.exit_code is None or run.seconds > check["timeout"] + 1,
        "exit": run.exit_code != 0,
        "junit": bool(check["junit"]) and not run.has_report,
        "tests-failed": counts is not None and counts["failed"] > 0,
        "all-skipped": counts is not None and not counts["passed"] and counts["skipped"] > 0,
        "no-tests": counts is not None and not counts["passed"],
        "expect": bool(logs.missing(run.log, check["expect"])),
    }
    return next((problem for problem, applies in problems.items() if applies), None)


def _bounded(text: str, limit: int) -> str:
    lines = text.strip("\n").split("\n")
    half = LINE_LENGTH // 2
    kept = [line if len(line) <= LINE_LENGTH else f"{line[:half]} … {line[-half:]}" for line in lines[-limit:]]
    return "\n".join(["…", *kept] if len(lines) > limit else kept)
