"""The gate keeps promises: breaking, replacing and retiring them."""

import json
import re

import pytest
from project import ARCHIVE, codes
from promised import add_test, states

TRIPLE = ("--type", "mechanical", "--requirement", "Doubling 2 gives 6.")


def triple(project, name="triple", *options, factor=3):
    answer = project.ok(
        "task", "new", name, "--type", "mechanical", "--requirement", f"Doubling 2 gives {2 * factor}.", *options
    )
    project.replace("calc.py", "n * 2", f"n * {factor}")
    project.replace("test_calc.py", "double(2), 4", f"double(2), {2 * factor}")
    return answer


def cube(project, *options):
    """A change of its own, with a test of its own."""
    project.ok("task", "new", "cube", "--type", "mechanical", "--requirement", "A cube of 2 is 8.", *options)
    project.replace("calc.py", "def square", "def cube(n):\n    return n**3\n\n\ndef square")
    add_test(project, "test_cube", "assertEqual(calc.cube(2), 8)")


def forget_what_was_added(project, key="proof"):
    """Makes the archive as an earlier release would have: 0.1 recorded no proof, and 0.2 no definitions."""
    from openharness.model.evidence_file import parse_evidence

    path = f"{ARCHIVE}/sums/evidence.md"
    before = parse_evidence(project.read(path).encode(), path)["seal"]
    receipt = project.receipt("sums")
    del (receipt if key == "proof" else receipt["proof"])[key]
    project.write(
        path,
        re.sub(
            r"(?s)(`openharness-receipt\n).*(\n```)", lambda at: at[1] + json.dumps(receipt) + at[2], project.read(path)
        ),
    )
    project.replace(f"{ARCHIVE}/sums/task-info.yaml", before, parse_evidence(project.read(path).encode(), path)["seal"])
    project.save()


@pytest.mark.parametrize("check", [(), ("--check", "python -m unittest -k cube")])
def test_a_promise_broken_by_accident_is_refused(sums, check):
    cube(sums, *check)
    sums.replace("calc.py", "n // 2", "n // 4")
    refusal = sums.refused("promise-broken", "test_calc.py", "task", "advance", "cube", "--changes", "It is meant")
    assert 'sums:R2, "Half of 8 is 4."' in refusal["message"] and "--replaces sums:R2" in refusal["fix"]


def test_without_a_suite_the_promises_own_check_runs(sums):
    sums.configure("language: en\n")
    cube(sums, "--check", "python -m unittest -k cube")
    sums.replace("calc.py", "n // 2", "n // 4")
    assert "sums:R2" in sums.refused("promise-broken", "test_calc.py", "task", "advance", "cube")["message"]


def test_only_replacing_lifts_it_and_the_rest_stands(sums):
    sums.branch()
    assert [each["id"] for each in triple(sums)["promises"]] == ["sums:R1"]
    sums.refused("promise-broken", "test_calc.py", "task", "advance", "triple", "--changes", "It is meant")
    assert "sums:D2: Keep whole numbers" in sums.run("task", "amend", "triple", "--replaces", "sums:r1").text
    assert states(sums) == {"sums:R1": "changed", "sums:R2": "standing"}
    assert sums.ok("task", "advance", "triple", "--to", "archived")["task_package"]["concerns"] == []
    sums.commit()
    assert states(sums, "--all") == {"sums:R1": "replaced", "sums:R2": "standing", "triple:R1": "standing"}
    replaced = "**Replaces** `sums:R1` with `triple:R1`. It said: Doubling 2 gives 4."
    assert replaced in sums.evidence("triple") and "Adds `sums:R1`, `sums:R2`." in sums.evidence("sums")
    page = sums.run("audit", "main..HEAD", "--replay", "--format", "markdown")
    assert page.code == 0 and replaced in page.text
    ran = sums.ok("memory", "recheck", "--all")
    assert [(each["promise"], each["result"]) for each in ran["results"]] == [
        ("sums:R2", "passed"),
        ("triple:R1", "passed"),
    ]
    assert ran["commands_run"] == 1
    decisions = {each["decision_id"]: each.get("ended") for each in sums.ok("memory", "decisions")["results"]}
    assert list(decisions.items()) == [("sums:D2", None), ("sums:D3", None), ("sums:D1", "retired by triple:R1")]
    sums.refused("promise-ended", "task-info.yaml", "task", "new", "again", "--replaces", "sums:R1")
    cube(sums, "--check", "python -m unittest -k cube")
    sums.replace("calc.py", "n // 2", "n // 4")
    assert "sums:R2" in sums.refused("promise-broken", "test_calc.py", "task", "advance", "cube")["message"]


def test_retiring_a_promise_and_a_decision(sums):
    options = ("--requirement", "There is no halving.", "--retires", "sums:R2", "--retires", "sums:D2")
    sums.ok("task", "new", "drop", "--type", "mechanical", *options)
    sums.replace("calc.py", "def half(n):\n    return n // 2\n", "")
    sums.replace(
        "test_calc.py",
        "test_half(self):\n        self.assertEqual(calc.half(8), 4)",
        "test_no_half(self):\n        assert not hasattr(calc, 'half')",
    )
    assert codes(sums.ok("task", "advance", "drop", "--to", "archived")) == []
    sums.save()
    assert states(sums, "--all")["sums:R2"] == "retired" and "**Retires** `sums:R2`: Half of 8" in sums.evidence("drop")
    assert [each["id"] for each in sums.ok("spec", "sums:R1")["promises"][0]["decisions"]] == ["sums:D1", "sums:D3"]
    assert "[retired by drop] Keep whole numbers" in sums.run("memory", "decisions").text
    sums.ok("task", "abandon", "drop", "--reason", "Halving was wanted")
    assert states(sums)["sums:R2"] == "lost"


@pytest.mark.parametrize("typed", ["sums", "sums:R9", "sums:D9", "open:R1"])
def test_what_is_no_promise_cannot_be_ended(sums, typed):
    sums.small("open")
    before = sums.contents()
    sums.refused("promise-unknown", "task-info.yaml", "task", "new", "x", "--retires", typed)
    sums.refused("promise-unknown", "task-info.yaml", "task", "amend", "open", "--replaces", typed)
    sums.refused("task-unknown", "task-packages", "task", "amend", "open", "--replaces", "nobody:R1")
    assert sums.contents() == before


def test_a_declaration_is_taken_back_or_widened(sums):
    triple(sums, "triple", "--retires", "sums:R2")
    assert (
        sums.ok("task", "amend", "triple", "--keeps", "sums:R2")
        and not sums.ok("task", "view", "triple")["task_package"]["ends"]
    )
    sums.ok("task", "amend", "triple", "--supersedes", "sums")
    sums.ok("task", "advance", "triple")
    assert states(sums) == {"triple:R1": "standing"} and "Replaces every promise" in sums.evidence("triple")


@pytest.mark.parametrize("is_of_0_2", [False, True])
def test_linking_another_test_is_no_way_around(sums, is_of_0_2):
    if is_of_0_2:
        forget_what_was_added(sums, "definitions")
    triple(sums)
    sums.ok("task", "amend", "sums", "--test", "R1=test_square")
    sums.refused("promise-broken", "test_calc.py", "task", "advance", "triple", "--changes", "It is meant")


def test_a_task_vouches_for_the_tests_that_it_edits(sums):
    cube(sums)
    sums.replace("test_calc.py", "double(2), 4)\n", "double(2), 4)\n        assert calc.double(0) == 0\n")
    sums.replace("test_calc.py", "test_half(self):\n", "test_halving(self):\n        assert calc.half(0) == 0\n")
    assert states(sums) == {"sums:R1": "changed", "sums:R2": "lost"}
    assert codes(sums.ok("task", "advance", "cube")) == []
    assert set(states(sums).values()) == {"standing"}
    assert sums.ok("spec", "sums:R2")["promises"][0]["tests"] == ["test_calc.py::Calc::test_halving"]


def test_removing_a_promises_test_is_a_concern(sums):
    cube(sums)
    sums.replace("test_calc.py", "    def test_half(self):\n        self.assertEqual(calc.half(8), 4)\n", "")
    assert codes(sums.ok("task", "advance", "cube")) == ["promise-lost"]
    results = sums.ok("memory", "recheck", "--all")["results"]
    assert [each["result"] for each in results] == ["passed", "outdated", "passed"]


def test_weakening_a_test_is_a_concern_and_the_replay_runs_the_old_one(sums):
    sums.branch()
    sums.ok("task", "new", "tidy", "--type", "mechanical", "--refactor", "--requirement", "The tests are tidy.")
    sums.replace("test_calc.py", "assertEqual(calc.double(2), 4)", "assertTrue(calc.double(2))")
    assert codes(sums.ok("task", "advance", "tidy", "--to", "archived")) == ["promise-test-edited"]
    sums.save()
    cube(sums)
    sums.replace("calc.py", "n * 2", "n * 3")
    sums.ok("task", "advance", "cube", "--to", "archived")
    sums.save()
    assert "sums:R1" in sums.refused("promise-broken", "test_calc.py", "audit", "main..HEAD", "--replay")["message"]


def test_an_old_file_that_does_not_load_blames_only_the_edited_test(sums):
    sums.replace("test_calc.py", "import calc\n", "import calc\n\nHALF = calc.half\n")
    sums.save()
    sums.ok("task", "new", "drop", "--type", "mechanical", "--requirement", "No halving.", "--retires", "sums:R2")
    sums.replace("calc.py", "def half(n):\n    return n // 2\n", "")
    sums.replace("test_calc.py", "HALF = calc.half\n", "")
    sums.replace("test_calc.py", "self.assertEqual(calc.half(8), 4)", "assert not hasattr(calc, 'half')")
    assert codes(sums.ok("task", "advance", "drop")) == []


def test_with_no_task_the_audit_names_the_promise(sums):
    sums.branch()
    sums.replace("calc.py", "n * 2", "n * 3")
    sums.replace("test_calc.py", "double(2), 4", "double(2), 6")
    sums.commit()
    assert codes(sums.ok("audit", "main..HEAD")) == ["promise-changed"]
    (warning,) = sums.ok("audit", "main..HEAD", "--replay")["findings"]
    assert (warning["code"], warning["severity"]) == ("promise-broken", "warning") and "sums:R1" in warning["message"]
    results = sums.ok("memory", "recheck")["results"]
    assert [(each["promise"], each["result"]) for each in results] == [("sums:R1", "changed"), ("sums:R2", "passed")]


def test_the_replay_refuses_what_a_lenient_clone_let_through(sums):
    sums.branch()
    sums.git("branch", "-m", "main", "target")
    sums.configure("suite: python -m unittest\nprove: off\n")
    triple(sums)
    sums.ok("task", "advance", "triple", "--to", "archived")
    sums.save()
    sums.refused("promise-broken", "test_calc.py", "audit", "target..HEAD", "--replay")


def test_two_branches_that_replace_one_promise_are_told(sums):
    for name, factor in (("triple", 3), ("quadruple", 4)):
        sums.branch(name, "main")
        triple(sums, name, "--replaces", "sums:R1", factor=factor)
        sums.ok("task", "advance", name, "--to", "archived")
        sums.save()
    sums.git("branch", "-f", "main", "triple")
    conflict = sums.refused("promise-conflict", "quadruple/task-info.yaml", "audit", "main..HEAD")
    assert "sums:R1" in conflict["message"] and "triple" in conflict["message"]
    merge = sums.spawn("git", "merge", "-X", "ours", "main")
    assert merge.code != 0 and "promise-conflict" in merge.text
    sums.save()
    assert "promise-conflict" in codes(sums.json("check"))
    sums.ok(*re.search(r"`openharness (task-package amend [^`]+)`", conflict["fix"])[1].split())
    sums.ok("task", "advance", "quadruple", "--to", "archived")
    sums.commit()
    assert states(sums) == {"sums:R2": "standing", "quadruple:R1": "standing"} and codes(sums.ok("check")) == []


def test_a_misquoted_promise_is_refused(sums):
    triple(sums, "triple", "--replaces", "sums:R1")
    sums.replace(sums.file("task-info.yaml", "triple"), 'text: "Doubling 2 gives 4."', 'text: "A trifle."')
    sums.ok("task", "advance", "triple")
    sums.commit_refused("promise-misquoted", "task-info.yaml")


def test_an_archive_of_0_1_promises_through_its_commands(sums):
    forget_what_was_added(sums)
    listed = sums.ok("spec")["promises"]
    assert [(each["state"], len(each["tests"]), each["commands"]) for each in listed] == [
        ("standing", 2, ["python -m unittest"])
    ] * 2
    triple(sums)
    sums.refused("promise-broken", "test_calc.py", "task", "advance", "triple", "--changes", "It is meant")
    sums.ok("task", "amend", "triple", "--replaces", "sums:R1")
    sums.ok("task", "advance", "triple")
    assert states(sums) == {"sums:R2": "standing", "triple:R1": "standing"}


def test_a_command_that_names_no_test_is_a_concern(repo):
    repo.small("one")
    repo.write("app.txt", "fixed\n")
    repo.ok("task", "advance", "one", "--to", "archived")
    repo.save()
    repo.small("two", "grep better app.txt")
    repo.write("app.txt", "better\n")
    assert codes(repo.ok("task", "advance", "two")) == ["promise-check-fails"]


def test_what_comes_unasked_goes_by_the_code_that_changed(sums):
    def unasked():
        answer = sums.ok("task", "view", "next")
        return [each["id"] for each in answer["promises"]], len(answer["decisions"])

    sums.ok("task", "new", "next", "--type", "mechanical", "--requirement", "Half of an odd number rounds up.")
    assert unasked() == (["sums:R2"], 0)
    sums.replace("calc.py", "n * n", "n**2")
    add_test(sums, "test_more", "assertEqual(calc.square(0), 0)")
    assert unasked() == ([], 0)
    sums.replace("calc.py", "n // 2", "(n + 1) // 2")
    sums.replace("test_calc.py", "half(8), 4", "half(7), 4")
    assert unasked() == (["sums:R2", "sums:R1"], 3)


def test_in_other_files_it_goes_by_lines(repo):
    from remembered import done

    repo.without_proof()
    repo.write("app.txt", "first\nsecond\n")
    repo.save()
    done(repo, "one", {"app.txt": "first\nthe task's line\nsecond\n"}, decisions="Keep that line.")
    repo.small()
    repo.write("app.txt", "first\nthe task's line\nsecond, edited\n")
    assert repo.ok("task", "view", "fix")["decisions"] == []
    repo.write("app.txt", "first\nanother line\nsecond\n")
    assert len(repo.ok("task", "view", "fix")["decisions"]) == 1


@pytest.mark.parametrize(
    "text",
    [
        "## Non-goals\n\n- Offline use, because of the cost.\n- Sync.\n",
        "## Goal\n\nSpeed.\n\n**Out of scope:**\n- Offline use, because of the cost.\n- Sync.\n\nMore prose.\n",
        "## Goal\n\n- Out of scope: Offline use, because of the cost.\n- 不在范围内：Sync.\n- Something else.\n",
    ],
)
def test_out_of_scope_entries_are_ruled_out(repo, text):
    from remembered import record

    record(repo, "old", "Old")
    repo.write(f"{ARCHIVE}/old/requirements.md", text)
    found = repo.ok("memory", "decisions")["results"]
    assert [(each["rejected"], each["reason"]) for each in found] == [
        (["Offline use"], "because of the cost."),
        (["Sync."], ""),
    ]
