"""Runs checks on one version of the files at a time, each distinct command once."""

import time
from collections.abc import Mapping
from contextlib import suppress
from math import ceil, inf
from tempfile import mkdtemp

from openharness.audit.stage import Stage
from openharness.evidence.junit import Case, cases
from openharness.evidence.runner import Outcome, Runner
from openharness.model.checks import Check, blank_check, execution_digest
from openharness.model.policy import Policy
from openharness.model.receipt import Entry
from openharness.tasks.run import new_logs_folder
from openharness.tasks.workspace import Workspace

SETUP_TIMEOUT = 3600
# Through the first five a check could write to the job's summary or its later steps; the last hides stale bytecode.
_WITHHELD = ("GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_PATH", "GITHUB_STATE", "PYTHONPYCACHEPREFIX")

Key = tuple[str, str, int]


def key_of(check: Check, root: str) -> Key:
    return root, execution_digest(check), check["timeout"]


def _within(timeout: int, deadline: float) -> int:
    return max(1, ceil(min(timeout, deadline - time.monotonic())))


class Scenes:
    def __init__(self, workspace: Workspace, stage: Stage, policies: list[Policy]) -> None:
        self.workspace, self.stage, self.policies = workspace, stage, policies
        self.cases: dict[Key, list[Case]] = {}  # From the JUnit reports of the present scene.
        self.has_shown_the_base = False
        self._outcomes: dict[Key, Outcome] = {}
        self._logs = new_logs_folder(workspace, "replay")
        environment = workspace.git.environment_for_others()
        self._environment = {name: value for name, value in environment.items() if name not in _WITHHELD}

    def begin(
        self, versions: Mapping[str, Entry] = {}, patch: bytes | None = None, deadline: float = inf
    ) -> Outcome | None:
        """A new scene: as `Stage.show` gives it, and built by `setup`. Returns a setup that failed."""
        self.stage.show(versions, patch)
        self.has_shown_the_base |= bool(versions)
        self.cases, self._outcomes = {}, {}
        for policy in self.policies:
            for command in policy.values("setup"):
                step = blank_check("setup", command)
                step["command"], step["timeout"] = command, _within(SETUP_TIMEOUT, deadline)
                if (outcome := self._runner(policy.root).run(step)).result["exit_code"] != 0:
                    return outcome
        return None

    def run(self, check: Check, root: str, deadline: float = inf) -> Outcome:
        if (key := key_of(check, root)) not in self._outcomes:
            self._outcomes[key] = self._runner(root).run(check | {"timeout": _within(check["timeout"], deadline)})
            if report := self._outcomes[key].report:
                with suppress(OSError, ValueError):
                    self.cases[key] = list(cases(report))
        outcome = self._outcomes[key]
        return outcome._replace(result=outcome.result | {"id": check["id"], "title": check["title"]})

    def _runner(self, root: str) -> Runner:
        workspace = self.workspace
        return Runner(workspace.top, root, self._environment, mkdtemp(dir=self._logs), workspace.watcher)
