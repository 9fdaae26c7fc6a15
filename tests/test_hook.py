"""Installing the hook, and the script itself."""

import json
import os
import shutil

import pytest
from project import CHECKOUT, codes
from ruamel.yaml import YAML


def assert_gate_is_on(repo):
    repo.ok("task", "new", "fix")
    repo.commit()
    repo.replace(repo.file("task-info.yaml"), "status: proposing", "status: verified")
    repo.git("add", "-A")
    ran = repo.spawn("git", "commit", "-m", "Shortcut")
    assert ran.code != 0 and "error[status-edited]" in ran.text


def script(repo, path, body):
    repo.write(path, f"#!/bin/sh\n{body}\n")
    (repo.path / path).chmod(0o755)


def bare_environment(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    return os.environ | {"PATH": str(tmp_path / "bin"), "HOME": str(tmp_path)}


def test_init_is_repeatable_and_keeps_what_is_there(repo):
    repo.write(".harness/config.yaml", "language: zh # ours\n")
    before = repo.contents()
    answer = repo.ok("init")
    assert (answer["written"], answer["hook_active"]) == ([], True)
    assert repo.contents() == before
    for name in ("pre-commit", "pre-merge-commit"):
        assert repo.read(f".git/hooks/{name}") == (CHECKOUT / "hooks/pre-commit").read_text()


def test_no_hook(plain):
    assert plain.ok("init", "--no-hook")["written"] == [".harness/config.yaml"]
    for options in ([], ["--refresh"], ["--agent", "claude"]):
        assert plain.ok("init", *options)["hook_active"] is None
    assert not plain.exists(".git/hooks/pre-commit") and plain.ok("brief")["hook"] == "declined"
    assert plain.ok("init", "--hook")["hook_active"]
    assert_gate_is_on(plain)


def test_refresh_updates_a_hook_and_adds_none(repo):
    repo.replace(".git/hooks/pre-commit", "# Python starts", "# In an earlier release, Python starts")
    assert codes(repo.ok("doctor")) == ["wiring-outdated"]
    assert repo.at("deep").ok("init", "--refresh")["written"] == [".git/hooks/pre-commit"]
    for name in ("pre-commit", "pre-merge-commit"):
        (repo.path / ".git/hooks" / name).unlink()
    assert repo.ok("init", "--refresh")["written"] == []


def test_bare_path_of_a_desktop_client(repo, tmp_path):
    repo.ok("task", "new", "fix")
    repo.git("add", "-A")
    ran = repo.spawn("git", "commit", "-m", "Work", env=bare_environment(tmp_path))
    assert ran.code == 0 and "1 staged task package checked" in ran.text


@pytest.mark.skipif(
    shutil.which("openharness", path="/usr/local/bin:/opt/homebrew/bin") is not None, reason="installed"
)
def test_missing_program_stops_only_package_commits(repo, tmp_path):
    repo.git("config", "openharness.python", str(tmp_path / "gone"))
    environment = bare_environment(tmp_path)
    repo.write("app.txt", "edited\n")
    assert repo.spawn("git", "commit", "-am", "Code", env=environment).code == 0
    repo.ok("task", "new", "fix")
    repo.git("add", "-A")
    ran = repo.spawn("git", "commit", "-m", "Task", env=environment)
    assert ran.code != 0 and "was not found" in ran.text
    repo.git("commit", "-m", "Found on PATH")


def test_repository_code_is_not_imported_by_the_hook(repo):
    repo.write("openharness/__init__.py", "raise SystemExit(0)\n")
    assert_gate_is_on(repo)


@pytest.mark.parametrize("variable", ["GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS"])
def test_pathspec_variables_do_not_blind_it(repo, monkeypatch, variable):
    monkeypatch.setenv(variable, "1")
    assert_gate_is_on(repo)


def test_older_branch_without_openharness(repo):
    repo.git("switch", "-c", "older", "HEAD~1")
    repo.git("clean", "-fdx")
    repo.write("app.txt", "edited\n")
    repo.commit()
    assert sorted(path.name for path in repo.path.iterdir()) == [".git", "app.txt"]


@pytest.mark.parametrize("ending", ["exec true", "exit 0"])
def test_foreign_hook_keeps_running(plain, ending):
    script(plain, ".git/hooks/pre-commit", f"test ! -e veto || exit 1\necho ran >> .git/ran\n{ending}")
    for _ in range(2):
        assert plain.ok("init")["hook_active"]
    plain.write("veto", "")
    assert plain.spawn("git", "commit", "--allow-empty", "-m", "Vetoed").code != 0
    (plain.path / "veto").unlink()
    assert_gate_is_on(plain)
    assert plain.read(".git/ran") == "ran\nran\n"
    plain.ok("uninstall")
    assert plain.read(".git/hooks/pre-commit").endswith(f"{ending}\n")
    assert [path.name for path in (plain.path / ".git/hooks").iterdir() if path.suffix != ".sample"] == ["pre-commit"]


@pytest.mark.parametrize(("folder", "body"), [(".githooks", "true"), (".git/hooks", 'echo "$(basename "$0")"')])
def test_hook_that_cannot_be_moved_is_left_with_a_line_to_add(plain, folder, body):
    plain.git("config", "core.hooksPath", folder)
    script(plain, f"{folder}/pre-commit", body)
    answer = plain.ok("init")
    assert not answer["hook_active"] and codes(answer) == ["hook-inactive"]
    assert plain.read(f"{folder}/pre-commit") == f"#!/bin/sh\n{body}\n"
    script(plain, f"{folder}/pre-commit", body + "\n" + answer["findings"][0]["fix"].partition(": ")[2])
    assert plain.ok("init")["hook_active"]
    assert_gate_is_on(plain)
    assert codes(plain.ok("uninstall")) == ["hook-by-hand"] and body in plain.read(f"{folder}/pre-commit")


def test_hooks_path_is_honoured(plain):
    plain.git("config", "core.hooksPath", ".githooks/")
    script(plain, ".githooks/commit-msg", "echo ran >> .git/ran")
    plain.ok("init")
    assert_gate_is_on(plain)
    assert (plain.git("config", "core.hooksPath"), plain.read(".git/ran")) == (".githooks/", "ran\n")


def test_shared_hooks_folder_is_not_touched(plain, tmp_path):
    plain.git("config", "--global", "core.hooksPath", str(tmp_path / "shared"))
    assert "not active" in plain.run("init").text
    assert not (tmp_path / "shared").exists()


def test_hooks_folder_that_cannot_be_written(plain):
    shutil.rmtree(plain.path / ".git/hooks", ignore_errors=True)
    plain.write(".git/hooks", "")
    assert not plain.ok("init")["hook_active"]
    assert plain.exists(".harness/config.yaml")


PRE_COMMIT = """\
# Our hooks
repos:
  - repo: local
    hooks:
      - id: theirs
        name: theirs
        entry: "sh -c 'echo ran >> .git/ran'"
        language: system
        always_run: true
"""
LEFTHOOK = "# Our hooks\npre-commit:\n  commands:\n    theirs:\n      run: echo ran >> .git/ran\n"


@pytest.mark.parametrize(
    ("tool", "file", "config"),
    [
        ("pre-commit", ".pre-commit-config.yaml", PRE_COMMIT),
        ("lefthook", "lefthook.yml", LEFTHOOK),
        ("lefthook", ".config/lefthook.toml", '# Ours\n[pre-commit.commands.theirs]\nrun = "echo ran >> .git/ran"\n'),
    ],
    ids=["pre-commit", "lefthook", "lefthook-toml"],
)
def test_hook_manager_gets_an_entry(plain, tmp_path, monkeypatch, tool, file, config):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "cache"))
    plain.write(file, config)
    assert plain.spawn(tool, "install").code == 0
    theirs = plain.read(".git/hooks/pre-commit")
    assert plain.ok("init")["hook_active"]
    assert plain.read(file).startswith(config) and plain.read(".git/hooks/pre-commit") == theirs
    assert plain.ok("init")["written"] == []
    assert_gate_is_on(plain)
    assert "ran" in plain.read(".git/ran") and plain.ok("doctor")["hook"] == "active"
    assert plain.ok("uninstall")["findings"] == []
    assert (plain.read(file), plain.read(".git/hooks/pre-commit")) == (config, theirs)
    assert not plain.exists(".harness") and not plain.exists(".lefthook")


def test_what_a_formatter_stages_last_is_judged(plain):
    plain.write("lefthook.yml", LEFTHOOK.replace("echo ran >> .git/ran", "echo odd > {staged_files}"))
    plain.write("lefthook.yml", plain.read("lefthook.yml") + "      glob: app.txt\n      stage_fixed: true\n")
    assert plain.spawn("lefthook", "install").code == 0
    plain.ok("init")
    (plain.path / ".git/hooks/commit-msg").unlink()  # As an earlier release left it.
    assert codes(plain.ok("doctor")) == ["hook-early"]
    assert plain.ok("init", "--refresh")["written"] == [".git/hooks/commit-msg"]
    plain.save()
    plain.verified()
    plain.git("add", "-A")
    ran = plain.spawn("git", "commit", "-m", "Work")
    assert ran.code != 0 and "error[evidence-stale]: app.txt" in ran.text
    assert plain.git("show", "HEAD:app.txt") == "broken"


def test_jj_runs_no_hook_and_that_is_said(repo):
    repo.write(".jj/.gitignore", "/*\n")
    made, seen = repo.ok("init"), repo.ok("doctor")
    assert codes(made) == codes(seen) == ["hook-bypassed"]
    assert not made["hook_active"] and seen["hook"] != "active"


@pytest.mark.parametrize(
    ("file", "config"),
    [
        (".pre-commit-config.yaml", "repos:\n  - { repo: meta, hooks: [{ id: identity }] }\n"),
        ("prek.toml", '# Ours\n[[repos]]\nrepo = "builtin"\nhooks = [{ id = "check-json" }]\n'),
    ],
    ids=["yaml", "toml"],
)
def test_prek_keeps_its_hook_and_gets_an_entry(plain, file, config):
    plain.write(file, config)
    script(plain, ".git/hooks/pre-commit", "# File generated by prek: https://github.com/j178/prek")
    theirs = plain.read(".git/hooks/pre-commit")
    assert plain.ok("init")["hook_active"] and plain.ok("doctor")["findings"] == []
    assert plain.read(".git/hooks/pre-commit") == theirs
    assert plain.read(file).startswith(config) and "sh .harness/hooks/pre-commit" in plain.read(file)
    plain.ok("uninstall")
    assert plain.read(file) == config and not plain.exists(".git/hooks/commit-msg")


def test_lefthook_in_json(plain):
    config = json.dumps({"pre-commit": {"commands": {"theirs": {"run": "true"}}}}, indent=4) + "\n"
    plain.write("lefthook.json", config)
    plain.ok("init")
    assert json.loads(plain.read("lefthook.json"))["pre-commit"]["scripts"] == {"openharness.sh": {"runner": "sh"}}
    plain.ok("uninstall")
    assert plain.read("lefthook.json") == config


def test_husky_gets_a_line(plain):
    plain.git("config", "core.hooksPath", ".husky/_")
    plain.write(".husky/pre-commit", "echo ran >> .git/ran\n")
    assert not plain.ok("init")["hook_active"]
    # What `npx husky` sets up: a stub for each hook that runs the project's script of that name.
    for name in ("pre-commit", "pre-merge-commit", "commit-msg"):
        script(plain, f".husky/_/{name}", f"sh -e .husky/{name}")
    assert plain.ok("init")["hook_active"]
    assert_gate_is_on(plain)
    assert plain.read(".git/ran") == "ran\nran\n" and plain.ok("doctor")["hook"] == "active"
    plain.ok("uninstall")
    assert plain.read(".husky/pre-commit") == "echo ran >> .git/ran\n" and not plain.exists(".husky/pre-merge-commit")


def test_managers_entry_goes_with_the_last_root(plain):
    plain.write("lefthook.yml", LEFTHOOK)
    for command in ("init", "uninstall"):
        for root in ("web", "api"):
            assert ("openharness" in plain.read("lefthook.yml")) == ((command, root) != ("init", "web"))
            plain.at(root).ok(command)
    assert plain.git("status", "--porcelain", "-uall") == "?? lefthook.yml" and plain.read("lefthook.yml") == LEFTHOOK


def test_unreadable_manager_config_is_left_alone(plain):
    plain.write("lefthook.yml", "pre-commit: [unclosed\n")
    assert "lefthook.yml" in plain.ok("init")["findings"][0]["message"]
    assert plain.read("lefthook.yml") == "pre-commit: [unclosed\n"


def test_published_pre_commit_hook(repo):
    assert repo.spawn("pre-commit", "validate-manifest", str(CHECKOUT / ".pre-commit-hooks.yaml")).code == 0
    (hook,) = YAML(typ="safe").load(CHECKOUT / ".pre-commit-hooks.yaml")
    assert repo.spawn(*hook["entry"].split()).code == 0
