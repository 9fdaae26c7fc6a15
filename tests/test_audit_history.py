"""`audit --history`."""

import shutil

from project import ARCHIVE, Project, codes

HISTORY = ("audit", "--history")


def test_honest_history(repo):
    repo.planned()
    for state in ("overview_designing", "implementing"):
        repo.ok("task", "transition", "fix", state)
        repo.commit()
    repo.write("app.txt", "fixed\n")
    repo.ok("task", "advance", "fix", "--to", "archived")
    repo.commit()
    repo.branch()
    repo.finish("second", "second.txt")
    repo.commit()
    repo.git("switch", "-q", "main")
    repo.replace(repo.file("overview-design.md"), "the word", "that word")
    repo.ok("task", "amend", "fix", "--reason", "A typo.")
    repo.commit()
    repo.git("switch", "-q", "topic")
    repo.git("merge", "main")
    assert repo.ok(*HISTORY)["findings"] == []
    repo.git("switch", "-q", "main")
    repo.git("merge", "--no-ff", "topic")
    answer = repo.ok(*HISTORY)
    assert (answer["commits"], answer["findings"]) == (7, [])


def test_a_shortcut_is_found_after_it_was_covered_up(repo):
    repo.implementing()
    repo.commit()
    repo.replace(repo.file("task-info.yaml"), "status: implementing", "status: verified")
    repo.save()
    bad = repo.git("rev-parse", "HEAD")
    repo.replace(repo.file("task-info.yaml"), "status: verified", "status: implementing")
    repo.save()
    found = repo.refused("status-edited", "task-info.yaml", *HISTORY)
    assert found["message"].startswith(bad[:10])
    assert repo.ok(*found["fix"].split(": openharness ")[1].split())["commits"] == 1


def test_archive_edited_or_deleted_in_a_nested_root(plain):
    nested = plain.at("apps/web")
    nested.ok("init")
    nested.finish("fix", "page.txt")
    plain.commit()
    nested.replace(nested.file("evidence.md"), "## Notes\n", "## Notes\n\nAdded later.\n")
    plain.save()
    shutil.rmtree(nested.path / ARCHIVE)
    plain.save()
    assert codes(plain.json(*HISTORY)) == ["archive-edited", "archive-deleted"]


def test_shortcut_that_came_in_with_a_merge(repo):
    repo.branch()
    repo.small()
    repo.replace(repo.file("task-info.yaml"), "status: proposing", "status: verified")
    repo.save()
    repo.git("switch", "-q", "main")
    repo.git("merge", "--no-ff", "--no-verify", "topic")
    repo.refused("status-edited", "task-info.yaml", *HISTORY)


def test_review_round_that_was_fast_forwarded(repo):
    repo.branch()
    repo.archived()
    repo.commit()
    repo.write("app.txt", "fixed better\n")
    repo.ok("task", "verify", "fix")
    repo.commit()
    assert repo.ok(*HISTORY)["findings"] == []
    repo.git("switch", "-q", "main")
    repo.git("merge", "--ff-only", "topic")
    assert codes(repo.ok(*HISTORY)) == ["archive-reworked"]


def test_only_this_command_needs_a_format_that_pygit2_reads(tmp_path):
    repo = Project.create(tmp_path / "repo", "--object-format=sha256")
    repo.ok("init")
    repo.save()
    repo.branch()
    repo.archived()
    repo.commit()
    repo.ok("audit", "--replay")
    answer = repo.json(*HISTORY)
    assert answer["commits"] == 3 if answer["ok"] else "sha256" in answer["findings"][0]["message"]
