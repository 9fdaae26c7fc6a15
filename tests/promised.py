"""A small Python project whose archive makes promises."""

import shutil

from project import ACTIVE, DETAILED, Project

CALC = """\
def double(n):
    return n


def half(n):
    return n


def square(n):
    return n * n
"""
TESTS = """\
import unittest

import calc


class Calc(unittest.TestCase):
    def test_square(self):
        self.assertEqual(calc.square(3), 9)
"""
DECISIONS = """\
## Approach

Do the sums.

## Decisions

- R1: multiply, because adding is slow.
- Keep whole numbers, because floats drift.

## Out of scope

- Complex numbers, because nobody asked.
"""
PLAN = ("--requirement", "Doubling 2 gives 4.", "--test", "test_double")
PLAN += ("--requirement", "Half of 8 is 4.", "--test", "test_half")


def start(project):
    project.write("calc.py", CALC)
    project.write("test_calc.py", TESTS)
    project.write(".gitignore", "__pycache__\n")
    project.configure("suite: python -m unittest\n")
    return project


def plan(project, name="sums"):
    project.ok("task", "new", name, *PLAN)
    project.write(f"{ACTIVE}/{name}/overview-design.md", DECISIONS)
    project.write(f"{ACTIVE}/{name}/detailed-design.md", DETAILED)


def add_test(project, name, assertion):
    project.write("test_calc.py", project.read("test_calc.py") + f"\n    def {name}(self):\n        self.{assertion}\n")


def build_double(project):
    project.replace("calc.py", "double(n):\n    return n\n", "double(n):\n    return n * 2\n")
    add_test(project, "test_double", "assertEqual(calc.double(2), 4)")


def build_half(project):
    project.replace("calc.py", "half(n):\n    return n\n", "half(n):\n    return n // 2\n")
    add_test(project, "test_half", "assertEqual(calc.half(8), 4)")


def copy_of(path, folder):
    project = Project(shutil.copytree(path, folder, ignore=shutil.ignore_patterns("*.sample")))
    project.git("update-index", "--refresh")
    return project


def states(project, *options):
    return {each["id"]: each["state"] for each in project.ok("spec", *options)["promises"]}
