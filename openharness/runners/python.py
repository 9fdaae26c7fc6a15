"""pytest and unittest, also behind tox. Their names come from the hooks in `hooks/python/`."""

import os
import re
import tomllib
from collections import Counter

from openharness.runners.base import HOOKS, Launch, TestRunner, remainder_passed

_WORD = r"(?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?|rerun|subtests \w+|tests? collected)"
_PART = rf"\d{{1,9}}(?:/\d+)? {_WORD}(?: \(\d+ deselected\))?"


def _toml_settings(text: str) -> object:
    tools = tomllib.loads(text).get("tool", {})
    return tools.get("pytest"), tools.get("tox")


def _ini_settings(text: str) -> object:
    return re.findall(r"(?ms)^\[tool:pytest\].*?(?=^\[|\Z)", text)


def _make_settings(text: str) -> object:
    return re.findall(r"(?m)^(?:test|check)[\w-]* ?:.*(?:\n\t.*)*", text)


class Pytest(TestRunner):
    name = "pytest"
    marks = (" passed", " failed", " skipped", " deselected", " xfailed", " error", "no tests ", " collected")
    summary = rf"(?:=+ )?(?:{_PART}(?:, {_PART}){{0,9}}|no tests (?:ran|collected))(?= in [\d.]+ ?s)"
    settings = {
        "pytest.ini": None, ".pytest.ini": None, "pytest.toml": None, "pyproject.toml": _toml_settings,
        "setup.cfg": _ini_settings, "Makefile": _make_settings,
    }  # fmt: skip

    def prepare(self, launch: Launch) -> None:
        launch.prepend("PYTHONPATH", str(HOOKS / "python"), os.pathsep, ("python", "python3", "pytest", "uv", "poetry"))


class Unittest(TestRunner):
    name = "unittest"
    marks = ("Ran ",)
    summary = r"Ran (\d{1,9}) tests? in [\d.]+s\n\n(?:OK|FAILED|NO TESTS RAN)(?: \(([a-z =\d,]{1,200})\))?$"

    def count(self, found: re.Match[str]) -> Counter[str]:
        details = re.findall(r"([a-z][a-z ]+)=(\d{1,9})", found[2] or "")
        numbers = Counter({name: int(number) for name, number in details})
        failed = numbers["failures"] + numbers["errors"] + numbers["unexpected successes"]
        total, skipped = int(found[1]), numbers["skipped"] + numbers["expected failures"]
        return remainder_passed(total, failed, skipped)


class Tox(TestRunner):
    settings = {"tox.ini": None, "tox.toml": None, "noxfile.py": None}

    def prepare(self, launch: Launch) -> None:
        # tox gives its commands only the variables that it is told to.
        passed = "PYTHONPATH,OPENHARNESS_*"
        overrides = [f"testenv.pass_env+={passed}", f"env_run_base.pass_env+={passed}"]
        overrides += [f"tool.tox.env_run_base.pass_env+={passed}", launch.environment.get("TOX_OVERRIDE", "")]
        launch.environment["TOX_OVERRIDE"] = ";".join(filter(None, overrides))
