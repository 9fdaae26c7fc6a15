"""uv, Poetry and pip."""

import re
import shlex
import shutil
from collections.abc import Iterable, Mapping

from openharness.model.layout import shell_word
from openharness.repo.walk import files_named
from openharness.runners.managers.base import Folder, Recipe, Toolchain, number_in, table, texts

NEWEST = "3.15"
_MANIFEST = "pyproject.toml"
_SETTINGS = (_MANIFEST, "setup.cfg", "tox.ini", "requirements.txt", "requirements-dev.txt")
_FOR_TESTS, _FOR_DEVELOPERS = ("test", "tests", "testing"), ("dev", "develop", "development")
_REQUIREMENTS_NAMES = ("requirements-{}.txt", "requirements_{}.txt", "{}-requirements.txt", "{}_requirements.txt",
                       "requirements/{}.txt", "{}/requirements.txt")  # fmt: skip
# A private copy stands in for virtual environments only, and Poetry would also install into conda's or the system's.
_POETRY_INSTALL = "env -u CONDA_PREFIX POETRY_VIRTUALENVS_CREATE=true poetry install"


def read(folder: Folder) -> Recipe | None:
    tests = _test_module(folder)
    return _uv(folder, tests) or _poetry(folder, tests) or _pip(folder, tests)


def _uv(folder: Folder, tests: str | None) -> Recipe | None:
    manifest = folder.toml(_MANIFEST)
    holders = [folder, *(each for each in folder.upwards() if manifest and _is_uv_workspace(each))]
    is_locked = any(each.has("uv.lock") for each in holders)
    if not is_locked and not (table(manifest, "tool", "uv") and "project" in manifest):
        return None
    groups, extras = table(manifest, "dependency-groups"), table(manifest, "project", "optional-dependencies")
    default = table(manifest, "tool", "uv").get("default-groups", ["dev"])
    installed = list(groups) if default == "all" else texts(default)
    options = ["--all-packages"] if _is_uv_workspace(folder) else []
    options += _options("--group", [name for name in _for_tests(groups) if name not in installed])
    options += _options("--extra", _for_tests(extras))
    declared = "".join(each.text("uv.lock") + each.text(_MANIFEST) for each in holders)
    lacks_pytest = manifest and tests == "pytest" and not re.search(r"""["']pytest""", declared)
    run = ["uv", "run", *options, *(["--with", "pytest"] if lacks_pytest else [])]
    sync = ["uv", "sync", *(["--locked"] if is_locked else []), *options]
    suite = tests and f"{shlex.join(run)} python -m {tests}"
    setup = [shlex.join(sync)] if manifest else []
    return Recipe("uv", suite, setup, folder.having("uv.lock", _MANIFEST), _toolchain(folder, "uv"))


def _is_uv_workspace(folder: Folder) -> bool:
    return "workspace" in table(folder.toml(_MANIFEST), "tool", "uv")


def _poetry(folder: Folder, tests: str | None) -> Recipe | None:
    manifest = folder.toml(_MANIFEST)
    poetry = table(manifest, "tool", "poetry")
    if not poetry and not folder.has("poetry.lock"):
        return None
    groups = table(poetry, "group")
    extras = table(poetry, "extras") | table(manifest, "project", "optional-dependencies")
    options = _options("--with", [name for name in _for_tests(groups) if table(groups, name).get("optional")])
    options += _options("--extras", _for_tests(extras))
    options += [] if _is_poetry_package(folder, poetry) else ["--no-root"]
    setup = f"{_POETRY_INSTALL} {shlex.join(options)}".strip()
    suite = tests and f"poetry run python -m {tests}"
    return Recipe("Poetry", suite, [setup], folder.having("poetry.lock", _MANIFEST), _toolchain(folder, "poetry"))


def _is_poetry_package(folder: Folder, poetry: Mapping[str, object]) -> bool:
    """Poetry fails on an application that has no module of the project's name."""
    name = table(folder.toml(_MANIFEST), "project").get("name") or poetry.get("name")
    module = re.sub(r"\W", "_", str(name)).lower()[:100]
    places = (f"{start}{module}{end}" for start in ("", "src/") for end in ("", ".py"))
    return "packages" in poetry or any((folder.path / place).exists() for place in places)


def _pip(folder: Folder, tests: str | None) -> Recipe | None:
    files = folder.having("requirements.txt") + _test_requirements_files(folder)
    arguments, declared = _project_arguments(folder)
    declared += "".join(map(folder.text, files))
    if not tests and not files and not arguments:
        return None
    if not re.search(r"(?<![\w.])pytest", declared):
        arguments += _tox_dependencies(folder)
        arguments += ["pytest"] if tests == "pytest" and "pytest" not in arguments else []
    # Apart, since a file with hashes allows nothing else beside it.
    installs = [_options("-r", files), arguments]
    python = "python" if shutil.which("python") else "python3"
    setup = [f"{python} -m pip install {shlex.join(each)}" for each in installs if each]
    suite = tests and f"{python} -m {tests}"
    return Recipe("pip", suite, setup, files + folder.having(_MANIFEST), _toolchain(folder))


def _test_requirements_files(folder: Folder) -> list[str]:
    for words in (_FOR_TESTS, _FOR_DEVELOPERS):
        if files := folder.having(*(name.format(word) for name in _REQUIREMENTS_NAMES for word in words)):
            return folder.having("requirements/base.txt") + files
    return folder.having("requirements/base.txt")


def _project_arguments(folder: Folder) -> tuple[list[str], str]:
    """Returns pip's arguments for the project and its test dependencies, and the text that declares those."""
    manifest = folder.toml(_MANIFEST)
    project, groups = table(manifest, "project"), table(manifest, "dependency-groups")
    extras = _setuptools_extras(folder) | table(project, "optional-dependencies")
    wanted = _for_tests(extras | groups)
    own_extras, own_groups = [name for name in wanted if name in extras], [name for name in wanted if name in groups]
    if "build-system" in manifest or folder.has("setup.py") or (project and (folder.path / "src").is_dir()):
        arguments = ["-e", f".[{','.join(own_extras)}]" if own_extras else "."]
    else:  # An application, which setuptools would refuse to build.
        arguments = texts(project.get("dependencies")) + [each for name in own_extras for each in texts(extras[name])]
    declared = [project.get("dependencies"), *map(extras.get, own_extras), *map(groups.get, own_groups)]
    return arguments + _options("--group", own_groups), str(declared)


def _setuptools_extras(folder: Folder) -> dict[str, str]:
    in_config = re.search(r"(?ms)^\[options\.extras_require\](.*?)(?=^\[|\Z)", folder.text("setup.cfg"))
    extras = dict(re.findall(r"(?m)^(\w+) *=(.*(?:\n[ \t].*)*)", in_config[1] if in_config else ""))
    in_script = folder.text("setup.py").partition("extras_require")[2]
    return extras | dict(re.findall(r"""["'](\w+)["']\s*:\s*(\[[^\]]*|\w+)""", in_script))


def _tox_dependencies(folder: Folder) -> list[str]:
    """Returns those that hold for every environment."""
    section = re.search(r"(?ms)^\[testenv\](.*?)(?=^\[|\Z)", folder.text("tox.ini"))
    listed = section and re.search(r"(?m)^deps *=(.*(?:\n[ \t].*)*)", section[1])
    lines = map(str.strip, listed[1].splitlines() if listed else [])
    return [line for line in lines if re.fullmatch(r"\w[\w.\[\], <>=!~*-]*", line)]


def _for_tests(names: Mapping[str, object]) -> list[str]:
    return [name for name in _FOR_TESTS if name in names] or [name for name in _FOR_DEVELOPERS if name in names]


def _options(option: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (option, value)]


def _test_module(folder: Folder) -> str | None:
    """Returns what follows `python -m` to run the tests."""
    files = list(files_named(str(folder.path), "test*.py", "*_test.py"))[:20]
    is_named = folder.has("pytest.ini") or any("pytest" in folder.text(name) for name in _SETTINGS)
    if any(is_named or re.search(r"(?m)^(?:def test|import pytest)", folder.text(name)) for name in files):
        return "pytest"
    for name in files_named(str(folder.path), "test*.py"):
        if "unittest" in folder.text(name):
            start = name.rpartition("/")[0]
            is_found = not start or (folder.path / start / "__init__.py").exists()
            return "unittest" if is_found else f"unittest discover -s {shell_word(start)}"
    return None


def _toolchain(folder: Folder, manager: str | None = None) -> Toolchain:
    version, file = folder.pinned("python", ".python-version") or (_newest_allowed(folder), None)
    image = f"python:{number_in(version, NEWEST)}"
    if manager:
        return Toolchain("python", image, version, file, from_pypi=(manager,))
    commands = ('python -I -m venv --upgrade-deps "$TOOLS/project"', '. "$TOOLS/project/bin/activate"')
    return Toolchain("python", image, version, file, commands=commands)


def _newest_allowed(folder: Folder) -> str:
    manifest = folder.toml(_MANIFEST)
    allowed = table(manifest, "project").get("requires-python")
    allowed = str(allowed or table(manifest, "tool", "poetry", "dependencies").get("python"))
    if below := re.search(r"<\s*3\.(\d\d?)(?:\.0)?(?![\d.])", allowed):
        return f"3.{int(below[1]) - 1}"
    at_most = re.search(r"(?:^|<=?|==|~(?!=)|~=(?=\s*3\.\d+\.))\s*(3\.\d+)", allowed)
    return at_most[1] if at_most else NEWEST
