"""A project that passed Prettier, markdownlint or mdformat still passes, and their fixes break no seal."""

import shutil

import pytest
from project import ACTIVE, codes
from promised import build_double, build_half, plan, start

TOOLS = {
    "prettier": (("--config", ".prettierrc", "--check", "."), ("--write", ".")),
    "markdownlint": (("--dot", "."), ("--dot", "--fix", ".")),
    "markdownlint-cli2": (("**/*.md",), ("--fix", "**/*.md")),
    "mdformat": (("--check", "."), (".",)),
}
LONG = "A cube is found for any whole number, see https://example.com/a_b, and [this] costs $2 * <n> ~ 立方。"

pytestmark = pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason="needs the formatters")


def test_they_pass_as_before(plain):
    plain.write(".markdownlint.json", "{}\n")
    plain.write(".prettierrc", '{ "singleQuote": true, "tabWidth": 4 }\n')
    plain.write("Makefile", "lint:\n\tmdformat --check .\n")
    plain.ok("init")
    start(plain)
    plan(plain)
    plain.write(
        f"{ACTIVE}/sums/detailed-design.md", plain.read(f"{ACTIVE}/sums/detailed-design.md") + f"### So.\n{LONG}\n"
    )
    build_double(plain)
    build_half(plain)
    plain.ok("task", "advance", "sums", "--to", "archived")
    plain.ok("task", "new", "cube", "--requirement", LONG)
    plain.ok("board")
    plain.save()
    for tool, (check, fix) in TOOLS.items():
        assert (done := plain.spawn(tool, *check)).code == 0, done.text
        plain.spawn(tool, *fix)
    assert plain.git("status", "--porcelain") == ""
    plain.ok("init", "--folder", "plans")
    assert plain.exists("plans/task-packages/.mdformat.toml") and not plain.exists("docs")


def test_their_fixes_break_no_seal_where_the_settings_are_not_read(sums):
    sums.ok("task", "new", "cube", "--type", "mechanical", "--requirement", LONG)
    sums.ok("task", "advance", "cube", "--to", "implementing")
    sums.ok("task", "new", "blank")
    sums.save()
    assert (
        done := sums.spawn("markdownlint", f"{ACTIVE}/cube", f"{ACTIVE}/blank", "docs/archived/*/*/evidence.md")
    ).code == 0, done.text
    for command in (
        ("prettier", "--no-config", "--prose-wrap", "always", "--write"),
        ("markdownlint", "--fix"),
        ("mdformat",),
    ):
        sums.spawn(*command, "docs")
        assert codes(sums.json("check")) == [], command
    assert "evidence.md" in sums.git("status", "--porcelain")
    sums.ok("task", "abandon", "cube", "--reason", "Its history can still be added to")


def test_uninstall_takes_its_lines_back(plain):
    plain.write(".prettierignore", "dist\n")
    plain.write("Makefile", "lint:\n\tmarkdownlint . && mdformat --check .\n")
    plain.save()
    assert {".prettierignore", ".markdownlintignore"} <= set(plain.ok("init")["written"])
    plain.ok("uninstall")
    assert plain.git("status", "--porcelain") == ""
