"""No shortcut gets past the CLI or the hook."""

import re
import shutil

import pytest
from project import ACTIVE, ARCHIVE, DOCUMENTS, codes

from openharness.model.seals import seal

INFO = "task-info.yaml"


def add_event(repo, event, status):
    text = re.sub(r"(?m)^status: .*", f"status: {status}", repo.read(repo.file(INFO)))
    repo.write(repo.file(INFO), f'{text}  - {{at: "2030-01-01T00:00:00Z", by: Tester, {event}}}\n')


def strip_history(repo):
    repo.write(repo.file(INFO), repo.read(repo.file(INFO)).partition("history:")[0])


class TestStatusByHand:
    def test_edited_status(self, repo):
        repo.implementing()
        repo.replace(repo.file(INFO), "status: implementing", "status: verified")
        assert "put back `status: implementing`" in repo.commit_refused("status-edited", INFO)
        for command in (["check"], ["task", "transition", "fix", "archived"], ["task", "verify", "fix"]):
            repo.refused("status-edited", INFO, *command)
        assert repo.ok("task", "list")["task_packages"][0]["status"] == "implementing"

    def test_folder_moved_into_the_archive(self, repo):
        repo.implementing()
        shutil.move(repo.path / ACTIVE / "fix", repo.path / ARCHIVE)
        repo.commit_refused("package-misplaced", INFO)

    @pytest.mark.parametrize("status", ["archived", "proposing"])
    def test_package_without_history_in_the_archive(self, repo, status):
        repo.write(f"{ARCHIVE}/fix/{INFO}", f"id: TASK-001\ntitle: Done\nstatus: {status}\n")
        repo.refused("history-missing", INFO, "check")
        repo.refused("history-missing", INFO, "task", "amend", "fix", "--reason", "adopt it")
        repo.commit_refused("history-missing", INFO)

    def test_history_stripped(self, repo):
        repo.implementing()
        repo.commit()
        strip_history(repo)
        repo.refused("history-lost", INFO, "task", "verify", "fix")
        repo.commit_refused("history-lost", INFO)

    def test_adoption_typed_by_hand(self, repo):
        adopted = "{at: now, by: me, event: adopted, state: archived, type: standard}"
        repo.write(f"{ARCHIVE}/fix/{INFO}", f"id: TASK-1\ntitle: Done\nstatus: archived\nhistory:\n- {adopted}\n")
        repo.commit_refused("history-missing", INFO)

    def test_gates_typed_by_hand(self, repo):
        repo.implementing()
        add_event(repo, "event: gate, gate: implemented", "verifying")
        add_event(repo, "event: gate, gate: verified", "verified")
        repo.commit_refused("evidence-missing", "evidence.md")

    def test_failed_run_relabelled(self, repo):
        repo.implementing()
        repo.json("task", "verify", "fix")
        repo.replace(repo.file(INFO), "result: failed", "result: passed")
        add_event(repo, "event: gate, gate: implemented", "verifying")
        add_event(repo, "event: gate, gate: verified", "verified")
        repo.commit_refused("check-failed", "evidence.md")

    def test_committed_event_removed(self, repo):
        repo.implementing()
        repo.ok("task", "amend", "fix", "--reason", "awkward")
        repo.commit()
        repo.write(repo.file(INFO), re.sub(r".*awkward.*\n", "", repo.read(repo.file(INFO))))
        repo.commit_refused("history-lost", INFO)

    def test_abandoned_task_passed_off_as_done(self, repo):
        repo.implementing()
        repo.ok("task", "abandon", "fix", "--reason", "too hard")
        repo.replace(repo.file(INFO), "\noutcome: abandoned", "")
        repo.commit_refused("status-edited", INFO)


class TestEmptyDocuments:
    def test_untouched_template(self, repo):
        repo.ok("task", "new", "fix")
        before = repo.contents()
        answer = repo.json("task", "transition", "fix", "requirements_designed")
        assert codes(answer) == ["section-empty"] * 3
        assert answer["task_package"]["status"] == "proposing"
        assert repo.contents() == before

    @pytest.mark.parametrize("name", list(DOCUMENTS))
    def test_each_gate_reads_its_document(self, repo, name):
        repo.planned()
        headings = re.findall(r"(?m)^## .*", DOCUMENTS[name])
        repo.write(repo.file(name), "".join(f"{heading}\n\nTBD\n\n" for heading in headings))
        repo.refused("section-empty", name, "task", "transition", "fix", "implementing")
        assert repo.state() == ("proposing", "none")
        repo.refused("section-empty", name, "task", "advance", "fix")

    def test_gate_typed_by_hand_over_a_template(self, repo):
        repo.ok("task", "new", "fix")
        sealed = seal(repo.read(repo.file("requirements.md")))
        event = f'event: gate, gate: requirements_designed, type: standard, seals: {{requirements.md: "{sealed}"}}'
        add_event(repo, event, "overview_designing")
        repo.commit_refused("section-empty", "requirements.md")

    def test_own_template_with_guidance_in_prose(self, repo):
        repo.write(".harness/templates/requirements.md", DOCUMENTS["requirements.md"])
        repo.ok("task", "new", "fix")
        repo.refused("document-is-template", "requirements.md", "task", "advance", "fix")


SKIPPED = "import pytest\n@pytest.mark.skip\ndef test_it(): pass\n"
FAILING = "def test_it(): assert False\n"


@pytest.mark.parametrize(
    ("command", "field", "test", "cause"),
    [
        ("exit 3", "", "", "exited with code 3"),
        ("false | cat", "", "", "exited with code 1"),
        ("false\necho done", "", "", "exited with code 1"),
        ("sleep 30", "timeout: 1", "", "ran out of time"),
        ("echo other", "expect: wanted", "", "did not print"),
        ("python -m pytest || true", "", "", "ran no test"),
        ("python -m pytest -q --collect-only", "", FAILING, "ran no test"),
        ("python -m unittest || true", "", "", "ran no test"),
        ("python -m pytest -q", "", SKIPPED, "skipped every test"),
        ("python -m pytest -q || true", "", FAILING, "reported failures"),
        ("true", "junit: report.xml", "", "JUnit"),
        ("true", "cwd: ../..", "", "could not start"),
    ],
)
def test_failing_check(repo, command, field, test, cause):
    repo.with_check(command, *filter(None, [field]))
    repo.write("test_it.py", test)
    assert cause in repo.refused("check-failed", "evidence.md", "task", "advance", "fix")["message"]
    assert repo.state() == ("implementing", "failed")
    assert repo.evidence().split("\n")[2].startswith("**❌ Failed**")
    repo.refused("check-failed", "evidence.md", "task", "transition", "fix", "verified")


def test_failing_run_takes_back_verified(repo):
    repo.verified()
    repo.write("app.txt", "broken again\n")
    repo.refused("check-failed", "evidence.md", "task", "verify", "fix")
    assert repo.state() == ("implementing", "failed")
    repo.commit()


class TestEvidenceByHand:
    def test_written(self, repo):
        repo.implementing()
        repo.write(repo.file("evidence.md"), "# Evidence\n\nAll tests pass.\n")
        repo.refused("evidence-handwritten", "evidence.md", "task", "transition", "fix", "verified")
        repo.commit_refused("evidence-handwritten", "evidence.md")

    @pytest.mark.parametrize(
        ("old", "new"),
        [("❌ Failed", "✅ Passed"), ('"exit_code": 1', '"exit_code": 0'), ("</details>", "</details>\n\nAll good.")],
    )
    def test_touched_up(self, repo, old, new):
        repo.implementing()
        repo.json("task", "verify", "fix")
        repo.replace(repo.file("evidence.md"), old, new)
        repo.refused("evidence-edited", "evidence.md", "task", "advance", "fix")
        repo.commit_refused("evidence-edited", "evidence.md")

    def test_amend_does_not_seal_it(self, repo):
        repo.verified()
        repo.replace(repo.file("evidence.md"), "no tests counted", "900 tests")
        repo.ok("task", "amend", "fix", "--reason", "tidy")
        repo.commit_refused("evidence-edited", "evidence.md")

    def test_copied_from_another_task(self, repo):
        repo.verified()
        shutil.copytree(repo.path / ACTIVE / "fix", repo.path / ACTIVE / "copy")
        repo.replace(repo.file(INFO, "copy"), "id: TASK-", "id: TASK-X")
        repo.commit_refused("evidence-edited", "copy/evidence.md")

    def test_deleted(self, repo):
        repo.verified()
        (repo.path / repo.file("evidence.md")).unlink()
        repo.commit_refused("evidence-missing", "evidence.md")


LATE_EDITS = {
    "changed": ("app.txt", lambda repo: repo.write("app.txt", "fixeD\n")),
    "added": ("extra.txt", lambda repo: repo.write("extra.txt", "new\n")),
    "deleted": ("app.txt", lambda repo: (repo.path / "app.txt").unlink()),
    "undone": ("app.txt", lambda repo: repo.git("checkout", "app.txt")),
    "made executable": ("app.txt", lambda repo: (repo.path / "app.txt").chmod(0o755)),
}


class TestCodeAfterTheRun:
    @pytest.mark.parametrize("edit", list(LATE_EDITS))
    def test_late_edit(self, repo, edit):
        path, make = LATE_EDITS[edit]
        repo.verified()
        make(repo)
        assert repo.state() == ("verified", "stale")
        repo.refused("evidence-stale", path, "task", "transition", "fix", "archived")
        repo.refused("evidence-stale", path, "check")
        assert "openharness task-package verify fix" in repo.commit_refused("evidence-stale", path)

    def test_left_unstaged(self, repo):
        repo.archived()
        repo.git("add", "docs")
        text = repo.commit_refused("not-staged", "app.txt", stage=False)
        assert repo.spawn("sh", "-c", text.splitlines()[-1].removeprefix("Next: ")).code == 0
        repo.git("commit", "-m", "Whole")

    def test_new_file_left_out_of_commit_all(self, repo):
        repo.small("fix", "test -s new.txt")
        repo.commit()
        repo.write("new.txt", "new\n")
        repo.ok("task", "advance", "fix", "--to", "archived")
        text = repo.commit_refused("not-staged", f"{ARCHIVE}/fix", "-a", stage=False)
        assert repo.spawn("sh", "-c", text.splitlines()[-1].removeprefix("Next: ")).code == 0
        repo.git("commit", "-a", "-m", "Whole")
        assert repo.git("status", "--porcelain") == ""

    def test_edit_between_archiving_and_committing(self, repo):
        repo.git("switch", "-c", "topic")
        repo.verified()
        repo.commit()
        repo.ok("task", "transition", "fix", "archived")
        repo.write("app.txt", "fixed, and more\n")
        repo.commit_refused("evidence-stale", "app.txt")

    @pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
    def test_edit_hidden_from_git(self, repo, flag):
        repo.write("other.txt", "one\n")
        repo.save()
        repo.verified()
        repo.git("update-index", flag, "other.txt")
        repo.write("other.txt", "two\n")
        repo.refused("evidence-stale", "other.txt", "task", "transition", "fix", "archived")

    def test_check_that_edits_the_code(self, repo):
        repo.with_check("echo more >> app.txt")
        repo.refused("run-disturbed", "app.txt", "task", "advance", "fix")
        assert repo.state() == ("implementing", "failed")

    def test_committed_pass_is_not_landed_until_verified(self, repo):
        repo.implementing()
        repo.write("app.txt", "fixed\n")
        repo.ok("task", "verify", "fix")
        repo.commit()
        repo.write("app.txt", "broken\n")
        repo.save()
        repo.refused("evidence-stale", "app.txt", "task", "transition", "fix", "verified")

    def test_ignored_by_the_same_commit(self, repo):
        repo.write(".harness/config.yaml", "ignore: [app.txt]\n")
        repo.verified()
        repo.write("app.txt", "broken\n")
        repo.commit_refused("evidence-stale", "app.txt")


class TestWeakenedPlan:
    @pytest.mark.parametrize(
        ("name", "old", "new"),
        [
            ("requirements.md", "says `fixed`", "may say `fixed`"),
            ("requirements.md", "- R2: The app has some text.", "<!-- - R2: The app has some text. -->"),
            ("verification-design.md", "grep fixed app.txt", "grep fixed app.txt || true"),
            ("overview-design.md", "one file", "two files"),
        ],
    )
    def test_edit_after_the_gate(self, repo, name, old, new):
        repo.implementing()
        repo.replace(repo.file(name), old, new)
        assert "amend fix --reason" in repo.refused("seal-broken", name, "task", "verify", "fix")["fix"]
        repo.commit_refused("seal-broken", name)

    def test_correction_typed_by_hand(self, repo):
        repo.verified()
        repo.replace(repo.file("requirements.md"), "has some text", "is quick")
        sealed = seal(repo.read(repo.file("requirements.md")))
        add_event(repo, f'event: corrected, reason: typo, seals: {{requirements.md: "{sealed}"}}', "verified")
        repo.commit_refused("correction-misplaced", INFO)

    def test_type_lowered(self, repo):
        repo.planned()
        repo.ok("task", "transition", "fix", "overview_designing")
        repo.replace(repo.file(INFO), "task_type: standard", "task_type: mechanical")
        repo.refused("type-changed", INFO, "task", "advance", "fix")
        repo.commit_refused("type-changed", INFO)

    def test_sealed_document_deleted(self, repo):
        repo.implementing()
        (repo.path / repo.file("detailed-design.md")).unlink()
        repo.commit_refused("document-deleted", "detailed-design.md")

    def test_check_of_the_policy_dropped(self, repo):
        repo.git("switch", "-c", "topic")
        repo.verified()
        repo.git("stash", "-u")
        repo.configure("always: [test -s app.txt]\n")
        repo.git("stash", "pop")
        repo.commit_refused("always-missing", "evidence.md")


class TestCoverage:
    def test_uncovered_requirement(self, repo):
        repo.planned()
        repo.replace(repo.file("verification-design.md"), "covers: R2", "covers: R1")
        found = repo.refused("requirement-uncovered", "verification-design.md", "task", "advance", "fix")
        assert "R2" in found["message"]
        assert repo.state() == ("verification_designing", "none")

    def test_check_of_no_real_requirement(self, repo):
        repo.planned()
        repo.replace(repo.file("verification-design.md"), "covers: R2", "covers: R2, R9")
        assert "R9" in repo.refused("check-invalid", "verification-design.md", "task", "advance", "fix")["message"]

    def test_requirement_added_by_amendment(self, repo):
        repo.implementing()
        repo.replace(repo.file("requirements.md"), "some text.", "some text.\n- R3: It is quick.")
        before = repo.contents()
        repo.refused("requirement-uncovered", "verification-design.md", "task", "amend", "fix", "--reason", "more")
        assert repo.contents() == before


class TestLandedArchive:
    @pytest.fixture
    def landed(self, repo):
        repo.archived()
        repo.commit()
        return repo

    @pytest.mark.parametrize(
        ("name", "old", "new"),
        [("evidence.md", "## Notes\n", "## Notes\n\nLater.\n"), (INFO, "title: fix", "title: other")],
    )
    def test_unsealed_text_edited(self, landed, name, old, new):
        landed.replace(landed.file(name), old, new)
        landed.commit_refused("archive-edited", name)

    def test_edited_on_a_branch(self, landed):
        landed.git("switch", "-c", "topic")
        landed.replace(landed.file("requirements.md"), "some text", "no text")
        landed.refused("archive-edited", "requirements.md", "check")
        landed.refused("archive-frozen", "requirements.md", "task", "amend", "fix", "--reason", "typo")
        landed.commit_refused("archive-edited", "requirements.md")

    def test_deleted(self, landed):
        shutil.rmtree(landed.path / ARCHIVE / "fix")
        landed.refused("archive-deleted", INFO, "check")
        text = landed.commit_refused("archive-deleted", INFO)
        landed.spawn("sh", "-c", text.splitlines()[-1].removeprefix("Next: "))
        assert landed.git("status", "--porcelain") == ""

    def test_commands_refuse(self, landed):
        assert landed.state() == ("archived", "landed")
        landed.refused("archive-frozen", INFO, "task", "verify", "fix")
        landed.refused("archive-frozen", INFO, "task", "transition", "fix", "implementing", "--reason", "again")

    def test_amendment_typed_by_hand(self, landed):
        landed.replace(landed.file("verification-design.md"), "test -s", "test -e")
        sealed = seal(landed.read(landed.file("verification-design.md")))
        add_event(landed, f'event: corrected, reason: typo, seals: {{verification-design.md: "{sealed}"}}', "archived")
        landed.commit_refused("archive-frozen", "verification-design.md")

    def test_default_branch_renamed_in_the_same_commit(self, landed):
        landed.write(".harness/config.yaml", "default_branch: elsewhere\n")
        landed.write(landed.file("extra.md"), "More.\n")
        landed.commit_refused("archive-edited", "extra.md")


def test_task_past_a_gate_deleted(repo):
    repo.implementing()
    repo.commit()
    shutil.rmtree(repo.path / ACTIVE / "fix")
    assert "abandon" in repo.commit_refused("package-deleted", INFO)


class TestOneId:
    def test_copied_package(self, repo):
        task_id = repo.ok("task", "new", "fix")["task_package"]["id"]
        repo.commit()
        shutil.copytree(repo.path / ACTIVE / "fix", repo.path / ACTIVE / "second")
        repo.replace(repo.file(INFO, "second"), task_id, task_id.lower())
        assert f"{ACTIVE}/fix/" in repo.refused("id-duplicate", f"second/{INFO}", "check")["message"]
        assert "second" in repo.refused("task-ambiguous", "", "task", "view", task_id)["message"]
        repo.commit_refused("id-duplicate", f"second/{INFO}")

    def test_only_an_id_that_new_made_is_spared_the_search(self, repo, tmp_path, monkeypatch):
        task_id = repo.ok("task", "new", "fix")["task_package"]["id"]
        repo.save()
        second = repo.ok("task", "new", "second")["task_package"]["id"]
        repo.git("add", "-A")
        monkeypatch.setenv("GIT_TRACE", str(trace := tmp_path / "trace"))
        repo.ok("check", "--staged")
        assert "git diff-index" in trace.read_text() and "git grep" not in trace.read_text()
        repo.replace(repo.file(INFO, "second"), second, task_id)
        repo.git("add", "-A")
        repo.refused("id-duplicate", f"second/{INFO}", "check", "--staged")

    def test_an_old_copy_beside_its_archive(self, repo):
        repo.ok("task", "new", "fix")
        repo.save()
        repo.ok("task", "abandon", "fix", "--reason", "Not needed.")
        repo.save()
        repo.git("checkout", "HEAD~", "--", f"{ACTIVE}/fix")
        repo.refused("id-duplicate", f"{ACTIVE}/fix/{INFO}", "check", "--staged")

    def test_merge_of_two_branches_and_the_way_out(self, repo):
        for branch in ("one", "two"):
            repo.git("switch", "-c", branch, "main")
            repo.write(f"{ACTIVE}/{branch}/{INFO}", f"id: TASK-030\ntitle: {branch}\nstatus: implementing\n")
            repo.save()
        merged = repo.spawn("git", "merge", "one")
        assert merged.code != 0 and "id-duplicate" in merged.text
        repo.replace(repo.file(INFO, "one"), "TASK-030", "TASK-031")
        repo.commit()
        assert [task["id"] for task in repo.ok("task", "list")["task_packages"]] == ["TASK-031", "TASK-030"]
