import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from project import Project

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path_factory):
    """No test sees the developer's git settings, or a repository around the temporary folder."""
    for name in [name for name in os.environ if name.startswith(("GIT_", "PYTEST_", "GITHUB_"))]:
        if name != "PYTEST_CURRENT_TEST":
            monkeypatch.delenv(name)
    config = tmp_path_factory.mktemp("home") / "gitconfig"
    config.write_text("[user]\nname = Tester\nemail = tester@example.com\n[init]\ndefaultBranch = main\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(config))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_EDITOR", "true")
    monkeypatch.setenv("OPENHARNESS_DEBUG", "1")
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.fixture
def plain(tmp_path):
    """A git repository with one commit and no OpenHarness."""
    return Project.create(tmp_path / "repo")


@pytest.fixture
def repo(plain):
    """An initialised repository with the hook on."""
    plain.ok("init")
    plain.save("Set up")
    return plain
