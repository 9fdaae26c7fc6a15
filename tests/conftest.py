import os
import shutil
import signal
import sys
from pathlib import Path

import promised
import pytest
from hypothesis import settings
from project import Project

# A suite started in the background inherits an ignored Ctrl-C, and would pass that on to the commands it interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


GIT_CONFIG = """\
[user]
name = Tester
email = tester@example.com
[init]
defaultBranch = main
[core]
fsync = none
[maintenance]
auto = false
"""


def isolate(monkeypatch, home):
    """No test sees the developer's git settings, or a repository around the temporary folder."""
    for name in [
        name
        for name in os.environ
        if name.startswith(("GIT_", "PYTEST_", "GITHUB_", "GITLAB_", "OPENHARNESS_")) or name == "CI"
    ]:
        if name != "PYTEST_CURRENT_TEST":
            monkeypatch.delenv(name)
    (config := home / "gitconfig").write_text(GIT_CONFIG)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(config))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_EDITOR", "true")
    monkeypatch.setenv("OPENHARNESS_DEBUG", "1")
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path_factory):
    isolate(monkeypatch, tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """Made once, since copying a repository takes a fraction of the time."""
    folder = tmp_path_factory.mktemp("model")
    with pytest.MonkeyPatch.context() as monkeypatch:
        isolate(monkeypatch, folder)
        project = Project.create(folder / "repo")
        project.ok("init")
        project.save("Set up")
    return project.path


@pytest.fixture
def plain(tmp_path):
    """A git repository with one commit and no OpenHarness."""
    return Project.create(tmp_path / "repo")


@pytest.fixture
def repo(model, tmp_path):
    """An initialised repository with the hook on."""
    project = Project(shutil.copytree(model, tmp_path / "repo", ignore=shutil.ignore_patterns("*.sample")))
    project.git("update-index", "--refresh")
    return project


@pytest.fixture(scope="session")
def sums_model(model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sums")
    with pytest.MonkeyPatch.context() as monkeypatch:
        isolate(monkeypatch, folder)
        project = promised.start(promised.copy_of(model, folder / "repo"))
        promised.plan(project)
        promised.build_double(project)
        promised.build_half(project)
        project.ok("task", "advance", "sums", "--to", "archived")
        project.save()
    return project.path


@pytest.fixture
def sums(sums_model, tmp_path):
    """A Python project whose landed task `sums` promises R1 (doubling) and R2 (halving)."""
    return promised.copy_of(sums_model, tmp_path / "repo")
