"""`new --existing`: promises for code that is there already."""

import pytest
from project import codes
from promised import add_test, start, states


@pytest.fixture
def calc(repo):
    return start(repo)


def describe(project, *options):
    project.ok("task", "new", "now", "--existing", "--requirement", "A square is n times n.", *options)
    return project.json("task", "advance", "now", "--to", "archived")


def test_old_and_new_tests_become_promises_that_the_gate_keeps(calc):
    calc.write("calc.py", calc.read("calc.py") + "\n\nLIMIT = 10\n")
    calc.save()
    calc.branch()
    add_test(calc, "test_limit", "assertEqual(calc.LIMIT, 10)")
    answer = describe(calc, "--test", "test_square", "--requirement", "The limit is 10.", "--test", "test_limit")
    assert codes(answer) == [] and [each["proof"] for each in answer["task_package"]["requirements"]] == ["holds"] * 2
    shown = calc.receipt("now")["proof"]["requirements"]
    assert [shown[name]["code"] for name in shown] == [{"calc.py": ["square"]}, {"calc.py": ["LIMIT"]}]
    calc.commit()
    assert calc.ok("audit", "main..HEAD", "--replay")["verdict"] == "passed"
    calc.git("branch", "-f", "main")
    calc.replace("calc.py", "n * n", "n + n")
    assert states(calc, "--changed") == {"now:R1": "standing"}
    calc.ok("task", "new", "sum", "--type", "mechanical", "--requirement", "A square is a sum.")
    calc.replace("test_calc.py", "9)", "6)")
    assert "now:R1" in calc.refused("promise-broken", "test_calc.py", "task", "advance", "sum")["message"]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ((), "requirement-untested"),
        (("--test", "test_cube"), "requirement-untested"),
        (("--check", "true"), "existing-code-not-run"),
    ],
)
def test_its_tests_must_exist(calc, options, code):
    assert codes(describe(calc, *options)) == [code]


def test_a_mistyped_name_is_offered_its_match(calc):
    add_test(calc, "test_zero", "assertEqual(calc.square(0), 0)")
    assert describe(calc, "--test", "test_sqare")["findings"][0]["message"].endswith("it saw `Calc::test_square`")


def test_its_tests_must_run_the_code(calc):
    calc.write("calc.py", calc.read("calc.py") + "\n\nNINE = square(3)\n")
    add_test(calc, "test_arithmetic", "assertEqual(3 * 3, 9)")
    calc.save()
    assert codes(describe(calc, "--test", "test_arithmetic")) == ["existing-code-not-run"]


def test_it_changes_no_code(calc):
    calc.replace("calc.py", "n * n", "n**2")
    assert codes(describe(calc, "--test", "test_square")) == ["existing-code-changed"]
    calc.git("checkout", "calc.py")
    assert calc.ok("task", "advance", "now")["task_package"]["verified"]


def test_a_task_of_tests_alone_can_say_so_later(calc):
    calc.ok("task", "new", "more", "--type", "mechanical", "--requirement", "Zero squared is zero.")
    add_test(calc, "test_zero", "assertEqual(calc.square(0), 0)")
    assert codes(calc.ok("task", "advance", "more")) == ["only-tests-changed"]
    calc.ok("task", "amend", "more", "--existing", "--reason", "It describes the code")
    assert codes(calc.ok("task", "advance", "more")) == []
    assert calc.ok("spec")["promises"][0]["tests"] == ["test_calc.py::Calc::test_zero"]
