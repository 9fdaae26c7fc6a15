"""Bad input gets a clear error and changes nothing."""

import json
import os
import shutil

import pytest
from project import ACTIVE, PROGRAM, REQUIREMENTS, Project, codes

INFO = "task-info.yaml"
HEADER = "id: TASK-1\ntitle: T\nstatus: proposing\n"
BOMB = HEADER + "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
BOMB += "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))

BAD_FILES = {
    "invalid yaml": (INFO, "title: [unclosed\n", "yaml-invalid"),
    "key twice": (INFO, HEADER + "status: verified\n", "yaml-invalid"),
    "a list": (INFO, "- id\n", "yaml-invalid"),
    "control character": (INFO, HEADER + "summary: \x01\n", "yaml-invalid"),
    "alias bomb": (INFO, BOMB, "yaml-invalid"),
    "alias loop": (INFO, HEADER + "a: &a [*a]\n", "yaml-invalid"),
    "deep yaml": (INFO, HEADER + "a: " + "[" * 100_000, "yaml-invalid"),
    "empty": (INFO, "", "field-invalid"),
    "unknown status": (INFO, HEADER.replace("proposing", "done"), "field-invalid"),
    "unknown type": (INFO, HEADER + "collaboration: {task_type: huge}\n", "field-invalid"),
    "bad event": (INFO, HEADER + "history: [{at: a, by: b, event: gate}]\n", "field-invalid"),
    "newer format": (INFO, "format: 2\nsomething: new\n", "format-newer"),
    "yaml conflict": (INFO, "<<<<<<< a\nid: 1\n=======\nid: 2\n>>>>>>> b\n", "conflict-markers"),
    "conflict": ("requirements.md", REQUIREMENTS + "<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n", "conflict-markers"),
    "utf-16": ("evidence.md", "# Evidence\n".encode("utf-16"), "not-utf8"),
    "utf-16 without a mark": ("evidence.md", "# Evidence\n".encode("utf-16-le"), "not-utf8"),
    "windows-1252": ("requirements.md", (REQUIREMENTS + "©").encode("cp1252"), "not-utf8"),
    "too large": ("requirements.md", REQUIREMENTS + "x" * 1024 * 1024, "file-too-large"),
}


@pytest.mark.parametrize("case", list(BAD_FILES))
def test_bad_file(repo, case):
    name, content, code = BAD_FILES[case]
    repo.planned()
    repo.ok("task", "new", "healthy")
    repo.write(repo.file(name), content)
    before = repo.contents()
    for command in (
        "check",
        "task transition fix implementing",
        "task advance fix",
        "task abandon fix --reason enough",
    ):
        repo.refused(code, name, *command.split())
    assert repo.contents() == before
    assert "healthy" in [task["name"] for task in repo.json("task", "list")["task_packages"]]
    repo.commit_refused(code, name)


def test_markdown_nested_too_deep(repo):
    repo.planned()
    repo.write(repo.file("requirements.md"), REQUIREMENTS + "\n" + "> " * 5000 + "- R3: hidden\n")
    repo.refused("too-deep", "requirements.md", "task", "advance", "fix")


@pytest.mark.parametrize(
    ("config", "code", "cause"),
    [
        ("ignores: [x]\n", "field-invalid", "did you mean `ignore`"),
        ("language: fr\n", "field-invalid", "language"),
        ("always: [{command: x}]\n", "field-invalid", "always"),
        ("ignore: ['!']\n", "field-invalid", "pattern"),
        ("format: 7\n", "format-newer", "7"),
        ("language: [en\n", "yaml-invalid", "YAML"),
    ],
)
def test_bad_config(repo, config, code, cause):
    repo.write(".harness/config.yaml", config)
    before = repo.contents()
    for command in ("check", "task new fix", "task list", "init"):
        assert cause in repo.refused(code, "config.yaml", *command.split())["message"]
    assert repo.contents() == before
    repo.commit_refused(code, "config.yaml")
    repo.save()
    repo.write(".harness/config.yaml", "language: en\n")
    repo.commit()


@pytest.mark.parametrize("name", ["../x", "a/../../x", "/tmp/x", "..", "C:\\x", "", "---"])
def test_bad_name(repo, name):
    before = repo.contents()
    assert "error[name-invalid]" in repo.run("task", "new", "--", name).text
    assert repo.contents() == before


@pytest.mark.parametrize("path", [f"{ACTIVE}/fix/evidence.md", f"{ACTIVE}/fix", ACTIVE, "docs", ".harness/local"])
def test_link_out_of_the_root(repo, tmp_path, path):
    repo.implementing()
    outside = Project(tmp_path / "outside")
    outside.path.mkdir()
    shutil.move(repo.path / path, outside.path / "moved")
    (repo.path / path).symlink_to(outside.path / "moved")
    before = outside.contents()
    repo.refused("not-a-file", path, "task", "verify", "fix")
    assert outside.contents() == before


def test_linked_document_in_a_commit(repo):
    repo.planned()
    (repo.path / repo.file("requirements.md")).unlink()
    (repo.path / repo.file("requirements.md")).symlink_to("../../../app.txt")
    repo.commit_refused("not-a-file", "requirements.md")


@pytest.mark.parametrize("command", ["init", "check", "task list", "task new fix"])
def test_no_repository(tmp_path, command):
    assert Project(tmp_path).refused("no-repository", tmp_path.name, *command.split())["fix"] == "git init"
    assert list(tmp_path.iterdir()) == []


def test_no_git(plain):
    before = plain.contents()
    for command in ("init", "check"):
        ran = plain.spawn(*PROGRAM, command, "--json", env=os.environ | {"PATH": str(plain.path)})
        assert ran.code == 1 and codes(json.loads(ran.text)) == ["no-git"]
    assert plain.contents() == before and not plain.exists("docs")


def test_not_initialised(plain):
    assert plain.refused("not-initialised", "config.yaml", "task", "new", "fix")["fix"] == "openharness init"
    assert plain.ok("task", "list")["next"] == "openharness init"
    assert plain.ok("check")["checked"] == 0
    assert not plain.exists(".harness")


def test_wrong_usage_exits_2_and_is_json_when_asked(repo):
    assert repo.run("task", "amend", "fix").code == 2
    ran = repo.run("task", "frobnicate", "--json")
    assert ran.code == 2 and codes(json.loads(ran.text)) == ["usage"]


def test_unknown_state(repo):
    repo.small()
    found = repo.refused("state-unknown", "", "task", "transition", "fix", "overview_designing")
    assert "verification_designing" in found["fix"]
    repo.refused("not-ready-to-verify", INFO, "task", "verify", "fix")


def test_layout_that_cannot_be_edited_in_place(repo):
    repo.small()
    repo.replace(repo.file(INFO), "status: proposing", "status: &now proposing\ncopy: *now")
    before = repo.contents()
    repo.refused("yaml-not-editable", INFO, "task", "advance", "fix")
    assert repo.contents() == before


def test_branch_with_a_full_width_space(repo):
    repo.branch("修复\u3000标题")
    repo.small()
    repo.save()
    repo.git("switch", "-q", "main")
    assert [task["name"] for task in repo.ok("task", "list", "--branches")["task_packages"]] == ["fix"]


def test_report_of_disabled_tests_is_no_pass(repo):
    report = '<testsuite><testcase name="a" status="notrun"/><testcase name="b" status="disabled"/></testsuite>'
    repo.with_check(f"echo '{report}' > report.xml", "junit: report.xml")
    assert "skipped every test" in repo.refused("check-failed", "evidence.md", "task", "verify", "fix")["message"]


def test_a_program_in_the_repository_is_not_taken_for_git(repo, monkeypatch):
    repo.write("git", "#!/bin/sh\necho > ran\n")
    (repo.path / "git").chmod(0o755)
    monkeypatch.setenv("PATH", ".", prepend=os.pathsep)
    repo.ok("check")
    assert not repo.exists("ran")
