"""Completion in real shells, and the CI workflow."""

import os
import shutil

import pytest
from project import ACTIVE, CHECKOUT, PROGRAM, Project
from ruamel.yaml import YAML
from workflows import add

CI = CHECKOUT / ".github/workflows/test.yml"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def offered(project, line):
    words = {"COMP_WORDS": f"openharness {line}", "COMP_CWORD": str(len(line.split(" ")))}
    ran = project.spawn(*PROGRAM, env=os.environ | words | {"_OPENHARNESS_COMPLETE": "bash_complete"})
    assert ran.code == 0, ran.text
    return [item.removeprefix("plain,") for item in ran.text.split()]


def test_tasks_and_workflows_are_offered(repo):
    repo.finish("filed", "one.txt")
    repo.small("fix")
    repo.small("修复")
    repo.write(f"{ACTIVE}/f $(date)/task-info.yaml", "")
    add(repo)
    add(repo, script="_helper.py")
    outside = Project(repo.path.parent)
    assert offered(repo.at("sub"), "task view ") == ["fix", "修复"]
    assert offered(outside, "--repo repo task-package advance F") == ["fix"]
    assert offered(repo, "task amend fil") == ["filed"]
    assert offered(repo, "rwp view prob") == ["probe"]
    assert offered(repo, "rwp run probe ") == ["run.py"]
    assert offered(repo, "rwp run absent ") == offered(outside, "task view ") == []


def test_bash(repo):
    if repo.spawn("bash", "-c", "((BASH_VERSINFO[0] * 10 + BASH_VERSINFO[1] >= 44))").code:
        pytest.skip("completion needs bash 4.4")
    repo.small("fix-slug")
    script = """
        eval "$(openharness completion bash)"
        COMP_WORDS=(openharness task verify fi) COMP_CWORD=3
        $(complete -p openharness | sed 's/.*-F //')
        echo "${COMPREPLY[@]}"
    """
    assert repo.spawn("bash", "-ec", script).text == "fix-slug\n"


@needs("pwsh")
def test_powershell(repo):
    repo.small("fix-slug")
    script = """
        openharness completion powershell | Out-String | Invoke-Expression
        $line = 'openharness task verify fi'
        (TabExpansion2 $line $line.Length).CompletionMatches.CompletionText
    """
    assert repo.spawn("pwsh", "-NoProfile", "-Command", script).text.strip() == "fix-slug"


def test_ci_runs_the_test_command_on_three_platforms_read_only():
    workflow = YAML(typ="safe").load(CI)
    (job,) = workflow["jobs"].values()
    assert workflow["permissions"] == {"contents": "read"} and "permissions" not in job
    assert {name.partition("-")[0] for name in job["strategy"]["matrix"]["os"]} == {"ubuntu", "macos", "windows"}
    assert f"\n{job['steps'][-1]['run']} " in (CHECKOUT / "README.md").read_text(encoding="utf-8")


@needs("actionlint")
def test_ci_passes_actionlint():
    assert Project(CHECKOUT).spawn("actionlint", str(CI)) == (0, "")
