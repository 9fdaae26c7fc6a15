"""Takes out each rule of the judge in turn, and expects a test to fail.

    PYTHONPATH=tests python -m campaigns.rules [--minutes N] [--only TEXT] [TEST…]

A rule is a place in `gates/` that makes a finding, passes on another's findings, or gives one of several reasons for
one. In a copy of the code each is wrapped in a switch. One run of the tests notes where each rule fires, and then only
those tests are run without it.
"""

import argparse
import ast
import compileall
import os
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
FILES = "faults_rules shortcuts plan_changes reviews team audit import_gates original_tool bad_input"
TESTS_TRIED = 6
SWITCH = """
def _rule(name, value):
    import os
    if os.environ.get("RULE_OUT") == name:
        return []
    if value and (log := os.environ.get("RULE_LOG")):
        with open(log, "a") as file:
            file.write(f"{name}\\t{os.environ['PYTEST_CURRENT_TEST'].rpartition(' ')[0]}\\n")
    return value
"""


def called(node):
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def makes_a_finding(*nodes):
    return any(called(inner) == "finding" for node in nodes for inner in ast.walk(node))


class Switches(ast.NodeTransformer):
    def __init__(self, file):
        self.file, self.rules = file, {}

    def switched(self, node, source):
        name = f"{self.file}:{source.lineno}:{source.col_offset}"
        self.rules[name] = re.sub(r"_rule\('.*?', ", "", ast.unparse(source))[:90]
        return ast.Call(ast.Name("_rule", ast.Load()), [ast.Constant(name), node], [])

    def visit(self, node):
        self.generic_visit(node)
        if (called(node) == "append" and "findings" in ast.unparse(node.func)) or (
            called(node) == "append" and makes_a_finding(node)
        ):
            node.func.attr, node.args = "extend", [self.switched(ast.List(node.args, ast.Load()), node)]
        elif called(node).endswith(("_findings", "_guarded")) or (
            isinstance(node, ast.List | ast.ListComp) and makes_a_finding(node)
        ):
            return self.switched(node, node)
        elif isinstance(node, ast.If) and isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.Or):
            if makes_a_finding(*node.body):
                node.test.values = [self.switched(reason, reason) for reason in node.test.values]
        elif isinstance(node, ast.Assign) and ast.unparse(node).startswith("keys["):
            node.value = self.switched(node.value, node)
        return node


def switched_copy(folder):
    for part in ("openharness", "hooks", "skills", "tests"):
        shutil.copytree(CHECKOUT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(CHECKOUT / "pyproject.toml", folder)
    rules = {}
    for file in sorted(folder.glob("openharness/gates/*.py")):
        tree = (switches := Switches(file.name)).visit(ast.parse(file.read_text(encoding="utf-8")))
        file.write_text(f"{ast.unparse(tree)}\n{SWITCH}", encoding="utf-8")
        rules |= switches.rules
    compileall.compile_dir(folder / "openharness", quiet=1)
    return rules


def run_tests(tests, **variables):
    """Pytest's exit code, from a fork in which the libraries are already imported."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    os.environ.update(variables)
    os.dup2(os.open("pytest.log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 1)
    code = pytest.main(["-x", "-q", "--tb=line", "--assert=plain", "--basetemp=scratch", *tests])
    sys.stdout.flush()
    os._exit(code)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--only", default="", help="a regular expression for the rules' places")
    parser.add_argument("tests", nargs="*", default=[f"tests/test_{name}.py" for name in FILES.split()])
    options = parser.parse_args()
    deadline, unnoticed = time.monotonic() + 60 * options.minutes, 0
    with tempfile.TemporaryDirectory() as folder:
        rules = {name: text for name, text in switched_copy(Path(folder)).items() if re.match(options.only, name)}
        os.chdir(folder)
        sys.path.insert(0, folder)
        os.environ.update(PYTHONPATH=folder, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
        for name in ("hypothesis.strategies", "jsonschema", "markdown_it", "ruamel.yaml", "openharness.cli.main"):
            __import__(name)
        if run_tests(options.tests, RULE_LOG=f"{folder}/fired"):
            sys.exit(f"The tests fail with every rule in:\n{Path('pytest.log').read_text()}")
        fired = [line.split("\t") for line in dict.fromkeys(Path("fired").read_text().splitlines())]
        for name, text in rules.items():
            tests = [test for rule, test in fired if rule == name]
            # A test in which few rules fire is the likeliest to be about this one.
            tests.sort(key=lambda test: sum(other == test for _rule, other in fired))
            if time.monotonic() > deadline:
                result = "NOT TRIED"
            else:
                result = "caught" if tests and run_tests(tests[:TESTS_TRIED], RULE_OUT=name) == 1 else "UNNOTICED"
            unnoticed += result != "caught"
            print(f"{result:9} {name:22} fires in {len(tests):2}  {text}", flush=True)
    print(f"{len(rules) - unnoticed} of {len(rules)} rules caught")
    return bool(unnoticed)


if __name__ == "__main__":
    sys.exit(main())
