"""`spec`: what it lists, and how it follows tests."""

import pytest
from markdown_it import MarkdownIt
from project import ARCHIVE, PROGRAM, codes
from promised import states

from openharness.syntax.digests import digests_of_tests
from openharness.syntax.source import parse

DOUBLE = "    def test_double(self):\n        self.assertEqual(calc.double(2), 4)\n"
OTHER_FILE = "import unittest\n\nimport calc\n\n\nclass More(unittest.TestCase):\n"


def first(project):
    return project.ok("spec")["promises"][0]


def test_lists_each_promise_with_its_tests_task_and_decisions(sums):
    double, half = sums.ok("spec")["promises"]
    assert {key: double[key] for key in ("id", "text", "task", "tests", "state", "area")} == {
        "id": "sums:R1", "text": "Doubling 2 gives 4.", "task": "sums", "tests": ["test_calc.py::Calc::test_double"],
        "state": "standing", "area": "calc.py",
    }  # fmt: skip
    assert [each["id"] for each in double["decisions"]] == ["sums:D1", "sums:D2", "sums:D3"]
    assert [each["decision"] for each in half["decisions"]] == ["Keep whole numbers", "Out of scope: Complex numbers"]
    assert sums.run("spec").text.startswith("calc.py\n  sums:R1  Doubling 2 gives 4.\n      Tests: test_calc.py::")


def test_narrows_by_words_path_and_change(sums):
    assert list(states(sums, "doubled")) == ["sums:R1"] and list(states(sums, "sums:R2")) == ["sums:R2"]
    assert len(states(sums, "--path", "calc.py")) == 2 and not states(sums, "--path", "app.txt")
    assert not states(sums, "zeppelin") and not states(sums, "--changed")
    sums.replace("calc.py", "n * n", "n**2")
    assert not states(sums, "--changed")
    sums.replace("test_calc.py", "calc.half(8), 4", "calc.half(6), 3")
    assert states(sums, "--changed") == {"sums:R2": "changed"}
    sums.git("checkout", ".")
    sums.git("mv", "calc.py", "sums.py")
    assert len(states(sums, "--path", "sums.py")) == 2


def test_runs_nothing_and_loads_no_parser_when_warm(sums):
    sums.write("calc.py", "open('ran', 'w')\n")
    cold = sums.ok("spec")
    ran = sums.spawn(PROGRAM[0], "-X", "importtime", *PROGRAM[1:], "spec")
    assert "sums:R1" in ran.text and "markdown_it" not in ran.text and "ast_grep" not in ran.text
    assert sums.ok("spec") == cold and not sums.exists("ran")


@pytest.mark.parametrize(
    ("here", "elsewhere", "state", "test"),
    [
        ("    def test_double(self):  # Why.\n        'Doc.'\n        self.assertEqual(\n calc.double(2), 4,\n)\n", "", "standing", "test_calc.py::Calc::test_double"),
        (DOUBLE.replace("test_double", "test_twice"), "", "standing", "test_calc.py::Calc::test_twice"),
        ("", DOUBLE, "standing", "tests/test_more.py::More::test_double"),
        ("", DOUBLE.replace("test_double", "test_twice"), "standing", "tests/test_more.py::More::test_twice"),
        (DOUBLE.replace("4", "6"), "", "changed", "test_calc.py::Calc::test_double"),
        ("    @unittest.skip\n" + DOUBLE, "", "changed", "test_calc.py::Calc::test_double"),
        ("", "", "lost", "test_calc.py::Calc::test_double"),
    ],
)  # fmt: skip
def test_follows_a_test(sums, here, elsewhere, state, test):
    sums.replace("test_calc.py", DOUBLE, here)
    sums.write("tests/test_more.py", OTHER_FILE + (elsewhere or "    pass\n"))
    assert (first(sums)["state"], first(sums)["tests"]) == (state, [test])


@pytest.mark.parametrize(
    ("path", "text", "digests"),
    [
        ("test_a.py", "def test_a():\n    assert f('a b') == 1  # Why.\n", {"test_a": "72e49a520e78"}),
        (
            "a.test.js",
            'describe("s", () => { it("adds", () => { expect(f(1)).toBe(2); }); });',
            {"s > adds": "0c83ddbd2034"},
        ),
        ("a_test.go", "package a\nfunc TestA(t *testing.T) { if f() != 1 { t.Fail() } }\n", {"TestA": "50b8f4354178"}),
        ("lib.rs", "mod tests {\n#[test]\nfn a() { assert_eq!(f(), 1); }\n}\n", {"tests::a": "3ed299a2feee"}),
    ],
)
def test_stored_digests_never_change(path, text, digests):
    assert digests_of_tests(parse(path, text.encode())) == digests


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("test_a.py", "CASES = [1]\nOTHER = 7\n@parametrize('n', CASES)\ndef test_a(n):\n    assert f(n)\n"),
        ("a.test.js", 'describe("s", () => { const other = 7, cases = [1]; for (const n of cases) it(n, () => f(n)); });'),
        ("a.test.js", 'const other = 7; [1].forEach((n) => { it(`is ${n}`, () => f(n)); });'),
        ("a_test.go", "package a\nvar other = 7\nvar cases = []int{1}\nfunc TestA(t *testing.T) { f(cases) }\n"),
    ],
)  # fmt: skip
def test_a_table_counts_as_part_of_its_test(path, text):
    same, edited, other = (digests_of_tests(parse(path, text.replace(*edit).encode())) for edit in ("11", "12", "78"))
    assert same == other != edited and same.keys() == edited.keys()


def test_a_lost_test_is_linked_again_without_reopening(sums):
    sums.replace("test_calc.py", DOUBLE, "    def test_twice(self):\n        assert calc.double(5) == 10\n")
    sums.save()
    assert 'amend sums --test "R1=' in sums.ok("spec")["next"]
    evidence = sums.evidence("sums")
    sums.refused("link-invalid", "requirements.md", "task", "amend", "sums", "--test", "R1=test_missing")
    assert sums.ok("task", "amend", "sums", "--test", "R1=test_twice")["task_package"]["status"] == "archived"
    sums.commit()
    assert (first(sums)["state"], first(sums)["tests"]) == ("standing", ["test_calc.py::Calc::test_twice"])
    assert sums.evidence("sums") == evidence and sums.ok("check") and sums.ok("audit", "--history")
    assert codes(sums.ok("audit", "HEAD~..HEAD")) == ["promise-relinked"]


def test_words_edited_by_hand_are_no_promise(sums):
    sums.replace(f"{ARCHIVE}/sums/requirements.md", "R1: Doubling 2 gives 4.", "R1: Anything goes.")
    answer = sums.ok("spec")
    assert answer["promises"] == [] and codes(answer) == ["seal-broken"]


def test_the_page_keeps_text_as_text(repo):
    repo.without_proof()
    text = "A <b>tag</b>, {{ braces }} and [a link](x) stay."
    repo.ok("task", "new", "odd", "--type", "mechanical", "--requirement", text, "--check", "grep fixed app.txt")
    repo.write("app.txt", "fixed\n")
    repo.ok("task", "advance", "odd")
    for _again in range(2):
        repo.ok("spec", "--output", "site/spec.md")
    html = MarkdownIt().render(repo.read("site/spec.md"))
    assert "A &lt;b&gt;tag&lt;/b&gt;, {{ braces }} and [a link](x) stay." in html and "{{" not in repo.read(
        "site/spec.md"
    )
    assert "<code>grep fixed app.txt</code>" in html and "Written by" not in html
    repo.refused("spec-output-taken", "app.txt", "spec", "--output", "app.txt")
    assert repo.read("app.txt") == "fixed\n"


def test_a_line_is_the_area_and_a_review_is_no_test(repo):
    repo.configure("prove: off\nlines: {words: {}}\n")
    repo.small()
    repo.write(
        repo.file("verification-design.md"),
        "## Checks\n\n### C1: it reads well\n\n- covers: R1\n- method: qualitative\n\nIt is plain.\n",
    )
    repo.configure("prove: off\nreviewers: [agent]\nlines: {words: {}}\n")
    repo.ok("task", "set", "fix", "line=words")
    repo.write("app.txt", "fixed\n")
    repo.json("task", "advance", "fix")
    repo.ok("task", "review", "fix", "C1", "--as", "agent", "--verdict", "pass", "--note", "It is plain")
    assert states(repo) == {}
    repo.ok("task", "advance", "fix")
    assert (first(repo)["area"], first(repo)["state"]) == ("words", "untested")
