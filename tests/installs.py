"""A source repository to install from, and a home to install into."""

import json
import os
import shutil
import sys
from pathlib import Path

from project import CHECKOUT, Project

TOOLS = Path(sys.executable).parent


class Source(Project):
    """This checkout's files as a repository of their own."""

    @classmethod
    def copy_to(cls, path):
        ignored = shutil.ignore_patterns(".*", "__pycache__", "tests", "docs", "dist", "node_modules")
        source = cls(shutil.copytree(CHECKOUT, path, ignore=ignored))
        source.git("init", "-q")
        source.release("first")
        return source

    def edit(self, mark):
        """Changes the git hook's text, and not the version number."""
        self.write("hooks/pre-commit", self.read("hooks/pre-commit") + f"# {mark}\n")

    def release(self, mark):
        self.edit(mark)
        self.save(mark)

    def clone(self, path):
        self.git("clone", "-q", ".", str(path))
        return Source(path)


class Home:
    """Every place that an installer writes to, and a PATH with only the named installers on it."""

    def __init__(self, path, *installers):
        self.path, self.program = path, path / "bin" / "openharness"
        (tools := path / "tools").mkdir(parents=True)
        for name in installers:
            (tools / name).symlink_to(TOOLS / name)
        folders = os.environ["PATH"].split(os.pathsep)
        clear = [
            each for each in folders if not any(Path(each, name).exists() for name in ("uv", "pipx", "openharness"))
        ]
        # Where a package manager keeps git beside uv, that folder has just gone.
        for name in ("git", "pwsh"):
            if (found := shutil.which(name)) and not shutil.which(name, path=os.pathsep.join(clear)):
                (tools / name).symlink_to(found)
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("OPENHARNESS_")}
        self.environment = inherited | {
            "PATH": os.pathsep.join([str(tools), *clear]), "PYTHON": sys.executable,
            "OPENHARNESS_BIN": str(path / "bin"), "XDG_DATA_HOME": str(path / "data"),
            "UV_TOOL_DIR": str(path / "uv"), "PIPX_HOME": str(path / "pipx"), "PIPX_MAN_DIR": str(path / "man"),
            "POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off",
            "PIP_COMPILE": "0",  # Compiling is most of pip's time.
        }  # fmt: skip

    def spawn(self, project, *command, **variables):
        return project.spawn(*map(str, command), env=self.environment | variables, timeout=600)

    def run(self, project, *command, **variables):
        ran = self.spawn(project, *command, **variables)
        assert ran.code == 0, ran.text
        return ran.text

    def json(self, project, *arguments):
        return json.loads(self.spawn(project, self.program, *arguments, "--json").text)

    @property
    def release(self):
        """The mark of the one copy that is installed."""
        (hook,) = {file.resolve() for file in self.path.glob("**/site-packages/openharness/hooks/pre-commit")}
        return hook.read_text().splitlines()[-1].removeprefix("# ")
