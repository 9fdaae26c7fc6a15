"""The manual is true: its commands run, its references are current, and its links lead somewhere."""

import os
import re

import pytest
import reference
from markdown_it import MarkdownIt
from project import CHECKOUT

from openharness.cli.demo import BUGGY_CODE, FAILING_TEST
from openharness.model.messages import tables

CODES = [code for table in tables() for code in table]
PAGES = [*sorted(CHECKOUT.glob("README*.md")), *sorted(CHECKOUT.glob("docs/*.md"))]


def fences(page):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [(token.info.split(), token.content) for token in tokens if token.type == "fence"]


def steady(text):
    return re.sub(
        r"\d{4}-\d\d-\d\d \d\d:\d\d UTC|TASK-\w{8}|\d+\.\d+s|\b[0-9a-f]{7,}\b|\d{8}-\d{6}-\w+", "#", text
    ).strip()


def assert_shows(actual, shown):
    """A line holding only `…` stands for any lines."""
    pattern = "(?s:.*)".join(re.escape(part.strip()) for part in re.split(r"(?m)^ *…$", steady(shown)))
    assert re.fullmatch(pattern, steady(actual)), actual


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_shown(page, plain):
    """Plays a page in the demo's project: `console` blocks run, `file=` blocks are written, `from=` ones compared."""
    plain.write("slug.py", BUGGY_CODE)
    plain.write("test_slug.py", FAILING_TEST)
    plain.write(".gitignore", "__pycache__/\n")
    plain.save()
    for (language, *marks), content in (fence for fence in fences(page) if fence[0]):
        kind, _, path = (marks or [""])[0].partition("=")
        if kind == "file":
            plain.write(path, content)
        elif kind == "from":
            assert_shows(plain.read(path), content)
        elif language == "console":
            for command, shown in re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", content):
                ran = plain.spawn("bash", "-ec", command)
                assert (ran.code != 0) == ("error[" in shown), ran.text
                assert_shows(ran.text, shown or "…")
        elif language == "sh":
            assert all(os.access(CHECKOUT / line.split()[0], os.X_OK) for line in content.splitlines())


def test_help_fits_one_screen_and_names_every_command(plain):
    text = plain.run("--help").text
    assert len(text.splitlines()) <= 24 and max(map(len, text.splitlines())) <= 80
    names = {path.split()[1] for path, _help in reference.commands() if " " in path}
    assert names <= set(re.findall(r"[a-z-]+", text.partition("Commands")[2]))


def test_the_readme_links_every_page():
    for readme in CHECKOUT.glob("README*.md"):
        text = readme.read_text(encoding="utf-8")
        assert [page.name for page in CHECKOUT.glob("docs/*.md") if f"(docs/{page.name})" not in text] == []


def test_references_are_current():
    for name, text in reference.pages().items():
        assert (reference.FOLDER / name).read_text(encoding="utf-8") == text, "run: python tests/reference.py"


def test_no_two_areas_define_one_finding():
    assert len(set(CODES)) == len(CODES)


def test_findings_defined_and_used_are_the_same():
    sources = (file for file in CHECKOUT.glob("openharness/**/*.py") if file.parent.name != "messages")
    code = "".join(file.read_text(encoding="utf-8") for file in sources)
    assert set(re.findall(r'(?:finding|refusal)\(\s*"([a-z0-9-]+)"', code)) <= set(CODES)
    assert [name for name in CODES if f'"{name}"' not in code] == []


@pytest.mark.parametrize("page", [*PAGES, *sorted(reference.FOLDER.glob("*.md"))], ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
