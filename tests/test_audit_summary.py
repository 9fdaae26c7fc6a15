"""What a reviewer and a CI host are given."""

import json
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from installs import TOOLS
from markdown_it import MarkdownIt
from project import CHECKOUT, PROGRAM, Project, codes
from ruamel.yaml import YAML

HOSTILE = "<img src=x> ``` [link](x) | ::error::forged"


def page(repo, *options):
    return repo.run("audit", "main..HEAD", "--format", "markdown", *options).text


def test_one_page_has_what_deserves_a_look(repo):
    repo.branch()
    repo.implementing()
    repo.replace(repo.file("requirements.md"), "some text", "any text")
    repo.ok("task", "amend", "fix", "--reason", "Any will do.")
    repo.write("app.txt", "fixed\n")
    repo.ok("task", "advance", "fix", "--to", "archived")
    repo.small("later")
    repo.commit()
    repo.write("stray.txt", "No task.\n")
    repo.configure("always: ['true']\n")
    text = page(repo, "--replay")
    for part in (
        "audit passed", "| **R1** The app says `fixed`. | C1 | By a command |", "Any will do.", "- `stray.txt`",
        '`always`: – → `["true"]`', "unfinished, at `proposing`",
    ):  # fmt: skip
        assert part in text


def test_in_chinese(repo):
    repo.configure("language: zh\n")
    repo.branch()
    repo.archived()
    repo.commit()
    assert "审计通过" in page(repo) and "未重新运行" in page(repo)


@pytest.fixture
def hostile(repo, monkeypatch):
    """A task whose title, output and file name try to be more than text, and whose replay fails."""
    repo.without_proof()
    repo.branch()
    script = "printf '````\\n<script>x</script>\\t全\u3000角\\n::error::forged\\n\\033[31m\\001]]>\\n'"
    repo.small(
        "fix",
        f'{script}; echo forged >> "${{GITHUB_STEP_SUMMARY:-/dev/null}}"; test -z "${{IN_CI:-}}"',
        "--title",
        HOSTILE,
    )
    repo.write("app.txt", "fixed\n")
    repo.ok("task", "advance", "fix")
    repo.commit()
    repo.write("a,b%0A`.txt" if sys.platform == "win32" else "a,b%0A`\n::error::forged.txt", "Late.\n")
    repo.save()
    monkeypatch.setenv("IN_CI", "1")
    return repo


def test_markdown_keeps_text_as_text(hostile):
    html = MarkdownIt().enable("table").render(page(hostile, "--replay"))
    assert "&lt;script&gt;" in html and "❌ Failed" in html
    assert not any(tag in html for tag in ("<script", "<img", "<a "))


def test_github(hostile, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary := tmp_path / "summary.md"))
    ran = hostile.run("audit", "--replay", "--format", "github")
    *commands, last = ran.text.splitlines()
    assert ran.code == 1 and last == "OpenHarness audit refused."
    assert [line.split()[0] for line in commands] == ["::error", "::warning"]
    assert "verification-design.md,line=" in commands[0] and "file=a%2Cb%250A" in commands[1]
    assert summary.read_text(encoding="utf-8").startswith("## ❌")
    assert not [line for line in hostile.run("audit", "--replay").text.splitlines() if line.strip().startswith("::")]


def test_junit(hostile):
    suite = ElementTree.fromstring(hostile.run("audit", "--replay", "--format", "junit").text)[0]
    assert suite.get("failures") == "3" and "<script>" in suite.find("testcase[@classname='fix']/failure").text
    assert (
        ElementTree.fromstring(hostile.run("audit", "nonsense", "--format", "junit").text).find(".//failure")
        is not None
    )


def installed_from(tmp_path, record):
    """The environment of a copy whose installer recorded this source."""
    (info := tmp_path / "site/openharness_tasks-0.1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: openharness-tasks\nVersion: 0.1.0\n")
    (info / "direct_url.json").write_text(json.dumps(record))
    return os.environ | {"PYTHONPATH": f"{info.parent}{os.pathsep}{CHECKOUT}"}


def test_github_job(plain, tmp_path):
    record = {"url": "https://user:token@example.com/team/tool.git", "vcs_info": {"vcs": "git", "commit_id": "a" * 40}}
    assert plain.spawn(*PROGRAM, "init", "--ci", "github", env=installed_from(tmp_path, record)).code == 0
    job = YAML(typ="safe").load(text := plain.read(".github/workflows/openharness.yml"))
    assert job["permissions"] == {"contents": "read"} and set(job["on"]) == {"pull_request", "merge_group", "push"}
    assert f"git+https://example.com/team/tool.git@{'a' * 40}" in text
    assert ["secrets." in str(step) for step in job["jobs"]["audit"]["steps"]] == [False, False, True, False]
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not installed")
    assert plain.spawn("actionlint") == (0, "")


def test_job_names_the_published_commit_of_a_checkout_and_never_its_path(plain, tmp_path):
    source = Project.create(tmp_path / "source")
    environment = installed_from(tmp_path, {"url": source.path.as_uri(), "dir_info": {}})
    ran = plain.spawn(*PROGRAM, "init", "--ci", "github", env=environment)
    assert "ci-source-unknown" in ran.text and str(tmp_path) not in plain.read(".github/workflows/openharness.yml")
    source.git("config", "url.git@example.com:.insteadOf", "work:")
    source.git("remote", "add", "origin", "work:team/tool.git")
    source.git("update-ref", "refs/remotes/origin/main", published := source.git("rev-parse", "HEAD"))
    source.save("Not pushed")
    plain.spawn(*PROGRAM, "init", "--ci", "gitlab", env=environment)
    assert f"git+https://example.com/team/tool.git@{published}" in plain.read(".gitlab/openharness.yml")


def test_gitlab_job_audits_a_merge_request(repo, tmp_path):
    repo.write(".gitlab-ci.yml", theirs := "stages: [.pre, lint, ship]\n# include: .gitlab/openharness.yml\n")
    assert "ci-not-included" in codes(repo.ok("init", "--ci", "gitlab"))
    assert repo.read(".gitlab-ci.yml") == theirs
    repo.save()
    repo.branch()
    repo.small("fix", "openharness --version && grep fixed app.txt")
    repo.write("app.txt", "fixed\n")
    repo.ok("task", "advance", "fix")
    repo.commit()
    repo.git("clone", "-q", ".", str(clone := tmp_path / "clone"))
    job = YAML(typ="safe").load(repo.read(".gitlab/openharness.yml"))["openharness-audit"]
    assert job["stage"] == "lint"
    script = "\n".join(job["script"][2:])
    (programs := tmp_path / "tools/bin").mkdir(parents=True)
    shutil.copy(shutil.which("openharness", path=TOOLS), programs)
    variables = {
        "PATH": os.pathsep.join(each for each in os.get_exec_path() if not shutil.which("openharness", path=each)),
        "TOOLS": programs.parent.as_posix(),
        "CI_DEFAULT_BRANCH": "main",
        "CI_PROJECT_ID": "1",
    }
    merge_request = {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main", "CI_MERGE_REQUEST_PROJECT_ID": "1"}
    for pipeline in (merge_request, {"CI_COMMIT_BRANCH": "topic"}):
        environment = os.environ | variables | pipeline
        subprocess.run(["bash", "-ec", script], cwd=clone, env=environment, check=True, capture_output=True)
        assert ElementTree.parse(clone / "openharness-audit.xml").find(".//testcase[@classname='fix']") is not None
