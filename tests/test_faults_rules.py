"""Rules of the judge that could be taken out with no other test noticing; campaigns/rules.py finds such rules."""

import shutil

import pytest
from project import ACTIVE, ARCHIVE, REQUIREMENTS, codes
from test_reviews import awaiting
from test_shortcuts import add_event

from openharness.model.evidence_file import parse_evidence

INFO, CONFIG, EVIDENCE = "task-info.yaml", ".harness/config.yaml", "evidence.md"


def staged(repo):
    repo.git("add", "-A")
    return codes(repo.json("check", "--staged"))


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [("- R", "Also ", "requirements-unnumbered"), ("- R2", "- R1", "requirement-invalid")],
)
def test_requirements(repo, old, new, code):
    repo.planned()
    repo.write(repo.file("requirements.md"), REQUIREMENTS.replace(old, new))
    repo.refused(code, "requirements.md", "task", "transition", "fix", "overview_designing")


def test_adopted_with_checks_and_no_requirement(repo):
    repo.planned()
    repo.write(repo.file(INFO), "id: TASK-1\ntitle: Old\nstatus: implementing\n")
    repo.write(repo.file("requirements.md"), "# Requirements\n\nProse only.\n")
    repo.save()
    repo.refused("requirements-unnumbered", "requirements.md", "task", "verify", "fix")


def test_adopted_and_verified_by_hand_with_no_check(repo):
    repo.write(f"{ACTIVE}/fix/{INFO}", "id: TASK-1\ntitle: Old\nstatus: verified\nhistory:\n")
    for event in ("adopted, state: verifying, type: standard", "gate, gate: verified"):
        add_event(repo, f"event: {event}", "verified")
    repo.save()
    assert codes(repo.json("check")) == ["document-missing"]


def test_files_that_cannot_be_read(repo):
    repo.small()
    repo.write(repo.file("requirements.md"), b"\xff")
    repo.write(CONFIG, "#" * 2_000_000)
    assert sorted(staged(repo)) == ["file-too-large", "not-utf8"]


def test_a_landed_archive(repo):
    repo.verified()
    repo.save()
    repo.ok("task", "transition", "fix", "archived")
    repo.save()
    add_event(repo, "event: amended, reason: why", "archived")
    assert staged(repo) == ["archive-frozen"]
    repo.git("reset", "-q", "--hard")
    (repo.path / ACTIVE).mkdir(exist_ok=True)
    shutil.move(repo.path / ARCHIVE / "fix", repo.path / ACTIVE / "fix")
    assert "archive-frozen" in staged(repo)
    repo.git("reset", "-q", "--hard")
    repo.git("restore", "--staged", "--worktree", "--source=HEAD~2", "app.txt")
    repo.git("restore", "--staged", "--worktree", "--source=HEAD~1", "docs")
    assert staged(repo) == ["task-reverted"]


def test_what_got_in_broken_may_be_repaired_or_deleted(repo):
    repo.implementing()
    sound = repo.read(repo.file(INFO))
    add_event(repo, "event: gate, gate: implemented", "verified")
    repo.save()
    repo.write(repo.file(INFO), sound)
    assert staged(repo) == []
    shutil.rmtree(repo.path / ACTIVE / "fix")
    assert staged(repo) == []


def test_verified_by_hand_without_a_review_or_a_check(repo):
    awaiting(repo)
    for gate in ("implemented", "verified"):
        add_event(repo, f"event: gate, gate: {gate}", "verified")
    repo.save()
    assert codes(repo.json("check")) == ["review-needed"]
    seal = parse_evidence(repo.evidence().encode(), "")["seal"]
    repo.replace(repo.file(EVIDENCE), repo.receipt()["checks"][0]["digest"], repo.receipt()["checks"][1]["digest"])
    repo.replace(repo.file(INFO), seal, parse_evidence(repo.evidence().encode(), "")["seal"])
    repo.save()
    assert codes(repo.json("check")) == ["evidence-void"]


def test_a_line_given_to_another_owner_loosens_the_policy(repo):
    repo.configure("lines: {web: {owner: lead}}\n")
    repo.branch()
    repo.configure("lines: {web: {owner: me}}\n")
    repo.refused("policy-loosened", CONFIG, "audit", "main..HEAD")
