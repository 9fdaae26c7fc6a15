"""Amending, moving back and abandoning: plans change in the open."""

import shutil

import pytest
from project import ACTIVE, ARCHIVE, codes

INFO = "task-info.yaml"


def weaken(repo):
    repo.replace(repo.file("requirements.md"), "has some text", "may have text")


def test_amending_a_requirement_voids_the_evidence(repo):
    repo.verified()
    weaken(repo)
    repo.ok("task", "amend", "fix", "--reason", "empty apps are fine")
    assert repo.state() == ("implementing", "stale")
    assert repo.evidence().split("\n")[2].startswith("**⚠️ Void**")
    repo.refused("evidence-void", "evidence.md", "task", "transition", "fix", "verified")
    repo.commit()
    repo.ok("task", "advance", "fix")
    for shown in ("empty apps are fine", "- R2: The app has some text.", "+ R2: The app may have text."):
        assert shown in repo.evidence()


def test_amending_a_design_keeps_the_evidence_and_shows_in_it(repo):
    repo.verified()
    repo.replace(repo.file("overview-design.md"), "one file", "a single file")
    repo.ok("task", "amend", "fix", "--reason", "wording")
    assert repo.state() == ("verified", "fresh")
    assert "+ Keep a single file, not two." in repo.evidence()
    repo.commit()


@pytest.mark.parametrize("committed", [True, False])
def test_earlier_text_without_the_local_folder(repo, committed):
    repo.verified()
    if committed:
        repo.commit()
    shutil.rmtree(repo.path / ".harness/local")
    weaken(repo)
    repo.ok("task", "amend", "fix", "--reason", "why not")
    assert ("- R2: The app has some text." if committed else "is not recorded here") in repo.evidence()


def test_second_sealing_by_moving_back(repo):
    repo.implementing()
    repo.refused("reason-needed", INFO, "task", "transition", "fix", "proposing")
    repo.ok("task", "transition", "fix", "proposing", "--reason", "rethink")
    weaken(repo)
    repo.commit()
    repo.write("app.txt", "fixed\n")
    repo.ok("task", "advance", "fix")
    assert "**Moved back** to `proposing`: rethink" in repo.evidence()
    assert "+ R2: The app may have text." in repo.evidence()


def test_a_larger_type_brings_its_gates(repo):
    repo.small()
    repo.ok("task", "advance", "fix")
    repo.replace(repo.file(INFO), "task_type: mechanical", "task_type: standard")
    repo.ok("task", "amend", "fix", "--reason", "bigger than it looked")
    assert repo.state() == ("overview_designing", "none")
    repo.refused("section-empty", "overview-design.md", "task", "advance", "fix")
    repo.commit()


def test_amend_with_nothing_changed_says_so(repo):
    repo.verified()
    assert codes(repo.ok("task", "amend", "fix", "--reason", "just because")) == ["nothing-amended"]
    assert repo.state() == ("verified", "fresh")
    for reason in (" ", "<why>"):
        repo.refused("reason-needed", INFO, "task", "amend", "fix", "--reason", reason)


def test_abandoned_task_never_shows_as_verified(repo):
    repo.git("switch", "-c", "topic")
    repo.verified()
    weaken(repo)
    task = repo.ok("task", "abandon", "fix", "--reason", "not wanted")["task_package"]
    assert (task["status"], task["outcome"], task["verified"]) == ("archived", "abandoned", False)
    assert repo.evidence().split("\n")[2] == "**🚫 Abandoned** · not wanted"
    repo.commit()
    repo.refused("task-abandoned", INFO, "task", "verify", "fix")
    repo.ok("task", "transition", "fix", "implementing", "--reason", "wanted after all")
    assert repo.exists(f"{ACTIVE}/fix") and "\noutcome" not in repo.read(repo.file(INFO))
    repo.refused("seal-broken", "requirements.md", "task", "advance", "fix")


def test_abandoning_an_untouched_template(repo):
    repo.ok("task", "new", "fix")
    repo.ok("task", "abandon", "fix", "--reason", "a duplicate")
    repo.commit()
    assert repo.exists(f"{ARCHIVE}/fix")


class TestAfterLanding:
    @pytest.fixture
    def landed(self, repo):
        repo.planned()
        repo.write("app.txt", "fixed with hunter2\n")
        repo.ok("task", "advance", "fix", "--to", "archived")
        repo.commit()
        return repo

    def test_typo_and_leaked_secret(self, landed):
        landed.replace(landed.file("requirements.md"), "go away", "leave")
        landed.replace(landed.file("evidence.md"), "hunter2", "***")
        landed.ok("task", "amend", "fix", "--reason", "remove a password")
        landed.commit()
        assert landed.state() == ("archived", "landed")
        assert "hunter2" not in landed.evidence() + landed.read(landed.file(INFO))
        assert landed.evidence().split("\n")[2].startswith("**✅ Passed**")
        assert "remove a password" in landed.evidence()

    def test_results_stay(self, landed):
        landed.replace(landed.file("evidence.md"), "no tests counted", "12 tests")
        landed.refused("archive-frozen", "evidence.md", "task", "amend", "fix", "--reason", "typo")

    def test_reverted(self, landed):
        assert landed.ok("task", "abandon", "fix", "--reason", "rolled back")["task_package"]["outcome"] == "reverted"
        landed.commit()

    def test_superseded_under_the_same_name(self, landed):
        old_id = landed.ok("task", "view", "fix")["task_package"]["id"]
        new_id = landed.small("fix", "test -s again.txt", "--supersedes", "fix")["task_package"]["id"]
        assert f"supersedes: [{old_id}]" in landed.read(landed.file(INFO))
        landed.write("again.txt", "x\n")
        archived = landed.ok("task", "advance", "fix", "--to", "archived")["task_package"]
        assert archived["name"] == f"fix-{new_id.lower()}"
        landed.commit()
