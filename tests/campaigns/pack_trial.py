"""The packs' runs.

`rwp run` starts a script in a second process, whose file operations a campaign cannot see. So `PackTrial` runs the
script in the fork itself.
"""

import hashlib
import json
import re
import sys
from importlib import import_module

import packs
from project import CHECKOUT
from test_pack_ads import REPORT

from campaigns import trial
from campaigns.forks import Fork, survivors
from campaigns.scenarios import Scenario
from openharness.cli import main, pack_script

DIAGNOSE = "amazon-ads diagnose.py ads.csv --changed-on 2026-09-11"
QUERY = "dataflow query.py ads.csv --group-by Targeting --sum Spend"


def exported(repo):
    repo.write("ads.csv", REPORT)
    repo.small()


def reported(repo):
    """An earlier run, on other data, has written to the folder."""
    exported(repo)
    packs.ok(repo, f"{DIAGNOSE} --out out")
    repo.replace("ads.csv", "$6.40", "$7.40")


PACKS = {
    "pack-triggers": Scenario(f"{DIAGNOSE} --task fix", exported),
    "pack-out": Scenario(f"{QUERY} --out out", exported),
    "pack-out-again": Scenario(f"{DIAGNOSE} --out out", reported),
    "pack-fill": Scenario(
        "amazon-ops template.py profit --task fix --fill",
        lambda repo: repo.ok("task", "new", "fix", "--type", "mechanical"),
    ),
}


def module_of(words):
    return re.search(r'"(.+)"', (CHECKOUT / f"openharness/packs/workflows/{words[0]}/scripts/{words[1]}").read_text())[
        1
    ]


def script_fork(project, words, prepare=lambda: None):
    def become_the_script():
        sys.argv = [words[1], *words[2:], "--json"]
        main.run = lambda: pack_script.run(f"/{words[0]}/scripts/{words[1]}", module_of(words))
        prepare()

    return Fork(project, words, become_the_script)


class PackTrial(trial.Trial):
    """The package is old or new, every file of a run is one that its receipt vouches for, and a second run works."""

    scenarios = PACKS

    def __init__(self, project, name):
        for module in (module_of(PACKS[name].words), "openharness.packs.receipt", "duckdb", "xlsxwriter"):
            import_module(module)
        super().__init__(project, name)

    def fork(self, prepare=lambda: None):
        return script_fork(self.project, self.scenario.words, prepare)

    def look(self):
        return _package(self.project)

    def judge(self, ended):
        project = self.project
        assert "Traceback" not in ended.text and "unexpected" not in ended.text, ended.text
        assert ended.code in (0, 1, 130, -2, -9) and not survivors(project), ended.text
        project.ok("task", "list")
        assert _package(project)["package"] in (self.old["package"], self.new["package"]), "the package is torn"
        for folder in (*project.path.glob("out"), *project.path.glob(".harness/local/packs/*/*-*")):
            names = {file.name for file in folder.iterdir()}
            receipt = json.loads((folder / "receipt.json").read_text()) if names else {"artifacts": []}
            vouched = {each["path"].rpartition("/")[2]: each["sha256"] for each in receipt["artifacts"]}
            for name in names - {"receipt.json", "result.json"}:
                assert hashlib.sha256((folder / name).read_bytes()).hexdigest() == vouched.get(name), name
            if "result.json" in names:
                assert json.loads((folder / "result.json").read_text())["receipt"] == receipt
        again = self.fork().wait()
        assert again.code == 0 and _package(project) == self.new, again.text
        assert ".harness/local" not in project.git("status", "--porcelain", "--untracked-files=all")


def _package(project):
    package = {file.name: trial.steady(file.read_text()) for file in project.path.glob("docs/task-packages/fix/*")}
    return {"package": package, "out": {file.name: file.read_bytes() for file in project.path.glob("out/*")}}
