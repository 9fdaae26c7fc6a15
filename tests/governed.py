"""Scripted builders, and loops run with them."""

import contextlib
import io
import json
import os
import shlex
import textwrap

import pytest
from project import PROGRAM

from openharness.cli.main import main

OURS = shlex.join(PROGRAM)


@pytest.fixture(autouse=True)
def attended(monkeypatch):
    """The suite may itself be run by a check or a builder."""
    for name in [name for name in os.environ if name.startswith("OPENHARNESS_") and name != "OPENHARNESS_DEBUG"]:
        monkeypatch.delenv(name)


def task(project, check="grep fixed app.txt", *more):
    """A committed task at `implementing`."""
    project.small("fix", check, *(word for each in more for word in ("--check", each)))
    project.ok("task", "transition", "fix", "implementing")
    project.save()


def by_round(*scripts):
    return "case $OPENHARNESS_ROUND in\n" + "".join(f"{at}) {each} ;;\n" for at, each in enumerate(scripts, 1)) + "esac"


def answer(project, *arguments):
    """The JSON on standard output, with standard error under `progress`."""
    with (
        contextlib.chdir(project.path),
        contextlib.redirect_stdout(output := io.StringIO()),
        contextlib.redirect_stderr(progress := io.StringIO()),
    ):
        code = main([*map(str, arguments), "--json"])
    said = json.loads(output.getvalue())
    assert code == (0 if said["ok"] else 1), said
    return said | {"progress": progress.getvalue()}


def loop(project, builder, *options):
    return answer(project, "loop", "fix", "--builder", builder, *options)


def frozen(project, reason, builder, *options):
    said = loop(project, builder, *options)
    assert (said["loop"]["outcome"], said["loop"]["reason"]) == ("frozen", reason), said
    assert said["findings"][0]["code"] == "loop-frozen" and "--restart" in said["next"]
    return said["loop"]


def verified(project, builder, *options):
    said = loop(project, builder, *options)
    assert said["ok"] and said["loop"]["outcome"] == "verified", said
    assert (said["task_package"]["status"], said["task_package"]["evidence"]) == ("verified", "fresh")
    return said


def unit_tests(project, **words):
    """A test for each name, which passes when app.txt holds its word."""
    methods = "".join(
        f"def test_{name}(self): assert {word!r} in open('app.txt').read()\n" for name, word in words.items()
    )
    project.write("test_app.py", f"import unittest\nclass App(unittest.TestCase):\n{textwrap.indent(methods, '    ')}")
