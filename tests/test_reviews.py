"""Reviews of qualitative checks, and approvals of gates."""

import os
import subprocess
import sys

import pytest
from project import PROGRAM, codes

PLAN = "verification-design.md"
CRITERION = "\n### C3: it reads well\n\n- covers: R2\n- method: qualitative\n\nA stranger understands it.\n"


@pytest.fixture
def key(tmp_path):
    def made(name="reviewer"):
        if not (path := tmp_path / name).exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", name, "-f", path], check=True)
        return path

    return made


def signers(key):
    return f"signers:\n  - {key().with_suffix('.pub').read_text()}"


def awaiting(repo):
    repo.branch()
    repo.planned()
    repo.write(repo.file(PLAN), repo.read(repo.file(PLAN)) + CRITERION)
    repo.write("app.txt", "fixed\n")
    repo.refused("review-needed", PLAN, "task", "advance", "fix")


def opinion(role, target="C3", verdict="pass"):
    return "task", "review", "fix", target, "--as", role, "--verdict", verdict, "--note", "Read it <b>twice</b>."


def reviewed(repo, key):
    awaiting(repo)
    repo.ok(*opinion("agent"))
    repo.ok(*opinion("human"), "--key", key())
    repo.ok("task", "advance", "fix", "--to", "archived")
    repo.commit()


def verdict(repo):
    return repo.evidence().splitlines()[2]


def test_it_takes_an_agent_and_a_human(repo, key):
    awaiting(repo)
    assert "--as human" in repo.ok(*opinion("agent"))["next"]
    repo.refused("human-review-needed", PLAN, "task", "advance", "fix")
    assert "Awaiting review" in verdict(repo)
    answer = repo.ok(*opinion("human"), "--key", key())
    assert [each["assurance"] for each in answer["reviews"]] == ["attested", "attested"]
    assert "Passed" in verdict(repo) and "human review attested" in verdict(repo) and "<b>" not in repo.evidence()
    repo.ok("task", "advance", "fix", "--to", "archived")
    repo.commit()
    repo.ok("audit", "--replay")


def test_packet_is_self_contained(repo):
    repo.write("new.txt", "An untracked line.\n")
    awaiting(repo)
    text = repo.run("task", "view", "fix").text
    for part in (
        "A stranger understands it.",
        "R2: The app has some text.",
        "-broken",
        "+fixed",
        "+An untracked line.",
    ):
        assert part in text
    assert repo.ok("task", "view", "fix")["task_package"]["review_packet"]["checks"][0]["id"] == "C3"


@pytest.mark.parametrize("edit", ["code", "criteria"])
def test_a_review_is_void_once_its_subject_changes(repo, key, edit):
    reviewed(repo, key)
    if edit == "code":
        repo.write("app.txt", "fixed differently\n")
        repo.save()
        repo.refused("evidence-stale", "app.txt", "audit", "--replay")
    else:
        repo.replace(repo.file(PLAN), "A stranger", "An expert")
        repo.ok("task", "amend", "fix", "--reason", "Strangers never read it.")
    repo.refused("review-needed", PLAN, "task", "verify", "fix")
    assert repo.state()[0] != "archived"


def test_a_review_outlives_a_second_run_a_formatter_and_a_rebase(repo, key):
    reviewed(repo, key)
    repo.replace(repo.file(PLAN), "A stranger understands", "A stranger\nunderstands")
    repo.ok("task", "verify", "fix")
    repo.commit()
    repo.on_main("other.txt")
    repo.git("rebase", "main")
    repo.ok("task", "verify", "fix")


def test_stored_subjects_keep_their_meaning(repo):
    awaiting(repo)
    repo.ok(*opinion("agent"))
    assert "2e93dc060a8f627d5f9269115d9b0ddc" in repo.read(repo.file("task-info.yaml"))


def test_a_failing_review_sends_the_task_back(repo, key):
    reviewed(repo, key)
    repo.ok(*opinion("agent", verdict="fail"))
    assert repo.state() == ("implementing", "failed") and "Failed" in verdict(repo)
    repo.refused("review-failed", PLAN, "task", "advance", "fix")
    repo.ok(*opinion("agent"))
    repo.ok("task", "advance", "fix")
    assert "Failed, then passed with nothing changed" in repo.evidence()


def test_reviewers_sets_the_least_and_the_target_sets_reviewers(repo):
    repo.configure("reviewers: Agent\n")
    awaiting(repo)
    repo.ok(*opinion("agent"))
    repo.ok("task", "advance", "fix", "--to", "archived")
    repo.commit()
    repo.ok("audit")
    repo.on_main(".harness/config.yaml", "reviewers: agent, human\n")
    repo.refused("human-review-needed", PLAN, "audit")


def test_a_human_review_needs_a_person(repo):
    awaiting(repo)
    ran = repo.spawn(*PROGRAM, *opinion("human"), stdin=None, input=b"y\n")
    assert ran.code == 1 and "review-unconfirmed" in ran.text


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("typed", "code"), [(b"y\n", 0), (b"\n", 1)])
def test_confirmation_at_a_terminal(repo, typed, code):
    awaiting(repo)
    ours, theirs = os.openpty()
    os.write(ours, typed)
    done = subprocess.run([*PROGRAM, *opinion("human")], cwd=repo.path, stdin=theirs, stdout=theirs, stderr=theirs)
    assert done.returncode == code and b"A stranger understands it." in os.read(ours, 10_000)
    assert ("human review attested" in verdict(repo)) == (code == 0)


def test_with_signers_only_their_signature_counts(repo, key):
    repo.configure(signers(key))
    awaiting(repo)
    repo.ok(*opinion("agent"))
    repo.refused("signature-needed", "task-info.yaml", *opinion("human"))
    repo.refused("signer-unknown", "stranger", *opinion("human"), "--key", key("stranger"))
    repo.git("config", "user.signingkey", str(key()))
    repo.ok(*opinion("human"), "--sign")
    assert "agent review attested · human review signed" in verdict(repo)
    repo.ok("task", "advance", "fix")
    repo.commit()
    review = repo.ok("audit")["packages"][0]["reviews"][1]
    assert (review["signed"], review["by"]) == (True, "reviewer")
    repo.write(info := repo.file("task-info.yaml"), repo.read(info).replace("twice", "thrice"))
    repo.save()
    repo.refused("human-review-needed", PLAN, "audit")


def test_a_branch_cannot_name_its_own_signer(repo, key):
    reviewed(repo, lambda: key("stranger"))
    repo.on_main(".harness/config.yaml", signers(key))
    repo.refused("human-review-needed", PLAN, "audit")


def test_wrong_targets(repo):
    awaiting(repo)
    repo.refused("target-unknown", "task-info.yaml", *opinion("agent", "C1"))
    repo.refused("approval-needed", "task-info.yaml", *opinion("agent", "verified"))
    repo.refused("note-needed", "task-info.yaml", *opinion("agent")[:-1], "TBD")


def test_approval_of_a_document_is_bound_to_its_text(repo, key):
    repo.configure("approvals: [requirements_designed]\n")
    repo.planned()
    approve = (*opinion("human", "requirements_designed"), "--key", key())
    repo.refused("approval-needed", "requirements.md", "task", "advance", "fix")
    repo.ok(*approve)
    repo.ok("task", "transition", "fix", "implementing")
    repo.commit()
    repo.replace(repo.file("requirements.md"), "some text", "any text")
    amend = ("task", "amend", "fix", "--reason", "Any will do.")
    repo.refused("approval-needed", "requirements.md", *amend)
    repo.ok(*approve)
    repo.ok(*amend)
    repo.commit()


def test_approval_of_the_code(repo, key):
    repo.configure("approvals: verified\n")
    repo.branch()
    repo.planned()
    for text in ("fixed\n", "fixed again\n"):
        repo.write("app.txt", text)
        repo.refused("approval-needed", "task-info.yaml", "task", "advance", "fix", "--to", "archived")
        repo.ok(*opinion("human", "verified"), "--key", key())
        repo.ok("task", "advance", "fix", "--to", "archived")
        repo.commit()
    repo.ok("audit")


def test_the_hook_and_the_audit_ask_for_approvals_too(repo):
    repo.branch()
    repo.implementing()
    repo.git("add", "-A")
    repo.git("stash", "-q")
    repo.on_main(".harness/config.yaml", "approvals: overview_designed\n")
    repo.git("merge", "-q", "main")
    repo.git("stash", "pop", "-q")
    repo.commit_refused("approval-needed", "overview-design.md")
    repo.save()
    repo.refused("approval-needed", "overview-design.md", "audit")


def test_stepwise_asks_at_the_designs_and_cannot_be_taken_back(repo, key):
    repo.planned()
    info, mode = repo.file("task-info.yaml"), "collaboration:\n  design_review_mode: stepwise\n"
    repo.replace(info, "collaboration:\n", mode)
    repo.refused("approval-needed", "overview-design.md", "task", "advance", "fix")
    repo.replace(info, mode, "collaboration:\n")
    repo.ok(*opinion("human", "overview_designed"), "--key", key())
    repo.refused("approval-needed", "detailed-design.md", "task", "advance", "fix")
    repo.ok(*opinion("human", "detailed_designed"), "--key", key())
    assert codes(repo.ok("task", "advance", "fix", "--to", "implementing")) == []
