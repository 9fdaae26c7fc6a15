"""`memory recheck`."""

import pytest
from project import codes
from remembered import done, record


@pytest.fixture
def repo(repo):
    return repo.without_proof()


def results(repo, *arguments):
    return {each["name"]: each["result"] for each in repo.json("memory", "recheck", *arguments)["results"]}


def test_names_the_task_and_the_requirement(repo):
    done(repo, "one", {"app.txt": "fixed\n"}, "grep fixed app.txt")
    done(repo, "other", {"b.txt": "b\n"}, "test -s b.txt")
    assert repo.run("memory", "recheck") == (0, "Nothing has changed.\n")
    repo.write("app.txt", "fixed again\n")
    assert results(repo) == {"one": "passed"}
    repo.write("app.txt", "broken\n")
    before = repo.contents()
    message = repo.refused("recheck-broken", "one/verification-design.md", "memory", "recheck")["message"]
    assert 'one:R1, "The app says `fixed`."' in message
    assert repo.contents() == before
    assert results(repo, "b.txt") == {"other": "passed"}
    assert results(repo, ".") == {"one": "broken", "other": "passed"}
    repo.refused("path-unknown", "c.txt", "memory", "recheck", "c.txt")
    repo.git("checkout", "-qb", "work")
    repo.save()
    assert results(repo) == {"one": "broken"}
    repo.git("checkout", "-qB", "main")
    assert (results(repo), results(repo, "--since", "HEAD~")) == ({}, {"one": "broken"})


def test_each_command_runs_once(repo, tmp_path):
    check = f"echo run >> '{tmp_path.as_posix()}/runs'; cat app.txt"
    done(repo, "one", {"app.txt": "alpha\n"}, check, fields="- expect: alpha\n")
    done(repo, "two", {"app.txt": "alpha beta\n"}, check, fields="- expect: beta\n")
    (tmp_path / "runs").unlink()
    repo.write("app.txt", "beta\n")
    assert results(repo) == {"one": "broken", "two": "passed"}
    assert (tmp_path / "runs").read_text() == "run\n"


def test_what_does_not_stand_is_not_run(repo):
    for name in ("old", "undone", "edited"):
        done(repo, name, {"app.txt": name}, f"grep {name} app.txt")
    record(repo, "imported", "I", files=["app.txt"])
    repo.write(repo.file("verification-design.md", "imported"), repo.read(repo.file("verification-design.md", "old")))
    repo.ok("task", "abandon", "undone", "--reason", "It was wrong")
    repo.replace(repo.file("verification-design.md", "edited"), "grep", "touch ran; grep")
    repo.small("new", "true", "--supersedes", "old")
    repo.write("app.txt", "new\n")
    answer = repo.ok("memory", "recheck")
    assert answer["results"] == [] and codes(answer) == ["recheck-edited"] and not repo.exists("ran")
    repo.ok("task", "abandon", "new", "--reason", "The old way holds")
    assert results(repo) == {"old": "broken"}


@pytest.mark.parametrize(
    ("check", "fields"),
    [
        ("sh 't/test_a.py'", ""),
        ("sh t/earlier.py", ""),
        ("cd t && sh test_a.py", ""),
        ("cat t/*.py", ""),
        ("! grep bad t/test_a.py", ""),
        ("python -B -c 'import sys; __import__(sys.argv[1])' t.test_a", ""),
        ("true", "- cwd: t\n"),
    ],
)
def test_outdated(repo, check, fields):
    repo.write("t/earlier.py", "")
    repo.save()
    done(repo, "one", {"app.txt": "x", "t/test_a.py": "# a\n"}, check, fields=fields)
    assert results(repo, "app.txt") == {"one": "passed"}
    repo.git("rm", "-rq", "t")
    answer = repo.ok("memory", "recheck")
    assert codes(answer) == ["recheck-outdated"] * 2 and answer["results"][0]["missing"][0].startswith("t")


def test_a_file_that_should_be_absent_is_no_excuse(repo):
    done(repo, "one", {"app.txt": None, "b.txt": "b\n"}, "test ! -e app.txt; test ! -e never.txt; grep b b.txt")
    repo.write("b.txt", "c\n")
    assert results(repo) == {"one": "broken"}


def test_across_a_rename(repo):
    done(repo, "one", {"src/a.txt": "fixed\n"}, "grep -r fixed src")
    repo.git("mv", "src/a.txt", "src/b.txt")
    repo.save()
    repo.write("src/b.txt", "broken\n")
    assert results(repo) == {"one": "broken"}


def test_uncommitted_edits_are_not_overwritten(repo):
    done(repo, "one", {"app.txt": "x"}, "if grep mine app.txt; then echo generated > app.txt; fi")
    repo.write("app.txt", "mine\n")
    assert results(repo) == {"one": "passed"} and repo.read("app.txt") == "mine\n"


def test_litter_is_not_the_next_tasks_work(repo):
    done(repo, "one", {"app.txt": "x"}, "if grep fixed app.txt; then date > litter.txt; fi")
    repo.small()
    repo.write("app.txt", "fixed\n")
    assert results(repo) == {"one": "passed"} and not repo.exists("litter.txt")
    repo.ok("task", "advance", "fix")
    assert list(repo.receipt()["footprint"]) == ["app.txt"]


def test_an_unreadable_receipt_is_said(repo):
    done(repo, "one", {"app.txt": "x"})
    repo.replace(repo.file("evidence.md", "one"), "Passed", "Splendid")
    assert codes(repo.ok("memory", "recheck", "app.txt")) == ["evidence-edited"]
