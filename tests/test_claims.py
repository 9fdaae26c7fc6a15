"""One writer: claims in worktrees, and on a remote."""

import fnmatch
import itertools
import json
import shutil
import subprocess
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from project import PROGRAM, Project, codes

from openharness.team.surface import Surface

INFO = "task-info.yaml"


@pytest.fixture
def team(repo):
    for name in ("a", "b"):
        repo.small(name)
    repo.commit()
    return repo


def worktree(repo, name):
    repo.git("worktree", "add", "-q", "-b", name, str(path := repo.path.parent / name))
    return Project(path)


def clones(repo, count):
    repo.configure("claim_remote: origin\n")
    repo.git("clone", "-q", "--bare", ".", str(remote := repo.path.parent / "remote.git"))
    for number in range(count):
        repo.git("clone", "-q", str(remote), str(path := repo.path.parent / f"clone{number}"))
        (clone := Project(path)).ok("init")
        yield clone


def claim(task, worker, *options):
    return "task", "claim", task, "--worker", worker, *options


def race(entrants):
    running = [
        subprocess.Popen([*PROGRAM, *words, "--json"], cwd=place.path, stdout=subprocess.PIPE)
        for place, words in entrants
    ]
    return [json.loads(each.communicate()[0]) for each in running]


def test_a_second_claim_names_the_holder(team):
    other = worktree(team, "other")
    taken = team.ok(*claim("a", "first", "--allow", "src"))["claim"]
    assert (taken["validation"], taken["next_gate"]) == (["C1: It works."], "requirements_designed")
    assert "first" in other.refused("task-claimed", INFO, *claim("a", "second"))["message"]
    assert (
        "first"
        in other.at("src").refused("paths-claimed", "src/*.py", *claim("b", "second", "--allow", "*.py"))["message"]
    )
    team.refused("task-claimed", INFO, *claim("a", "second"))
    team.ok(*claim("a", "first", "--allow", "src", "--forbid", "src/web"))
    other.ok(*claim("b", "second", "--allow", "src/web/"))
    assert team.git("status", "--porcelain") == ""


@pytest.mark.parametrize(
    ("one", "other", "overlap"),
    [("src", "src/a.py", True), ("src", "SRC/a", True), ("src", "src2", False), ("*.py", "*.md", False), ("src/*", "*.md", True),
     ("src/**/*.py", "src/a.py", True), ("a*", "*b", True), ("docs/*.md", "src", False), ("v1.2", "v1.2/x", True)],
)  # fmt: skip
def test_overlap(one, other, overlap):
    assert bool(Surface([one], []).overlap(Surface([other], []))) == overlap


PATHS = ["".join(letters) for size in range(1, 6) for letters in itertools.product("ab/", repeat=size)]
GLOBS = st.text("ab/*?", min_size=1, max_size=4)


@given(GLOBS, GLOBS)
def test_globs_that_share_a_path_overlap(one, other):
    if set(fnmatch.filter(PATHS, one)) & set(fnmatch.filter(PATHS, other)):
        assert Surface([one], []).overlap(Surface([other], []))


def test_the_hook_holds_everyone_to_the_claims(team):
    other = worktree(team, "other")
    team.ok(*claim("a", "first", "--allow", "src", "--forbid", "src/secret.txt"))
    for place, path, code in [(team, "app.txt", "outside-claim"), (team, "src/secret.txt", "outside-claim"),
                              (other, "src/x.txt", "inside-claim"), (other, "docs/task-packages/a/extra.md", "inside-claim")]:  # fmt: skip
        place.write(path, "Changed.\n")
        assert "first" in place.commit_refused(code, path)
        place.git("reset", "-q", "--hard")
    team.write("src/x.txt", "Mine.\n")
    team.commit()
    other.write("app.txt", "Nobody's.\n")
    other.ok("task", "note", "a", "Mind the cache.")
    other.commit()


def test_release_leaves_a_receipt_and_the_hook_goes_quiet(team):
    other = worktree(team, "other")
    team.ok(*claim("a", "first", "--allow", "app.txt"))
    team.write("app.txt", "fixed\n")
    team.ok("task", "advance", "a")
    team.commit()
    other.write("theirs.txt", "Not in the claim.\n")
    other.commit()
    team.git("merge", "other")
    other.refused("claim-not-yours", INFO, "task", "release", "a")
    receipt = team.ok("task", "release", "a", "--outcome", "It went well.")["receipt"]
    assert (receipt["validation"], receipt["next_gate"]) == ("evidence landed", "archived")
    assert "It went well." in team.read(receipt["path"]) and "Release (Tester" in team.run("brief", "a").text
    assert team.git("for-each-ref", "refs/openharness") == ""
    team.refused("not-claimed", INFO, "task", "release", "a")
    team.git(*receipt["rollback"].split()[1:])
    assert team.read("app.txt") == "broken\n" and team.exists("theirs.txt")


def test_a_claim_is_released_after_its_package_has_gone(repo):
    other = worktree(repo, "other")
    task = repo.small("a")["task_package"]["id"]
    repo.ok(*claim("a", "first", "--allow", "src"))
    shutil.rmtree(repo.path / "docs/task-packages/a")
    other.refused("claim-not-yours", INFO, "task", "release", "a")
    assert repo.ok("task", "release", task)["claim"]["worker"] == "first"
    assert repo.git("for-each-ref", "refs/openharness") == ""
    assert codes(repo.json("task", "release", "a")) == ["task-unknown"]


def test_typed_values(tmp_path):
    (repo := Project.create(tmp_path / "C\\Users")).ok("init")
    repo.small("a")
    assert repo.at("sub").ok(*claim("a", "first", "--allow", ":/src", "--ttl", "2 hours"))["claim"]["allow"] == ["src"]
    assert codes(repo.json(*claim("a", "first", "--ttl", "500ms"))) == ["usage"]
    repo.ok(*claim("a", "First", "--ttl", "0.001s"))
    repo.refused("claim-not-yours", INFO, "task", "release", "a", "--worker", "second")


def test_expiry_and_takeover_are_recorded(team):
    other = worktree(team, "other")
    team.ok(*claim("a", "first", "--ttl", "0.001s", "--allow", "app.txt"))
    other.ok(*claim("a", "second", "--allow", "app.txt"))
    assert "took over from first" in other.ok("brief", "a")["notes"][0]["text"]
    team.refused("reason-needed", INFO, *claim("a", "first", "--take-over", ""))
    team.ok(*claim("a", "first", "--take-over", "The second has crashed.", "--allow", "app.txt"))
    assert "The second has crashed." in team.run("brief", "a").text
    other.write("app.txt", "Too late.\n")
    other.commit_refused("inside-claim", "app.txt")


@pytest.mark.parametrize(
    "work", [lambda repo: repo.ok("task", "note", "a", "Still here."), lambda repo: repo.commit("--allow-empty")]
)
def test_work_renews(team, work):
    def renewed_at():
        return json.loads(team.git("show", "refs/openharness/local/claims:claims.json"))["claims"][0]["renewed_at"]

    team.ok(*claim("a", "first", "--ttl", "10s"))
    before = renewed_at()
    time.sleep(1.05)
    work(team)
    assert renewed_at() > before + 1


def test_twenty_worktrees_race(repo):
    for number in range(11):
        repo.small(f"t{number}")
    repo.save()
    # Ten want one task. The others have a task each, and want five folders between them.
    wishes = [("t10",)] * 10 + [(f"t{at}", "--allow", f"src/{at % 5}") for at in range(10)]
    places = [worktree(repo, f"w{at}") for at in range(20)]
    answers = race((places[at], claim(task, f"w{at}", *more)) for at, (task, *more) in enumerate(wishes))
    (winner,) = [answer["claim"]["worker"] for answer in answers[:10] if answer["ok"]]
    assert all(f"by {winner} (" in answer["findings"][0]["message"] for answer in answers[:10] if not answer["ok"])
    table = json.loads(repo.git("show", "refs/openharness/local/claims:claims.json"))["claims"]
    assert sorted(each["allow"] for each in table) == [[], *([f"src/{at}"] for at in range(5))]
    assert {each["worker"] for each in table} == {answer["claim"]["worker"] for answer in answers if answer["ok"]}


def test_clones_race_on_one_remote(repo):
    for number in range(6):
        repo.small(f"t{number}")
    places = list(clones(repo, 6))
    answers = race((place, claim("t0", f"w{at}")) for at, place in enumerate(places))
    assert sorted(codes(answer) for answer in answers) == [[]] + [["task-claimed"]] * 5
    assert all(answer["ok"] for answer in race((place, claim(f"t{at}", "w")) for at, place in enumerate(places) if at))
    assert (
        len(json.loads(repo.git("-C", "../remote.git", "show", "refs/openharness/claims/table:claims.json"))["claims"])
        == 6
    )


def test_a_fetch_tells_the_hook_of_claims_and_releases(team):
    first, second = clones(team, 2)
    first.ok(*claim("a", "first", "--allow", "app.txt"))
    second.git("fetch")
    second.write("app.txt", "Theirs.\n")
    second.commit_refused("inside-claim", "app.txt")
    first.ok("task", "release", "a")
    second.git("fetch")
    second.commit()


@pytest.mark.parametrize("fault", ["gone", "refusing"])
def test_a_remote_that_fails_grants_nothing(team, fault):
    (clone,) = clones(team, 1)
    if fault == "gone":
        clone.git("remote", "set-url", "origin", str(team.path.parent / "nowhere.git"))
    else:
        team.write("../remote.git/hooks/pre-receive", "#!/bin/sh\nexit 1\n")
        (team.path / "../remote.git/hooks/pre-receive").chmod(0o755)
    assert codes(clone.json(*claim("a", "first"))) == ["remote-unreachable"]
    assert clone.ok("brief", "a")["claims"] == []
    assert codes(clone.json(*claim("a", "first", "--remote", "../elsewhere"))) == ["remote-unknown"]


def test_claims_go_with_their_remote(team):
    (clone,) = clones(team, 1)
    clone.ok(*claim("a", "first", "--allow", "src"))
    clone.git("remote", "remove", "origin")
    clone.write("app.txt", "Free again.\n")
    clone.commit()


def test_archiving_names_the_claim_that_is_left(repo):
    repo.small()
    repo.ok("task", "claim", "fix", "--worker", "one", "--allow", "app.txt")
    repo.write("app.txt", "fixed\n")
    (warning,) = repo.ok("task", "advance", "fix", "--to", "archived")["findings"]
    assert warning["code"] == "claim-outlives" and repo.ok(*warning["fix"].split()[1:])["findings"] == []
