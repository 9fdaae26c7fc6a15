"""`audit --replay`: the checks run again, must depend on the change, and leave the checkout as it was."""

import contextlib
import os
import signal
import subprocess
import sys
import time

import pytest
from project import PROGRAM, Project, codes

REPLAY = ("audit", "main..HEAD", "--replay")
PLAN = "verification-design.md"
PYTEST = "python -m pytest -q -p no:cacheprovider --junitxml=report.xml"
UNUSUAL_SETTINGS = """\
[diff]
noprefix = true
renames = copies
external = false
context = 9
interHunkContext = 9
[color]
ui = always
[apply]
whitespace = error
[status]
showUntrackedFiles = no
"""


@pytest.fixture
def branch(repo):
    repo.branch()
    return repo


def finish(repo, check, *options, task="fix", **files):
    repo.small(task, check, *options)
    for path, content in (files or {"app.txt": "fixed\n"}).items():
        repo.write(path, content)
    repo.ok("task", "advance", task, "--to", "archived")
    repo.commit()


def proof(repo, *options):
    before = repo.contents()
    answer = repo.ok(*REPLAY, *options)
    assert repo.contents() == before and repo.git("diff-files") == ""
    return answer["packages"][0]["proof"]


def test_honest_task_is_proven(branch):
    branch.write("new/deep/file.txt", "New.\n")
    branch.archived()
    branch.commit()
    assert proof(branch)["failing"] == ["C1"]
    # The base has no such folder, and a shell that stands in it must not lose it.
    with contextlib.chdir(branch.path / "new/deep"):
        Project(".").ok(*REPLAY)
        assert os.listdir() == ["file.txt"]


def with_more_than_git_holds(repo):
    """As a filter that strips the output from a notebook does."""
    repo.git("config", "filter.strip.clean", "grep -v ^output")
    repo.write(".git/info/attributes", "app.txt filter=strip\n")
    return "fixed\noutput of a long run\n"


def test_files_come_back_as_they_were_and_an_edit_of_the_base_is_kept(branch):
    finish(branch, "grep fixed app.txt || ! echo mine >> app.txt", **{"app.txt": with_more_than_git_holds(branch)})
    (file := branch.path / "app.txt").chmod(0o600)
    mode = file.stat().st_mode
    assert proof(branch)["result"] == "proven" and file.stat().st_mode == mode
    assert [file.read_text() for file in branch.path.glob(".harness/local/set-aside/*/app.txt")] == ["broken\nmine\n"]


def test_a_file_that_took_the_place_of_a_folder(repo):
    repo.write("data/old.txt", "Old.\n")
    repo.save()
    repo.branch()
    repo.git("rm", "-rq", "data")
    finish(repo, "[ -f data ] || ! touch data/litter", data="New.\n")
    assert proof(repo, "--deep", "60")["result"] == "proven"


def test_forged_receipt_with_valid_digests(branch, monkeypatch):
    monkeypatch.setenv("ON_MY_MACHINE", "1")
    finish(branch, 'test -n "$ON_MY_MACHINE"')
    monkeypatch.delenv("ON_MY_MACHINE")
    branch.ok("audit", "main..HEAD")
    branch.refused("replay-failed", PLAN, *REPLAY)


@pytest.mark.parametrize("check", ["true", "test -s app.txt"])
def test_checks_that_pass_without_the_change(branch, check):
    finish(branch, check)
    branch.refused("proof-missing", PLAN, *REPLAY)
    branch.ok("task", "amend", "fix", "--refactor", "--reason", "Only the wording changes.")
    branch.commit()
    assert proof(branch)["result"] == "refactor" and "Declared a refactor" in branch.evidence()


def test_exemptions(repo):
    repo.branch()
    finish(repo, "true", "--refactor")
    assert proof(repo)["result"] == "refactor"
    repo.branch("tests", "main")
    finish(repo, "true", **{"tests/data.txt": "x", "web/a.spec.ts": "x", "a_test.go": "x", "src/test/A.java": "x"})
    assert proof(repo)["result"] == "tests-only"


@pytest.mark.parametrize(("policy", "result"), [("warn", "unproven"), ("off", "off")])
def test_only_the_target_can_relax_the_proof(branch, policy, result):
    branch.configure(f"prove: {policy}\n")
    finish(branch, "true")
    branch.refused("proof-missing", PLAN, *REPLAY)
    branch.on_main(".harness/config.yaml", f"prove: {policy}\n")
    assert proof(branch)["result"] == result


def test_a_task_cannot_borrow_anothers_failure(branch):
    finish(branch, "grep fixed app.txt")
    finish(branch, "grep fixed app.txt", task="free", **{"other.txt": "Unchecked.\n"})
    assert "free" in branch.refused("proof-missing", PLAN, *REPLAY)["path"]


def test_replay_stands_in_for_the_receipt(branch):
    finish(branch, "grep fixed app.txt")
    branch.write("app.txt", "fixed later\n")
    branch.save()
    assert codes(branch.ok(*REPLAY)) == ["evidence-stale"]
    branch.write("app.txt", "broken again\n")
    branch.save()
    branch.refused("replay-failed", PLAN, *REPLAY)


def test_always_runs_for_its_paths_with_no_task(repo):
    repo.configure("always:\n  - {run: '! grep TODO *.md', paths: '*.md'}\n  - {run: 'false', paths: '*.go'}\n")
    repo.branch()
    repo.write("notes.md", "Done.\n")
    repo.save()
    assert len(repo.ok(*REPLAY)["always"]) == 1
    repo.write("notes.md", "TODO\n")
    repo.save()
    repo.refused("replay-failed", "config.yaml", *REPLAY)


def test_labels_from_a_junit_report(repo):
    old = "import calc\n\ndef test_old():\n    assert calc.double(0) == 0\n\ndef test_edited():\n    assert calc.double(0) < 1\n"
    repo.write("calc.py", "def double(n):\n    return n\n")
    repo.write("test_calc.py", old)
    repo.write(".gitignore", "report.xml\n__pycache__/\n")
    repo.save()
    repo.branch()
    repo.with_check(f"{PYTEST} --continue-on-collection-errors", "junit: report.xml")
    repo.write("calc.py", "def double(n):\n    return n * 2\n")
    repo.write("extra.py", "ONE = 1\n")
    new = "\nimport pytest\n\n@pytest.mark.parametrize('n', [0, 2])\ndef test_new(n):\n    assert calc.double(n) == n + n\n"
    new += "\nclass TestMore:\n    def test_crash(self):\n        1 / (calc.double(1) - 1)\n"
    repo.write("test_calc.py", old.replace("< 1", "< 2") + new)
    repo.write("test_extra.py", "import extra\n\ndef test_one():\n    assert extra.ONE\n")
    repo.ok("task", "advance", "fix")
    repo.commit()
    os.remove(repo.path / "report.xml")
    labels = {test["name"]: test["without_change"] for test in proof(repo)["tests"]}
    assert labels == {
        "test_edited": "passes",
        "test_new[0]": "passes",
        "test_new[2]": "assertion",
        "TestMore.test_crash": "error",
        "test_one": "import",
    }


@pytest.mark.parametrize("check", ["bash new.py", "python -B -c 'import new'"])
def test_failing_to_start_or_import_is_a_weak_proof(branch, check):
    finish(branch, check, **{"new.py": "# Nothing.\n"})
    assert proof(branch)["result"] == "weak"


def test_deep_lists_what_no_check_noticed(repo):
    repo.write(".gitattributes", "*.txt text eol=crlf\n")
    repo.write("app.txt", "one\r\nkeep\r\ntwo\r\nkeep\r\ngone\r\nkeep\r\nthree\r\nkeep\r\n")
    repo.save()
    repo.branch()
    new = "ONE\r\nmore\r\nmore\r\nkeep\r\nTWO\r\nkeep\r\nkeep\r\nTHREE\r\nkeep\r\n# A comment.\r\n"
    (repo.path / "app.txt").chmod(0o755)
    check = "grep ONE app.txt && grep THREE app.txt" + " && test -x app.txt" * (sys.platform != "win32")
    finish(repo, check, **{"app.txt": new, "spare.txt": "a\r\nb\r\n"})
    repo.write(".git/config", repo.read(".git/config") + UNUSUAL_SETTINGS)
    found = proof(repo, "--deep", "60")
    assert [tuple(each.values()) for each in found["unnoticed"]] == [
        ("app.txt", 5, 5),
        ("app.txt", 6, 6),
        ("spare.txt", 1, 2),
    ]
    assert (found["hunks"], found["hunks_tried"]) == (5, 5)
    assert proof(repo, "--deep", "0.000001")["hunks_tried"] == 0


@pytest.mark.parametrize("path", ["app.txt", "untracked.txt"])
def test_dirty_tree(branch, path):
    finish(branch, "grep fixed app.txt")
    branch.write(path, "Mine.\n")
    branch.refused("replay-dirty", path, *REPLAY)
    assert branch.read(path) == "Mine.\n"


def test_tip_that_is_not_checked_out(branch):
    finish(branch, "grep fixed app.txt")
    branch.git("switch", "-q", "main")
    assert codes(branch.json("audit", "main..topic", "--replay")) == ["replay-elsewhere"]


def test_an_ignored_file_where_the_base_had_one_is_kept(repo):
    repo.write("secrets.ini", "committed by mistake\n")
    repo.save()
    repo.branch()
    repo.git("rm", "-q", "secrets.ini")
    finish(repo, "grep secrets .gitignore", **{".gitignore": "secrets.ini\n"})
    repo.write("secrets.ini", "mine\n")
    assert proof(repo)["result"] == "proven"


def test_a_check_that_rewrites_the_code_fails_and_loses_nothing(branch, monkeypatch):
    finish(branch, 'if [ -n "${IN_CI:-}" ]; then echo fixed here > app.txt; echo x > litter; fi')
    monkeypatch.setenv("IN_CI", "1")
    branch.refused("run-disturbed", "app.txt", *REPLAY)
    assert branch.git("status", "--porcelain") == ""
    assert [file.read_text() for file in branch.path.glob(".harness/local/set-aside/*/app.txt")] == ["fixed here\n"]


def test_planted_bytecode_fakes_nothing(repo):
    repo.write(".gitignore", "__pycache__/\n")
    repo.write("calc.py", "VALUE = 1\n")
    repo.save()
    repo.branch()
    finish(repo, "python -c 'import calc; assert calc.VALUE == 2'", **{"calc.py": "VALUE = 2\n"})
    assert proof(repo)["result"] == "proven"
    repo.spawn(sys.executable, "-m", "compileall", "-f", "--invalidation-mode=unchecked-hash", "calc.py")
    repo.write("calc.py", "VALUE = 3\n")
    repo.save()
    repo.refused("replay-failed", PLAN, *REPLAY)


def test_build_output_follows_the_files(repo):
    repo.write(".gitignore", "build/\n")
    repo.configure("setup: mkdir -p build && cp app.txt build/\n")
    repo.branch()
    repo.write("build/app.txt", "fixed\n")
    finish(repo, "grep fixed build/app.txt")
    assert proof(repo)["result"] == "proven"
    repo.write("app.txt", "not really\n")
    repo.save()
    repo.refused("replay-failed", PLAN, *REPLAY)


def test_output_that_one_scene_made_is_gone_in_the_next(repo):
    repo.write(".gitignore", "out/\nbuilt*\n")
    repo.save()
    repo.branch()
    finish(
        repo, "[ -d out ] || { mkdir out; cp app.txt out/; }; [ -e built ] || cp app.txt built; grep fixed out/* built"
    )
    repo.git("clean", "-fdXq", "out", "built")
    repo.write("built.log", "An older file, whose name only starts the same.\n")
    assert proof(repo)["result"] == "proven"


@pytest.fixture
def paused(branch):
    """A replay that is waiting with the base's files in the checkout."""
    check = "grep fixed app.txt || { touch ../waiting; while [ -e ../waiting ]; do sleep 0.05; done; false; }"
    finish(branch, check, **{"app.txt": with_more_than_git_holds(branch), "new.txt": "New.\n"})
    process = subprocess.Popen([*PROGRAM, *REPLAY], cwd=branch.path, stdout=subprocess.DEVNULL, start_new_session=True)
    while not branch.exists("../waiting"):
        assert process.poll() is None
        time.sleep(0.02)
    yield process
    os.remove(branch.path / "../waiting")


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_interrupted(branch, paused, name):
    assert branch.read("app.txt") == "broken\n"
    branch.refused("replay-running", "replay.json", "task", "verify", "fix")
    os.killpg(paused.pid, getattr(signal, name))  # As a terminal does, to git too.
    assert paused.wait() == 130 and branch.git("status", "--porcelain") == ""


@pytest.mark.parametrize("by_hand", [False, True])
def test_killed(branch, paused, by_hand):
    paused.kill()
    paused.wait()
    fix = branch.refused("replay-interrupted", "app.txt", "task", "list")["fix"]
    branch.git("restore", ".") if by_hand else branch.ok(*fix.split()[1:])
    assert branch.git("status", "--porcelain") == "" and branch.state() == ("archived", "fresh")
    assert by_hand or "output" in branch.read("app.txt")


def test_a_task_cannot_borrow_within_one_file(branch):
    finish(branch, "grep fixed app.txt")
    finish(branch, "grep fixed app.txt", task="free", **{"app.txt": "fixed\nand unchecked\n"})
    assert "free" in branch.refused("proof-missing", PLAN, *REPLAY)["path"]


def test_replay_does_not_open_protected_paths_or_the_policy(repo):
    repo.configure("require_verified: ['*.txt']\n")
    repo.branch()
    finish(repo, "grep fixed app.txt")
    repo.write("late.txt", "Slipped in.\n")
    repo.configure("{}\n")
    repo.refused("policy-loosened", "config.yaml", *REPLAY)
    repo.ok(*repo.refused("unverified-change", "late.txt", *REPLAY)["fix"].split()[1:])
    repo.commit()
    repo.ok(*REPLAY)


def test_an_ignored_folder_made_meanwhile_is_kept(repo, monkeypatch):
    repo.write(".gitignore", "notes/\n")
    repo.save()
    repo.branch()
    finish(repo, 'grep fixed app.txt; if [ -n "${IN_CI:-}" ]; then mkdir notes; echo mine > notes/a.md; fi')
    monkeypatch.setenv("IN_CI", "1")
    assert repo.ok(*REPLAY)["set_aside"] == ["notes/"]
    assert [file.read_text() for file in repo.path.glob(".harness/local/set-aside/*/notes/a.md")] == ["mine\n"]


@pytest.mark.parametrize(("check", "result"), [("grep fixed app.txt", "proven"), ("test -f app.txt", "unproven")])
def test_code_that_landed_before_its_task_is_proved_from_since(repo, check, result):
    before = repo.git("rev-parse", "HEAD").strip()
    repo.write("app.txt", "fixed\n")
    repo.save()
    repo.branch()
    repo.small("fix", check)
    repo.ok("task", "transition", "fix", "implementing")
    repo.ok("task", "verify", "fix")
    repo.ok("task", "advance", "fix", "--to", "archived")
    repo.save()
    assert "--since" in repo.refused("proof-no-change", PLAN, *REPLAY)["fix"]
    repo.ok("task", "verify", "fix", "--since", before)
    repo.save()
    answer = repo.json(*REPLAY)
    assert (answer["ok"], answer["packages"][0]["proof"]["result"]) == (result == "proven", result)
    assert repo.git("status", "--porcelain") == ""


def test_landed_work_is_proved_task_by_task_and_needs_its_history(repo, tmp_path):
    starts = {}
    for name in "ab":
        starts[name] = repo.git("rev-parse", "HEAD").strip()
        repo.write(f"{name}.txt", "new\n")
        repo.save()
    repo.branch()
    repo.write("tests/check.sh", "test -f a.txt\n")
    for name in "ab":
        repo.small(name, "sh tests/check.sh")
        repo.ok("task", "advance", name, "--since", starts[name], "--to", "archived")
        repo.save()
    finish(repo, "grep fixed app.txt")
    proofs = {each["name"]: each["proof"]["result"] for each in repo.json(*REPLAY)["packages"]}
    assert proofs == {"a": "proven", "b": "unproven", "fix": "proven"}
    repo.git("switch", "-q", "main")
    repo.git("clone", "-q", "--depth=1", "--no-single-branch", repo.path.as_uri(), tmp_path / "first")
    Project(tmp_path / "first").git("worktree", "add", "-q", "-b", "linked", tmp_path / "linked", "origin/topic")
    for command in (("task", "verify", "a"), ("audit", "--history")):
        assert codes(Project(tmp_path / "linked").json(*command)) == ["clone-shallow"]
