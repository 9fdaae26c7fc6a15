"""Any item under Requirements is a requirement, whatever its id, and prose there is not."""

import pytest
from project import ACTIVE, codes
from promised import add_test, states

from openharness.model.documents import parse_document

TABLE = "| Id | Text |\n| - | - |\n"
HEAD = "# Requirements\n\n## Problem\n\nSums are missing.\n\n## Goal\n\nMore sums.\n\n## Requirements\n\n"


def read(body):
    document = parse_document("requirements.md", f"{HEAD}{body}\n".encode(), "path")
    return [item["id"] for item in document["requirements"]], len(document["problems"] + document["overlooked"])


@pytest.mark.parametrize(
    ("body", "second"),
    [
        (f"{TABLE}| R1 | One. |\n| NFR-1 | Two. |", "NFR-1"),
        ("### R1: One.\n\n### NFR-1 Two.", "NFR-1"),
        ("- R1: One.\n- **FR-001** Two.", "FR-001"),
        ("- R1: One.\n\n### Speed\n\n- [req-auth-02] Two.", "REQ-AUTH-02"),
        ("- R1: One.\n- R1.1: Two.", "R1.1"),
        ("1. One.\n\nAC2a: Two.", "AC2a"),
        ("- R1：一条。\n- 非功能1：两条。", "非功能1"),
    ],
)
def test_an_id_of_any_form(body, second):
    assert read(body) == (["R1", second], 0)


@pytest.mark.parametrize(
    "prose",
    [
        "UTF-8 is assumed.", "R1 is the one that matters.", "Python3 is what we run.", "### UTF-8 handling\n\nAs before.",
        "### Out of scope\n\n- NFR-1: Speed.\n- Size.", f"{TABLE}| slug | A name in a link |",
    ],
)  # fmt: skip
def test_prose_is_no_requirement(prose):
    assert read(f"- R1: One.\n\n{prose}") == (["R1"], 0)


@pytest.mark.parametrize(
    "body",
    ["- R1: One.\n\nAlso:\n\n- It is fast.", f"{TABLE}| R1 | One. |\n| | It is fast. |", "- R1: One.\n- D1: Fast."],
)
def test_an_item_with_no_id_is_named(body):
    assert read(body) == (["R1"], 1)


def test_it_must_be_covered_and_becomes_a_promise(sums):
    sums.ok("task", "new", "more", "--type", "mechanical")
    sums.write(f"{ACTIVE}/more/requirements.md", f"{HEAD}{TABLE}| R1 | It cubes. |\n| DB-1 | It negates. |\n")
    plan = "# Plan\n\n## Checks\n\n### C1: sums\n\n- covers: R1\n\n```sh\npython -m unittest\n```\n"
    sums.write(f"{ACTIVE}/more/verification-design.md", plan)
    sums.write(
        "calc.py", sums.read("calc.py") + "\n\ndef cube(n):\n    return n**3\n\n\ndef negate(n):\n    return -n\n"
    )
    add_test(sums, "test_cube", "assertEqual(calc.cube(2), 8)")
    add_test(sums, "test_negate", "assertEqual(calc.negate(2), -2)")
    advance = ("task", "advance", "more", "--to", "archived")
    assert "DB-1" in sums.refused("requirement-uncovered", "verification-design.md", *advance)["message"]
    sums.write(f"{ACTIVE}/more/verification-design.md", plan.replace("R1", "R1, db-1"))
    sums.ok("task", "amend", "more", "--test", "DB-1=test_negate", "--test", "R1=test_cube")
    sums.ok(*advance)
    sums.save()
    assert states(sums)["more:DB-1"] == "standing"
    sums.ok("task", "new", "less", "--type", "mechanical", "--requirement", "It is gone.", "--retires", "more:db-1")


def test_what_an_earlier_release_verified_still_stands(repo, monkeypatch):
    from openharness.model import requirements

    repo.branch()
    repo.small()
    repo.write(repo.file("requirements.md"), repo.read(repo.file("requirements.md")) + "\n### NFR-1: It is fast.\n")
    repo.write("app.txt", "fixed\n")
    with monkeypatch.context() as earlier:
        earlier.setattr(requirements, "_own_label", lambda _block: None)
        repo.ok("task", "advance", "fix", "--to", "archived")
    repo.git("clean", "-dfX")
    repo.commit_refused("requirement-uncovered", "verification-design.md")
    repo.git("checkout", "main")
    repo.git("commit", "--no-verify", "-m", "As it landed")
    assert codes(repo.ok("check")) == []
    assert states(repo) == {"fix:R1": "standing", "fix:NFR-1": "untested"}
