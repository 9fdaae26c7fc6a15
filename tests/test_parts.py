"""A large task that lands in parts."""

import pytest
from project import ACTIVE, codes
from promised import build_double, build_half, plan, start, states


@pytest.fixture
def calc(repo):
    plan(start(repo))
    repo.save()
    return repo


@pytest.fixture
def words(repo):
    """A plan whose parts need no proof, and so are quick."""
    repo.without_proof()
    repo.ok("task", "new", "big", "--type", "mechanical", "--requirement", "It has a.", "--requirement", "It has b.")
    return repo


def part(project, name, covers, parent="big"):
    project.ok("task", "new", name, "--parent", parent, "--covers", covers, "--check", f"test -s {name}.txt")


def finish(project, name):
    project.write(f"{name}.txt", "Done\n")
    project.ok("task", "advance", name, "--to", "archived")
    project.save()


def progress(project, task="big"):
    return [(row["state"], *row["parts"]) for row in project.ok("task", "view", task)["task_package"]["progress"]]


def test_a_plan_and_two_parallel_parts_take_six_commands(calc):
    calc.configure("suite: python -m unittest\nrequire_verified: ['*.py']\n")
    for name, covers, build in (("double", "R1", build_double), ("half", "R2", build_half)):
        calc.branch(name, "main")
        calc.ok("task", "new", name, "--parent", "sums", "--covers", covers)
        build(calc)
        assert codes(calc.ok("task", "advance", name, "--to", "archived")) == []
        calc.commit()
    assert codes(calc.ok("audit", "main..double", "--replay")) == []
    calc.git("switch", "-q", "main")
    calc.git("merge", "-q", "double")
    assert "1/2 (R1 met; R2 open)" in calc.run("task", "list").text and "R1 met; R2 open" in calc.run("brief").text
    assert "R2 open: no part yet" in calc.run("brief", "sums").text
    assert calc.ok("task", "advance", "sums")["next"].endswith("--parent sums --covers R2")
    calc.refused("parts-missing", "requirements.md", "task", "advance", "sums", "--to", "archived")
    calc.git("checkout", ".")
    calc.spawn("git", "merge", "half")
    assert calc.git("diff", "--name-only", "--diff-filter=U") == "test_calc.py"
    calc.git("checkout", "--ours", "calc.py", "test_calc.py")
    calc.git("checkout", "double", "--", "calc.py")
    build_half(calc)
    calc.save()
    calc.branch("close")
    closed = calc.ok("task", "advance", "sums", "--to", "archived")
    assert [each["proof"] for each in closed["task_package"]["requirements"]] == ["proven"] * 2
    assert codes(closed) == [] and calc.receipt("sums")["footprint"] == {}
    calc.commit()
    assert calc.ok("audit", "main..HEAD", "--replay")["verdict"] == "passed"
    assert states(calc) == {"double:R1": "standing", "half:R2": "standing"}
    (cause,) = calc.ok("memory", "why", "calc.py:2")["results"]
    assert cause["parents"][0]["name"] == "sums" and "sums:D2" in [each["decision_id"] for each in cause["decisions"]]
    ends = (
        calc.ok("task", "new", "other", "--replaces", "sums:R2")
        and calc.ok("task", "view", "other")["task_package"]["ends"]
    )
    assert [each["name"] for each in ends] == ["half:R2"]


def test_closing_runs_the_parts_tests_and_takes_no_code(calc):
    calc.write(
        f"{ACTIVE}/sums/verification-design.md",
        "## Checks\n\n### C1: it is there\n\n- covers: R1, R2\n\n```sh\ntest -s calc.py\n```\n",
    )
    calc.ok(
        "task",
        "new",
        "both",
        "--parent",
        "sums",
        "--covers",
        "R1-R2",
        "--check",
        "python -m unittest",
        "--test",
        "test_double",
        "--test",
        "test_half",
    )
    build_double(calc)
    build_half(calc)
    calc.ok("task", "advance", "both", "--to", "archived")
    calc.save()
    calc.replace("calc.py", "n // 2", "n // 4")
    calc.refused("parent-has-changes", "calc.py", "task", "advance", "sums")
    calc.save()
    assert "both:R2" in calc.refused("part-failing", "verification-design.md", "task", "advance", "sums")["message"]


def test_parts_are_abandoned_and_have_parts(words):
    part(words, "first", "R1")
    words.ok("task", "new", "middle", "--parent", "big", "--covers", "r2")
    part(words, "inner", "R2", "middle")
    assert progress(words) == [("begun", "first"), ("begun", "middle")]
    words.ok("task", "abandon", "first", "--reason", "It went nowhere")
    finish(words, "inner")
    assert progress(words) == [("open",), ("begun", "middle")]
    words.refused("parts-open", "task-info.yaml", "task", "advance", "big", "--to", "verified")
    words.ok("task", "advance", "middle", "--to", "archived")
    part(words, "again", "R1")
    finish(words, "again")
    words.ok("task", "advance", "big", "--to", "archived")
    assert "test -s inner.txt" in words.evidence("big")
    words.commit()
    words.refused("parent-invalid", "requirements.md", "task", "new", "late", "--parent", "big", "--covers", "R1")


def test_an_amendment_shows_on_the_parts_that_it_affects(words):
    part(words, "a", "R1")
    finish(words, "a")
    part(words, "b", "R2")
    words.ok("task", "advance", "big")
    words.replace(f"{ACTIVE}/big/requirements.md", "R2: It has b.", "R2: It has two of b.")
    words.ok("task", "amend", "big", "--reason", "One was too few")
    assert codes(words.ok("task", "view", "a")) == []
    assert codes(words.ok("task", "view", "b")) == ["parent-amended"]
    assert "R2 of big, which was amended" in words.run("task", "list").text
    words.write("b.txt", "b\n")
    assert "It has two of b." in words.refused("parent-amended", "b/requirements.md", "task", "advance", "b")["message"]
    words.replace(f"{ACTIVE}/b/requirements.md", "R2: It has b.", "R2: It has two of b.")
    words.ok("task", "amend", "b", "--reason", "The parent was amended")
    finish(words, "b")
    words.replace(f"{ACTIVE}/big/requirements.md", "R1: It has a.", "R1: It has no a.")
    words.ok("task", "amend", "big", "--reason", "It was not wanted")
    assert codes(words.ok("task", "view", "a")) == ["part-outdated"] and progress(words) == [("open",), ("met", "b")]
    part(words, "c", "R1")
    finish(words, "c")
    assert states(words, "--all") == {"a:R1": "replaced", "b:R2": "standing", "c:R1": "standing"}


def test_cycles_and_unknown_names_change_nothing(words):
    part(words, "a", "R1")
    before = words.contents()
    words.refused("task-unknown", "task-packages", "task", "new", "x", "--parent", "nobody", "--covers", "R1")
    words.refused("parent-invalid", "big/requirements.md", "task", "new", "x", "--parent", "big", "--covers", "R1,R7")
    words.refused("name-taken", "a", "task", "new", "a", "--parent", "a", "--covers", "R1")
    assert (
        "big → a → big"
        in words.refused("parent-cycle", "task-info.yaml", "task", "amend", "big", "--parent", "a")["message"]
    )
    words.refused("parent-cycle", "task-info.yaml", "task", "amend", "a", "--parent", "a")
    words.refused("dependency-cycle", "task-info.yaml", "task", "set", "a", "depends_on=big")
    words.refused("parent-amended", "requirements.md", "task", "amend", "a", "--covers", "R1,R2")
    assert words.run("task", "new", "x", "--covers", "R1").code == 2 and words.contents() == before


def test_a_task_that_exists_becomes_a_part(words):
    words.ok("task", "new", "b", "--type", "mechanical", "--requirement", "It has b.", "--check", "test -s b.txt")
    words.ok("task", "amend", "b", "--parent", "big", "--covers", "R2")
    finish(words, "b")
    assert progress(words) == [("open",), ("met", "b")]


def test_a_part_is_no_way_around_the_design(repo):
    repo.without_proof()
    repo.ok("task", "new", "big", "--requirement", "It has a.")
    part(repo, "a", "R1")
    repo.write("a.txt", "a\n")
    assert "overview-design.md" in repo.refused("parent-unplanned", "task-info.yaml", "task", "advance", "a")["message"]


def test_the_hook_refuses_a_parent_without_its_parts(words):
    part(words, "a", "R1,R2")
    words.write("a.txt", "a\n")
    words.ok("task", "advance", "a", "--to", "archived")
    words.ok("task", "advance", "big", "--to", "archived")
    words.ok("task", "transition", "a", "implementing", "--reason", "It needs more")
    words.commit_refused("parts-open", "big/task-info.yaml")
