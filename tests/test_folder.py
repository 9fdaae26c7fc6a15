"""Packages live in the root's `folder`, and moving them is one command and one commit."""

import pytest
from project import ACTIVE, ARCHIVE, Project, codes
from promised import add_test, states

CONFIG = ".harness/config.yaml"


def move(project, folder):
    answer = project.ok("init", "--folder", folder)
    done = project.spawn("sh", "-c", answer["next"])
    assert done.code == 0, done.text
    assert project.git("status", "--porcelain") == ""


@pytest.mark.parametrize("site", ["docs/conf.py", "docs/source/conf.py", "mkdocs.yml", "website/docusaurus.config.ts"])
def test_init_keeps_packages_out_of_a_site(plain, site):
    plain.write(site, "\n")
    assert site in plain.run("init").text
    plain.save()
    plain.small()
    plain.write("app.txt", "fixed\n")
    plain.ok("task", "advance", "fix", "--to", "archived")
    plain.save()
    assert plain.exists(".harness/archived/task-packages/fix/evidence.md")
    assert not plain.exists(ACTIVE) and not plain.exists(ARCHIVE)


def test_a_landed_archive_moves_in_one_commit_and_is_still_kept(sums):
    sums.branch()
    move(sums, "Work notes\\tasks/")
    assert not sums.exists("docs")
    assert [each for each in codes(sums.ok("audit", "--replay")) if each != "policy-changed"] == []
    sums.git("checkout", "main")
    sums.git("merge", "topic")
    assert codes(sums.ok("audit", "--history")) == codes(sums.ok("check")) == []
    assert states(sums) == {"sums:R1": "standing", "sums:R2": "standing"}
    assert "sums" in sums.run("memory", "why", "calc.py:2").text
    assert "Work notes/tasks/archived/task-packages/sums" in str(sums.ok("memory", "search", "floats"))

    sums.replace("Work notes/tasks/archived/task-packages/sums/requirements.md", "gives 4", "gives 5")
    sums.commit_refused("seal-broken", "requirements.md")
    sums.git("reset", "--hard")
    sums.ok("task", "new", "triple", "--type", "mechanical", "--requirement", "Doubling 3 gives 9.")
    sums.replace("calc.py", "n * 2", "n * 3")
    add_test(sums, "test_triple", "assertEqual(calc.double(3), 9)")
    sums.refused("promise-broken", "test_calc.py", "task", "advance", "Work notes/tasks/task-packages/triple")


def test_a_move_hides_no_edit(sums):
    sums.ok("init", "--folder", "plans")
    sums.replace("plans/archived/task-packages/sums/evidence.md", "## Notes", "## Notes\n\nAll lies.")
    sums.commit_refused("archive-edited", "evidence.md")


def test_a_key_that_was_typed_does_not_lose_the_packages(sums):
    sums.write(CONFIG, sums.read(CONFIG) + "folder: plans\n")
    assert "packages-elsewhere" in codes(sums.json("task", "list", "--all"))
    sums.commit_refused("packages-elsewhere", ARCHIVE)
    move(sums, "plans")
    move(sums, "docs")
    assert set(states(sums).values()) == {"standing"}


def test_a_package_that_an_older_branch_brings_is_moved_too(repo):

    repo.ok("init", "--folder", "old/tasks")
    repo.save()
    repo.branch()
    repo.small()
    repo.save()
    repo.git("checkout", "main")
    repo.ok("init", "--folder", "new")
    repo.save()
    repo.git("checkout", "topic")
    repo.git("merge", "--no-commit", "main")
    repo.commit_refused("packages-elsewhere", "old/tasks/task-packages")
    move(repo, "new")
    assert repo.state() == ("proposing", "none")


def test_a_root_below_the_top_has_a_folder_of_its_own(repo):
    repo.write("web/app.txt", "broken\n")
    web = Project(repo.path / "web")
    web.ok("init", "--folder", "notes/tasks")
    repo.save()
    web.small()
    web.write("app.txt", "fixed\n")
    repo.ok("task", "advance", "web/notes/tasks/task-packages/fix", "--to", "archived")
    repo.save()
    assert web.state() == ("archived", "landed")


@pytest.mark.parametrize(
    ("folder", "code"),
    [
        *((each, "field-invalid") for each in ("..", "/tmp/x", "C:\\x", ".", ".git/x", "a/docs", ".harness/local")),
        ("build", "folder-unusable"),
        ("taken", "folder-unusable"),
    ],
)
def test_a_folder_that_cannot_work_changes_nothing(sums, folder, code):
    sums.write(".gitignore", "build\n")
    sums.write("taken/archived/task-packages/sums/notes.txt", "Mine.\n")
    before = sums.contents()
    assert codes(sums.json("init", "--folder", folder)) == [code]
    assert sums.contents() == before


def test_a_config_that_cannot_be_read_is_named_and_not_taken_for_no_tasks(plain):
    plain.ok("init", "--folder", "plans")
    plain.small()
    plain.write(CONFIG, "folder: [plans\n")
    assert [each["path"] for each in plain.json("task", "view", "fix")["findings"]] == [CONFIG]
