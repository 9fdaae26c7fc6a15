"""Preferences, grants, confirmed workflows and the loop, which write under `.harness/local/`, where `Trial` does not look."""

import json
import re
import shutil
from collections.abc import Callable
from typing import NamedTuple

import workflows

from campaigns import scenarios
from campaigns.forks import survivors
from campaigns.scenarios import Scenario
from campaigns.trial import Trial, parts

FIX = "echo fixed > app.txt"
EFFECTS = "effects: cost\nprovider: Acme\npurpose: Rank\ndata_scope: Titles\nimpact: Uses credit\nrollback: None\n"


class Local(NamedTuple):
    command: str  # With a place for what `arrange` returns.
    arrange: Callable
    look: Callable  # Asserts what must always hold, and returns the state that a second run must reach.
    code: int = 0
    by_step: bool = False


def open_task(repo):
    repo.write("other.txt", "Other.\n")
    repo.small("fix", scenarios.CHECK)
    repo.save()
    repo.write("mine.txt", "A draft.\n")


def granted(repo):
    open_task(repo)
    return repo.ok("grant", "issue", "fix", "--tool", "loop", "--path", "app.txt", "--ttl", "1d")["grant"]["id"]


def frozen(repo):
    open_task(repo)
    assert "(round-limit)" in repo.run("loop", "fix", "--builder", "true", "--max-rounds", 1).text


def paid(repo):
    workflows.add(repo, "from openharness.rwp import *\n(run_folder() / 'spent').write_text('1')\n")
    repo.replace(f"{workflows.WORKFLOWS}/probe/workflow.md", "description:", f"{EFFECTS}description:")
    repo.save()
    return json.loads(repo.run("rwp", "run", "--json", "probe", "run.py").text)["confirmation_code"]


def preferences(repo):
    answer = repo.ok("lesson", "list")
    assert answer["findings"] == []
    return [(each["text"], len(each["versions"][0]["tasks"])) for each in answer["lessons"]]


def grants(repo):
    answer = repo.ok("grant", "list", "--all")
    assert answer["findings"] == []
    for grant in answer["grants"]:
        logged = [line for line in repo.read(".harness/local/grants/log.jsonl").splitlines() if grant["id"] in line]
        assert len(logged) >= 1 + grant["used"] + grant["revoked"], "a change to a grant is not in the log"
    return [grant["status"] for grant in answer["grants"]]


def confirmations(repo):
    folder = repo.path / ".harness/local/confirmations"
    receipts = [json.loads(file.read_bytes()) for file in folder.glob("*.json")]
    assert len(receipts) >= len(list(repo.path.glob(".harness/rwp/logs/runs/*/spent"))), "a run has no receipt"
    tickets = [json.loads(file.read_bytes())["by"] for file in folder.glob("ahead-*")]
    return tickets, any(receipt["exit_code"] == 0 for receipt in receipts)


def loops(repo):
    assert repo.read("mine.txt") == "A draft.\n" and repo.git("diff", "--cached") == ""
    grants(repo)
    assert all(json.loads(file.read_bytes()) for file in repo.path.glob(".harness/local/loops/*/state.json"))
    notes = [note["text"] for note in repo.ok("brief", "fix")["notes"]]
    summaries = [found[0] for note in notes if (found := re.match(r"Loop (verified|frozen \(.*?\))", note))]
    return repo.state(), summaries[-1:]


LOCAL = {
    "preference": Local("lesson observe style 'Be brief.' --task fix", open_task, preferences),
    "grant-issue": Local("grant issue fix --path app.txt --ttl 1d", open_task, grants),
    "grant-revoke": Local("grant revoke {}", granted, grants),
    "confirm": Local("rwp run --confirm {} probe run.py", paid, confirmations),
    "confirm-ahead": Local("rwp run --ahead --confirm {} probe run.py", paid, confirmations),
    "loop": Local(f"loop fix --builder 'sleep 8 & {FIX}'", granted, loops, by_step=True),
    "loop-breach": Local(f"loop fix --builder '{FIX}; echo x > other.txt'", granted, loops, 1, by_step=True),
    "loop-restart": Local(f"loop fix --builder '{FIX}' --restart 'Another builder.'", frozen, loops, by_step=True),
}


class LocalTrial(Trial):
    scenarios = LOCAL

    def __init__(self, project, name):
        self.project, self.local, self._judged = project, LOCAL[name], set()
        self.scenario = Scenario(self.local.command.format(self.local.arrange(project)), self.local.arrange)
        self._start = shutil.copytree(project.path, project.path.with_name("start"))
        self.old = self.local.look(project)
        undisturbed = self.begin().wait()
        assert undisturbed.code == self.local.code, undisturbed.text
        self.new = self.local.look(project)
        assert self.new != self.old

    def judge(self, ended):
        project, local = self.project, self.local
        is_due = local.code and '"loop-frozen"' in ended.text  # `damaged_files` takes any exit but 0 for a crash.
        assert "Traceback" not in ended.text and (ended.code in (0, 1, 130, -2, -9) or is_due), ended.text
        assert not (orphans := survivors(project)), f"left running: {orphans}"
        stored = [file.stat().st_size for file in sorted(project.path.glob(".harness/local/**/*.json*"))]
        # Many moments leave the same files, and those are looked into once.
        if (key := repr((ended.code == 0, parts(project), self._private_files(), stored))) in self._judged:
            return
        self._judged.add(key)
        left = local.look(project)
        assert ended.code or left == self.new or "loop-note-unwritten" in ended.text, f"exit 0 with {left}"
        assert local.by_step or left in (self.old, self.new), f"neither old nor new: {left}"
        if left != self.new:
            again = project.run(*self.scenario.words)
            assert again.code == local.code, again.text
            assert (now := local.look(project)) == self.new, f"a second run leaves {now}"
        assert project.ok("check")["findings"] == []
        assert ".harness/local" not in project.git("status", "--porcelain", "--untracked-files=all")
