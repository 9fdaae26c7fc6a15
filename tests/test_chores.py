"""Under `require_verified`, chores need no task; and a pull request is installed by its own `setup`."""

import pytest
from project import codes

from openharness.syntax.cosmetic import is_cosmetic

CONFIG = ".harness/config.yaml"
REPLAY = ("audit", "main..HEAD", "--replay")


@pytest.fixture
def strict(sums):
    sums.write("limit.lock", "3\n")
    sums.write("package.json", '{"scripts": {"test": "node --test"}, "dependencies": {"left": "1"}}\n')
    sums.write("test_lock.py", "import unittest\n\n\nclass Lock(unittest.TestCase):\n    def test_it(self):\n"
               "        self.assertLess(int(open('limit.lock').read()), 5)\n")  # fmt: skip
    sums.configure("suite: python -m unittest\nrequire_verified: ['*']\nchores: ['*.lock', package.json]\n")
    sums.branch()
    return sums


def test_a_chore_passes_while_the_suite_does(strict):
    strict.write("limit.lock", "4\n")
    strict.replace("package.json", '"1"', '"2"')
    strict.save()
    assert codes(strict.ok("audit")) == ["chores-untried"]
    assert "Audit passed" not in strict.run("audit").text
    answer = strict.ok(*REPLAY)
    assert (codes(answer), answer["chores"]) == ([], ["limit.lock", "package.json"])
    strict.write("limit.lock", "9\n")
    strict.save()
    strict.refused("chore-failed", "limit.lock", *REPLAY)


def test_a_chore_cannot_choose_its_own_rules(strict):
    strict.replace("package.json", "node --test", "true")
    strict.replace("calc.py", "n * n", "n**2")
    strict.replace(CONFIG, "package.json]", "package.json, calc.py]")
    strict.save()
    for code, path in (
        ("unverified-change", "package.json"),
        ("unverified-change", "calc.py"),
        ("policy-loosened", CONFIG),
    ):
        assert (code, path) in [(each["code"], each["path"]) for each in strict.json(*REPLAY)["findings"]]


def test_comments_and_formatting_need_no_task(strict):
    strict.replace("calc.py", "    return n * n\n", '    """Its square."""\n    return (n*n)  # Not a cube.\n')
    strict.save()
    assert codes(strict.ok("audit")) == codes(strict.ok(*REPLAY)) == []
    strict.replace("calc.py", "Not a cube.", "type: ignore")
    strict.save()
    strict.refused("unverified-change", "calc.py", "audit")


@pytest.mark.parametrize(
    ("path", "text", "code"),
    [
        *((f"a.{end}", 'class A {{ /* {} */ int f() {{ return g("{}"); }} }}', "//") for end in ("java", "cs")),
        *((f"a.{end}", '/* {} */ int f() {{ return g("{}"); }}', "//") for end in ("c", "cpp")),
        ("a.kt", '/* {} */ fun f() = g("{}")', "//"),
        ("a.scala", '/* {} */ def f() = g("{}")', "//"),
        ("a.swift", '/* {} */ func f() {{ g("{}") }}', "//"),
        ("a.php", '<?php /* {} */ g("{}");', "//"),
        ("a.rb", '# {}\ng("{}")', "#"),
        ("a.ex", '# {}\ng("{}")', "#"),
        ("a.lua", '-- {}\ng("{}")', "--"),
        ("a.sh", "# {}\ncat <<E\n{}\nE\n", "#"),
        ("a.ts", "// {}\ng(`{}`)", "//"),
        ("a.go", 'package a\n// {}\nvar a = "{}"\n', "//"),
        ("a.rs", '// {}\nconst A: &str = "{}";', "//"),
    ],
)
def test_what_is_only_a_comment(path, text, code):
    old = text.format("One", f"{code} a b").encode()
    assert is_cosmetic(path, old, text.format("Two", f"{code} a b").replace("\n", "\r\n").encode())
    assert not is_cosmetic(path, old, text.format("One", f"{code} a  b").encode())


def test_a_broken_setup_is_mended_with_no_task(repo):
    repo.configure("setup: mkdri build\nalways: test -d build\n")
    repo.branch()
    repo.write("app.txt", "fixed\n")
    repo.save()
    repo.refused("setup-failed", CONFIG, *REPLAY)
    repo.replace(CONFIG, "mkdri", "mkdir")
    repo.save()
    assert codes(repo.ok(*REPLAY)) == ["policy-changed"]


@pytest.mark.parametrize(
    ("setup", "code"), [("mkdri build", "setup-failed"), ("echo >> test_calc.py", "run-disturbed")]
)
def test_a_new_setup_is_tried_before_it_lands(sums, setup, code):
    sums.branch()
    sums.configure(f"suite: python -m unittest\nsetup: {setup}\n")
    assert code in codes(answer := sums.json(*REPLAY)) and not answer["ok"]


def test_a_replay_that_could_not_start_shows_no_tick(repo):
    repo.configure("setup: mkdri build\n")
    repo.branch()
    repo.archived()
    repo.save()
    page = repo.run(*REPLAY, "--format", "markdown").text
    assert "no check was run again" in page and "✅" not in page
