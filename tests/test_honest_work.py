"""The gates never stand in the way of honest work."""

import os
import re
import shutil
import subprocess
import time

import pytest
from project import ACTIVE, ARCHIVE, CHECKOUT, PROGRAM, Project, codes

INFO = "task-info.yaml"


def test_small_fix_is_two_commands(repo):
    assert repo.small()["next"] == "openharness task-package advance fix --to archived"
    repo.write("app.txt", "fixed\n")
    assert repo.ok("task", "advance", "fix", "--to", "archived")["task_package"]["evidence"] == "fresh"
    assert "1 staged task package checked" in repo.commit()
    assert repo.state() == ("archived", "landed")
    assert repo.ok("check")["findings"] == []


@pytest.mark.parametrize("branch", ["main", "topic"])
def test_one_commit_a_gate(repo, branch):
    repo.git("switch", "-C", branch)
    repo.planned()
    repo.commit()
    for gate in ("requirements_designed", "overview_designed", "detailed_designed", "verification_designed"):
        assert repo.ok("task", "transition", "fix", gate)["gates_passed"] == [gate]
        repo.commit()
    repo.write("app.txt", "fixed\n")
    repo.commit()
    for command in ("transition fix implemented", "verify fix", "transition fix verified", "transition fix archived"):
        repo.ok("task", *command.split())
        repo.commit()
    assert repo.state() == ("archived", "landed" if branch == "main" else "fresh")
    assert list(repo.receipt()["footprint"]) == ["app.txt"]


@pytest.mark.parametrize("how", [["-a"], [f"{ACTIVE}/fix"]], ids=["all", "path"])
def test_commit_without_staging(repo, how):
    repo.planned()
    repo.commit()
    repo.ok("task", "transition", "fix", "implementing")
    repo.git("commit", "-m", "Valid", *how)
    repo.replace(repo.file(INFO), "status: implementing", "status: verified")
    assert "index.lock" not in repo.commit_refused("status-edited", INFO, *how, stage=False)


def test_hook_judges_the_index_not_the_disk(repo):
    repo.archived()
    repo.git("add", "-A")
    repo.write("app.txt", "the next piece of work\n")
    repo.write(repo.file("requirements.md"), "")
    repo.git("commit", "-m", "What ran")


def test_commit_that_touches_no_package_is_never_refused(repo):
    repo.git("switch", "-c", "topic")
    repo.verified()
    repo.commit()
    repo.write("app.txt", "later\n")
    assert repo.commit() == ""
    assert [(item["code"], item["severity"]) for item in repo.ok("check")["findings"]] == [
        ("evidence-stale", "warning")
    ]


def test_first_commit_of_a_repository(tmp_path):
    repo = Project.create(tmp_path / "new", commit=False)
    repo.ok("init")
    repo.archived()
    repo.commit()
    assert repo.state() == ("archived", "landed")


def test_linked_worktree(repo, tmp_path):
    repo.git("worktree", "add", "-q", str(tmp_path / "linked"))
    linked = Project(tmp_path / "linked")
    linked.ok("init")
    linked.archived()
    linked.commit()
    assert not repo.exists(f"{ARCHIVE}/fix")
    linked.ok("task", "new", "other")
    linked.replace(linked.file(INFO, "other"), "status: proposing", "status: verified")
    linked.commit_refused("status-edited", INFO)


class TestMerges:
    @pytest.fixture
    def forked(self, repo):
        repo.git("switch", "-c", "topic")
        repo.archived()
        repo.commit()
        repo.git("switch", "main")
        repo.finish("other", "other.txt")
        repo.commit()
        return repo

    def test_clean_merge_either_way(self, forked):
        forked.git("switch", "topic")
        forked.git("merge", "main")
        assert forked.state() == ("archived", "fresh")
        forked.git("switch", "main")
        forked.git("merge", "--no-ff", "topic")
        assert [task["evidence"] for task in forked.ok("task", "list", "--all")["task_packages"]] == ["landed"] * 2

    def test_squash(self, forked):
        forked.git("merge", "--squash", "topic")
        forked.git("commit", "-m", "Squashed")
        assert forked.state() == ("archived", "landed")

    def test_rebase_keeps_evidence_fresh(self, forked):
        forked.git("rebase", "main", "topic")
        assert forked.state() == ("archived", "fresh")

    @pytest.mark.parametrize("verify_first", [False, True])
    def test_conflict_in_code(self, forked, verify_first):
        forked.write("app.txt", "main's own\n")
        forked.commit()
        forked.git("switch", "topic")
        assert forked.spawn("git", "merge", "main").code == 1
        forked.write("app.txt", "fixed, with main's own\n")
        if not verify_first:
            forked.commit()
            assert forked.state() == ("archived", "stale")
        forked.ok("task", "verify", "fix")
        forked.commit()
        assert forked.state() == ("archived", "fresh")
        assert list(forked.receipt()["footprint"]) == ["app.txt"]

    def test_conflict_in_one_package(self, repo):
        repo.implementing()
        repo.commit()
        for branch in ("one", "two"):
            repo.git("switch", "-c", branch, "main")
            repo.write("app.txt", "fixed\n")
            repo.write(f"{branch}.txt", "x\n")
            repo.ok("task", "advance", "fix")
            repo.replace(repo.file("evidence.md"), "## Notes\n", f"## Notes\n\nA risk seen on {branch}.\n")
            repo.commit()
        assert repo.spawn("git", "merge", "one").code == 1
        repo.refused("conflict-markers", INFO, "task", "verify", "fix")
        repo.write(repo.file(INFO), re.sub(r"(?m)^[<=>]{7}.*\n", "", repo.read(repo.file(INFO))))
        repo.ok("task", "verify", "fix")
        assert all(f"A risk seen on {branch}." in repo.evidence() for branch in ("one", "two"))
        assert "<<<<" not in repo.evidence()
        repo.commit()
        assert repo.state() == ("verified", "fresh")

    def test_merged_histories_lead_to_another_state(self, repo):
        repo.implementing()
        repo.commit()
        repo.git("switch", "-c", "topic")
        repo.write("app.txt", "fixed\n")
        repo.ok("task", "advance", "fix")
        repo.commit()
        repo.git("switch", "main")
        repo.json("task", "verify", "fix")
        repo.commit()
        repo.git("switch", "topic")
        assert repo.spawn("git", "merge", "main").code == 1
        repo.write(repo.file(INFO), re.sub(r"(?m)^[<=>]{7}.*\n", "", repo.read(repo.file(INFO))))
        repo.ok("task", "verify", "fix")
        repo.ok("task", "advance", "fix")
        repo.commit()

    def test_packages_from_two_branches(self, repo):
        for branch in ("one", "two"):
            repo.git("switch", "-c", branch, "main")
            repo.ok("task", "new", branch)
            repo.commit()
        repo.git("merge", "one")
        for task in repo.ok("task", "list")["task_packages"]:
            assert repo.ok("task", "view", task["id"])["task_package"]["name"] == task["name"]
        assert repo.ok("check")["checked"] == 2


@pytest.mark.parametrize("wrap", ["30", "no"])
def test_formatter_over_sealed_documents(repo, wrap):
    repo.planned()
    repo.replace(
        repo.file("overview-design.md"), "Change the word.", "* _Change_ __it__\n* [ ] a|b\n\n|a|b|\n|-|-|\n|1|2|"
    )
    repo.write("app.txt", "fixed\n")
    repo.ok("task", "advance", "fix", "--to", "archived")
    repo.commit()
    assert repo.spawn("mdformat", "--wrap", wrap, "docs").code == 0
    assert "evidence.md" in repo.git("status", "--porcelain")
    repo.commit()
    assert repo.ok("check")["findings"] == []


def test_two_roots_in_a_monorepo(plain):
    web, api = plain.at("apps/web"), plain.at("apps/api")
    for root in (web, api):
        assert root.ok("init")["root"] == str(root.path)
    plain.commit()
    web.finish("fix", "page.txt")
    api.at("src").ok("task", "new", "fix")
    plain.commit()
    assert api.exists(f"{ACTIVE}/fix") and web.exists(f"{ARCHIVE}/fix") and not plain.exists("docs")
    assert plain.ok("check")["checked"] == 2
    assert plain.ok("task", "view", f"apps/api/{ACTIVE}/fix")["task_package"]["status"] == "proposing"
    api.replace(api.file(INFO), "status: proposing", "status: verified")
    assert f"advance apps/api/{ACTIVE}/fix" in plain.commit_refused("status-edited", f"apps/api/{ACTIVE}/fix")


@pytest.mark.parametrize("option", ["--object-format=sha256", "--ref-format=reftable"])
def test_repository_formats(tmp_path, monkeypatch, option):
    if "reftable" in option:
        monkeypatch.setenv("PATH", str(CHECKOUT / ".venv/new-git/bin"), prepend=os.pathsep)
        if subprocess.run(["git", "init", option, tmp_path / "probe"], capture_output=True).returncode:
            pytest.skip("this git has no reftable")
    repo = Project.create(tmp_path / "repo", option)
    repo.ok("init")
    repo.git("switch", "-c", "topic")
    repo.archived()
    repo.write("late.txt", "late\n")
    repo.commit_refused("evidence-stale", "late.txt")
    repo.ok("task", "advance", "fix", "--to", "archived")
    repo.commit()
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "topic")
    assert repo.state() == ("archived", "landed")
    assert codes(repo.ok("audit", f"{'0' * 64}..HEAD")) == ["first-push"]
    repo.replace(repo.file("requirements.md"), "has some text", "is empty")
    repo.save()
    repo.refused("seal-broken", "requirements.md", "audit", "--history")


def test_nothing_is_written_to_dot_git(repo):
    """So a sandbox may make it read-only. Permissions would not show this to root, so the test compares."""

    def listing():
        return {path: path.stat().st_mtime_ns for path in [repo.path / ".git", *(repo.path / ".git").rglob("*")]}

    before = listing()
    repo.write("new.txt", "new\n")
    repo.archived()
    repo.ok("check")
    repo.ok("task", "list", "--all")
    assert listing() == before


@pytest.mark.parametrize(
    "setting", [("core.autocrlf", "true"), ("core.splitIndex", "true"), ("filter.up.clean", "tr a-z A-Z")]
)
def test_content_is_bound_as_git_stores_it(repo, setting):
    repo.git("config", *setting)
    repo.write(".gitattributes", "new.txt filter=up\n")
    repo.write("new.txt", "new\r\n")
    repo.archived()
    repo.commit()


def test_file_and_folder_swap_places_and_odd_names(repo):
    repo.small("fix", "test -d app.txt")
    (repo.path / "app.txt").unlink()
    for name in ("app.txt/inner", 'say "hi" `now`.txt', "数据 | 表.txt", "-rf"):
        repo.write(name, "x\n")
    (repo.path / "link").symlink_to("nowhere")
    repo.ok("task", "advance", "fix", "--to", "archived")
    repo.commit()
    assert len(repo.receipt()["footprint"]) == 6


def test_two_tasks_in_one_commit(repo):
    repo.finish("one", "one.txt")
    repo.finish("two", "two.txt")
    repo.commit()
    assert "`two.txt` (added)" in repo.evidence("two") and "`one.txt` (added)" not in repo.evidence("two")


def test_file_put_back_as_it_was_at_the_base(repo):
    repo.git("switch", "-c", "topic")
    repo.write("experiment.txt", "x\n")
    repo.commit()
    (repo.path / "experiment.txt").unlink()
    repo.archived()
    repo.commit()
    assert repo.state() == ("archived", "fresh")
    assert "`experiment.txt`" not in repo.evidence()


def test_review_rounds_on_an_archive_that_has_not_landed(repo):
    repo.git("switch", "-c", "topic")
    repo.archived()
    repo.commit()
    repo.write("app.txt", "broken in review\n")
    repo.refused("check-failed", "evidence.md", "task", "verify", "fix")
    assert repo.exists(f"{ACTIVE}/fix")
    repo.commit()
    repo.write("app.txt", "fixed after review\n")
    repo.ok("task", "advance", "fix", "--to", "archived")
    repo.commit()
    assert repo.state() == ("archived", "fresh")


def test_landed_run_is_archived_after_the_code_has_moved_on(repo):
    repo.verified()
    repo.commit()
    repo.write("app.txt", "something else\n")
    assert repo.state() == ("verified", "landed")
    repo.ok("task", "transition", "fix", "archived")
    assert repo.state() == ("archived", "landed")
    repo.commit()


def test_revert_takes_the_record_with_a_warning(repo):
    repo.archived()
    repo.commit()
    repo.git("revert", "--no-commit", "HEAD")
    assert "warning[task-reverted]" in repo.git("commit", "-m", "Revert")


def test_revert_after_a_later_edit_of_the_same_file(repo):
    repo.write("app.txt", "".join(f"{number}\n" for number in range(20)))
    repo.save()
    repo.small()
    repo.replace("app.txt", "19\n", "19\nfixed\n")
    repo.ok("task", "advance", "fix", "--to", "archived")
    repo.commit()
    repo.replace("app.txt", "\n2\n", "\ntwo\n")
    shutil.rmtree(repo.path / ARCHIVE / "fix")
    repo.commit_refused("archive-deleted", INFO)
    repo.git("checkout", "HEAD", "docs")
    repo.commit()
    repo.git("revert", "--no-commit", "HEAD~1")
    assert "warning[task-reverted]" in repo.git("commit", "-m", "Revert")


def test_folder_renamed_and_unstarted_task_deleted(repo):
    repo.implementing()
    repo.ok("task", "new", "idea")
    repo.commit()
    repo.git("mv", f"{ACTIVE}/fix", f"{ACTIVE}/better-name")
    shutil.rmtree(repo.path / ACTIVE / "idea")
    repo.commit()
    assert repo.state("better-name") == ("implementing", "none")


def test_damage_that_got_past_the_hook_can_be_repaired(repo):
    repo.archived()
    repo.commit()
    for name, old, new in ((INFO, "title: fix", "title: [fix"), ("requirements.md", "some text", "no text")):
        repo.replace(repo.file(name), old, new)
        repo.save()
        repo.replace(repo.file(name), new, old)
        repo.commit()


def test_packages_under_an_ignored_folder_are_only_data(repo):
    repo.configure("ignore: [vendor/]\n")
    repo.write(f"vendor/lib/{ARCHIVE}/old/{INFO}", "id: TASK-1\ntitle: Theirs\nstatus: archived\n")
    repo.commit()


class TestFootprint:
    def test_old_untracked_file_does_not_count(self, repo):
        repo.write("scratch.txt", "old\n")
        os.utime(repo.path / "scratch.txt", (time.time() - 3600,) * 2)
        repo.archived()
        assert list(repo.receipt()["footprint"]) == ["app.txt"]
        repo.ok("check")
        repo.git("add", "app.txt", "docs")
        repo.git("commit", "-m", "Without it")

    def test_untracked_file_made_for_the_task_counts_after_main_moves_on(self, repo, monkeypatch):
        repo.git("switch", "-c", "topic")
        repo.small("fix", "test -s new.txt")
        repo.write("new.txt", "new\n")
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) + 3600} +0000")
        repo.git("commit", "--allow-empty", "-m", "Later")
        repo.git("branch", "-f", "main")
        repo.ok("task", "advance", "fix")
        assert list(repo.receipt()["footprint"]) == ["new.txt"]

    def test_what_a_check_leaves_behind_does_not_count(self, repo):
        repo.without_proof()
        repo.with_check("echo $RANDOM$RANDOM > litter.log")
        for _ in range(2):
            repo.ok("task", "verify", "fix")
            shutil.rmtree(repo.path / ".harness/local")
            assert repo.state() == ("implementing", "fresh")
        repo.ok("task", "transition", "fix", "archived")
        repo.git("add", "app.txt", "docs")
        repo.git("commit", "-m", "Without it")
        repo.write("litter.log", "Left again, so that it is no older than that commit.\n")
        repo.finish("next", "next.txt")
        repo.commit()

    def test_ignored_path(self, repo):
        repo.configure("ignore: [CHANGELOG.md]\n")
        repo.archived()
        repo.write("CHANGELOG.md", "Fixed.\n")
        assert repo.state() == ("archived", "fresh")
        repo.commit()

    def test_advance_rests_until_there_is_work_and_offers_since(self, repo):
        repo.write("app.txt", "fixed\n")
        repo.save()
        repo.small()
        answer = repo.ok("task", "advance", "fix")
        assert codes(answer) == ["nothing-changed"] and "--since" in answer["findings"][0]["fix"]
        assert repo.state() == ("implementing", "none")
        repo.refused("revision-unknown", "", "task", "advance", "fix", "--since=--help")
        repo.ok("task", "advance", "fix", "--since", "HEAD~1")
        assert repo.state() == ("verified", "fresh")
        repo.ok("task", "verify", "fix")
        assert list(repo.receipt()["footprint"]) == ["app.txt"]
        repo.commit()

    def test_default_branch_with_an_unusual_name(self, tmp_path):
        repo = Project.create(tmp_path / "repo", "-b", "develop")
        repo.ok("init")
        repo.save()
        repo.git("switch", "-c", "topic")
        repo.archived()
        repo.commit()
        assert repo.state() == ("archived", "fresh")

    def test_starting_commit_rewritten_and_pruned(self, repo):
        repo.write("note.txt", "x\n")
        repo.save()
        repo.implementing()
        repo.git("commit", "--amend", "-m", "Reworded")
        repo.commit()
        repo.git("reflog", "expire", "--expire=now", "--all")
        repo.git("gc", "-q", "--prune=now")
        repo.write("app.txt", "fixed\n")
        repo.ok("task", "advance", "fix")
        assert list(repo.receipt()["footprint"]) == ["app.txt"]


def test_as_a_process_from_a_subfolder(repo):
    repo.small()
    repo.write("app.txt", "fixed\n")
    ran = repo.at("src/deep").spawn(*PROGRAM, "task", "advance", "fix")
    assert ran.code == 0 and ran.text.splitlines()[-1] == "Next: openharness task-package advance fix --to archived"


def test_a_nested_repository_with_no_commit_is_passed_over(repo):
    repo.small("fix", "git init -q made && grep fixed app.txt")
    repo.git("init", "-q", "scratch")
    repo.write("app.txt", "fixed\n")
    repo.ok("task", "advance", "fix")
    assert list(repo.receipt()["footprint"]) == ["app.txt"] and repo.state() == ("verified", "fresh")


def test_the_owner_is_the_author_of_commits(repo, monkeypatch):
    monkeypatch.delenv("GIT_AUTHOR_NAME", raising=False)
    repo.git("config", "author.name", "Pen Name")
    repo.git("config", "user.name", "Other")
    assert repo.ok("task", "new", "fix")["task_package"]["owner"] == "Pen Name"
