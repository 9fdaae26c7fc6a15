"""Makes and runs runtime workflows in a test's project."""

import os
import sys
import textwrap

from project import PROGRAM

WORKFLOWS = ".harness/rwp/workflows"
_SURROUNDINGS = ("OPENHARNESS_WORKFLOW_RUNS", "RWP_", "VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONPATH")


def add(project, code="", name="probe", script="run.py"):
    project.write(
        f"{WORKFLOWS}/{name}/workflow.md", f"---\nname: {name}\ndescription: Looks at {name}.\n---\n\n# Probe\n"
    )
    project.write(f"{WORKFLOWS}/{name}/scripts/{script}", textwrap.dedent(code))


def environment(**variables):
    """Without what the suite inherits when it is itself run by a check, or in an active environment."""
    return {name: value for name, value in os.environ.items() if not name.startswith(_SURROUNDINGS)} | variables


def run(project, *arguments, **variables):
    ran = project.spawn(*PROGRAM, "rwp", "run", *arguments, env=environment(**variables))
    return ran._replace(text=ran.text.replace("\r\n", "\n"))


def make_environment(project, folder=".venv"):
    assert project.spawn(sys.executable, "-m", "venv", "--without-pip", folder).code == 0
    return next((project.path / folder).rglob("site-packages"))
