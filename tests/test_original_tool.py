"""Repositories written by the original OpenHarness."""

import pytest
from project import ACTIVE, ARCHIVE, VERIFICATION, Project

INFO = "task-info.yaml"
REQUIREMENTS = (
    "# 需求\n\n## 目标\n能用。\n\n## 问题陈述\n应用坏了。\n\n## 交付物\n1. 显示已修复。\n   - 包括首页。\n2. 不为空。\n"
)


def old_package(repo, name, number, status, task_type="standard development", **documents):
    shelf = ARCHIVE if status == "archived" else ACTIVE
    info = (
        f"id: TASK-{number:03}\ntitle: 旧任务 {name}\nstatus: {status}\nsummary: a summary that was\n  folded\n"
        "owner: <GIT OWNER>\ncreated_at: YYYY-MM-DD\nupdated_at: '2026-05-19'\n"
        f"collaboration:\n  task_type: {task_type}\n  design_review_mode: auto\n"
        "verification:\n  method: unit_test\n  rwp:\n    enabled: false\nscope:\n  areas:\n  - app.txt\n"
    )
    repo.write(f"{shelf}/{name}/{INFO}", info)
    for file, text in {"requirements": REQUIREMENTS, **documents}.items():
        repo.write(f"{shelf}/{name}/{file.replace('_', '-')}.md", text)


@pytest.fixture
def old(plain):
    old_package(
        plain, "done", 1, "archived", "protocol/architecture", evidence="# 证据\n\n全部通过，密码是 hunter2。\n"
    )
    checks = "# 验证策略\n\n## 必需命令\n\n```bash\ncat app.txt\n```\n"
    old_package(plain, "fix", 2, "implementing", verification_design=checks, evidence="## 验证结果\n\n手写的记录。\n")
    old_package(plain, "plan", 3, "planning", "<mechanical|standard|structural>", plan="# 计划\n")
    plain.write(f"{ACTIVE}/older/STATUS.yaml", "id: OH-001\n")
    plain.write(".harness/.gitignore", "*")
    plain.save()
    return plain


def test_read_without_a_byte_changing(old, tmp_path):
    before = sorted(old.path.rglob("*")), old.contents()
    listed = Project(tmp_path).ok("--repo", old.path, "task-package", "list", "--all")
    assert {"repo", "task_packages_root", "archived_task_packages_root"} <= listed.keys()
    assert [(task["name"], task["status"], task["type"], task["verified"]) for task in listed["task_packages"]] == [
        ("fix", "implementing", "standard", False),
        ("plan", "verification_designing", "standard", False),
        ("done", "archived", "structural", False),
    ]
    keys = {"summary", "owner", "root", "current_stage", "current_stage_description", "next_stage", "next_step"}
    assert all(keys <= task.keys() for task in listed["task_packages"])
    assert [item["text"] for item in old.ok("task", "view", "TASK-002")["task_package"]["requirements"]] == [
        "显示已修复。 包括首页。",
        "不为空。",
    ]
    assert old.ok("check")["findings"] == []
    assert (sorted(old.path.rglob("*")), old.contents()) == before


def test_copy_without_git_can_be_read(old):
    (old.path / ".git").rename(old.path.parent / "elsewhere")
    assert len(old.ok("task", "list")["task_packages"]) == 2
    assert old.ok("check")["findings"][0]["code"] == "history-not-judged"
    old.refused("no-repository", "", "task", "advance", "fix")


def test_config_is_not_hidden(old):
    old.write(".harness/rwp/secret.env", "x\n")
    assert old.ok("init")["findings"] == []
    assert old.git("status", "--porcelain", "-uall") == "?? .harness/config.yaml"
    assert old.ok("init")["written"] == []


@pytest.mark.parametrize("adopt_first", [False, True])
def test_active_package_is_adopted_and_archived(old, adopt_first):
    old.ok("init")
    before = old.read(old.file(INFO))
    old.refused("section-missing", "verification-design.md", "task", "advance", "fix")
    assert old.read(old.file(INFO)) == before
    if adopt_first:
        old.ok("task", "transition", "fix", "implementing")
        old.commit()
    old.write(old.file("verification-design.md"), VERIFICATION)
    if adopt_first:
        old.ok("task", "amend", "fix", "--reason", "add checks")
    old.write("app.txt", "fixed\n")
    assert old.ok("task", "advance", "fix", "--to", "archived")["task_package"]["verified"]
    old.commit()
    assert "手写的记录。" in old.evidence().partition("## Notes")[2] and "**Adopted**" in old.evidence()
    assert "summary: a summary that was\n  folded\nowner: <GIT OWNER>\n" in old.read(old.file(INFO))


def test_plan_generation_goes_on_with_checks(old):
    old.refused("document-missing", "verification-design.md", "task", "transition", "plan", "planned")
    old.write(old.file("verification-design.md", "plan"), VERIFICATION)
    old.write("app.txt", "fixed\n")
    old.ok("task", "advance", "plan", "--to", "archived")
    old.ok("check")


def test_old_verified_counts_only_after_a_run(plain):
    old_package(plain, "fix", 1, "verified", verification_design=VERIFICATION, evidence="Passed.\n")
    plain.save()
    plain.refused("evidence-missing", "evidence.md", "task", "transition", "fix", "archived")


def test_old_status_cannot_be_edited_first(old):
    old.ok("init")
    old.replace(old.file(INFO, "plan"), "status: planning", "status: verifying")
    old.refused("status-edited", INFO, "task", "advance", "plan")
    old.commit_refused("status-edited", INFO)


def test_old_archive_is_frozen_but_can_be_corrected(old):
    old.ok("init")
    old.replace(old.file("evidence.md", "done"), "hunter2", "***")
    old.commit_refused("archive-edited", "evidence.md")
    assert not old.ok("task", "amend", "done", "--reason", "remove a password")["task_package"]["verified"]
    old.commit()
