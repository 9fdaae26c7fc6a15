"""`init` reads the project, `doctor --run` tries what it chose, and the CI job brings the toolchain."""

import json
import shutil

import pytest
from project import codes
from ruamel.yaml import YAML

CONFIG, JOB = ".harness/config.yaml", ".github/workflows/openharness.yml"
PIP = "python -m pip install"
TEST = {"tests/test_a.py": "def test_a(): pass\n"}
NODE = {"package.json": json.dumps({"scripts": {"test": "vitest run"}, "devDependencies": {"vitest": "5"}})}
PROJECTS = {
    "pip": (
        TEST | {"requirements.txt": "six\n", "requirements/test.txt": "pytest\n",
                "pyproject.toml": '\ufeff[build-system]\r\n[project.optional-dependencies]\r\ntests = ["x"]\r\n'},
        "python -m pytest", [f"{PIP} -r requirements.txt -r requirements/test.txt", f"{PIP} -e '.[tests]'"],
    ),
    "uv": (
        TEST | {"uv.lock": "", "pyproject.toml": '[tool.uv.workspace]\n[dependency-groups]\ntest = ["pytest"]\n'},
        "uv run --all-packages --group test python -m pytest", ["uv sync --locked --all-packages --group test"],
    ),
    "Poetry": (
        TEST | {"pyproject.toml": "[tool.poetry.group.test]\noptional = true\n"},
        "poetry run python -m pytest",
        ["env -u CONDA_PREFIX POETRY_VIRTUALENVS_CREATE=true poetry install --with test --no-root"],
    ),
    "npm": (  # A clone lacks an ignored lock file.
        NODE | {"package-lock.json": "{}", ".gitignore": "package-lock.json\n"},
        "npm test", ["npm install --no-package-lock"],
    ),
    "pnpm": (
        {"pnpm-workspace.yaml": "packages: [a]\n", "pnpm-lock.yaml": "", "a/package.json": NODE["package.json"]},
        "pnpm --recursive test", ["pnpm install --config.confirm-modules-purge=false --frozen-lockfile"],
    ),
    "yarn": (NODE | {"yarn.lock": "__metadata:\n"}, "yarn test", ["yarn install --immutable"]),
    "Go": (
        {"go.work": "use (\n\t./a // first\n\tb\n)\n", "a/go.mod": "require x v1.0.0\n"},
        "go test ./a/... ./b/...", ["go mod download"],
    ),
    "Cargo": ({"Cargo.toml": "[workspace]\n"}, "cargo test --workspace", ["cargo fetch"]),
    "Maven": ({"pom.xml": "<project/>"}, "mvn test", ["mvn --batch-mode test-compile"]),
    "Gradle": ({"build.gradle": "", "gradlew": ""}, "sh gradlew test", ["sh gradlew testClasses"]),
}  # fmt: skip


def write(project, files):
    for path, text in files.items():
        project.write(path, text)


def read_yaml(project, path):
    return YAML(typ="safe").load(project.read(path))


@pytest.mark.parametrize("manager", PROJECTS)
def test_init_writes_each_managers_suite_and_setup(plain, manager):
    files, suite, setup = PROJECTS[manager]
    write(plain, files)
    answer = plain.ok("init", "--no-hook")
    assert (answer["managers"], answer["suite"], answer["setup"]) == ([manager], suite, setup)
    assert read_yaml(plain, CONFIG)["setup"] == setup


@pytest.mark.parametrize("broken", ["{", "[1]", '{"scripts": 1, "engines": [], "packageManager": 2}'])
def test_a_broken_manifest_is_named(plain, broken):
    write(plain, {"package.json": broken, "pyproject.toml": broken + "="})
    answer = plain.ok("init", "--no-hook", "--ci", "github")
    assert "manifest-unreadable" in codes(answer) and answer["suite"] is None


def test_uninstall_keeps_only_an_edited_setup(plain):
    write(plain, NODE | {"package-lock.json": "{}"})
    assert "The setup is `npm ci`" in plain.run("init").text
    assert "# chores: [package-lock.json, package.json]" in plain.read(CONFIG)
    plain.write("package.json", "{}")
    plain.ok("uninstall")
    assert not plain.exists(CONFIG)
    write(plain, NODE)
    plain.ok("init")
    plain.replace(CONFIG, "npm ci", "npm ci --ignore-scripts")
    assert "wiring-kept" in codes(plain.ok("uninstall")) and plain.exists(CONFIG)


def test_doctor_tries_setup_and_suite_in_a_copy(repo):
    repo.write(CONFIG, "setup: [touch built, no-such-program]\nsuite: test -e built\n")
    assert repo.ok("doctor")["tried"] == []
    failure = repo.run("doctor", "--run")
    assert failure.code == 1 and "`no-such-program`" in failure.text and "install what it cannot find" in failure.text
    repo.replace(CONFIG, ", no-such-program", "")
    tried = repo.ok("doctor", "--run")["tried"]
    assert [(each["key"], each["passed"]) for each in tried] == [("setup", True), ("suite", True)]
    assert not repo.exists("built")


def test_github_job_brings_the_projects_toolchains(plain):
    files = {".python-version": "3.12\n", "go.mod": "go 1.25\n", ".gitmodules": "", "a.bin": "",
             ".gitattributes": "*.bin filter=lfs\n", "pnpm-lock.yaml": "lockfileVersion: '6.0'\n"}  # fmt: skip
    write(plain, NODE | files | PROJECTS["uv"][0] | PROJECTS["Maven"][0])
    plain.ok("init", "--no-hook", "--ci", "github")
    checkout, own, install, go, node, python, java, audit = read_yaml(plain, JOB)["jobs"]["audit"]["steps"]
    assert checkout["with"]["submodules"] == "recursive" and checkout["with"]["lfs"]
    assert own["with"]["update-environment"] is False and python["with"] == {"python-version-file": ".python-version"}
    assert (go["with"]["go-version-file"], node["with"]["node-version"]) == ("go.mod", "26")
    assert "setup-java" in java["uses"] and "install_program uv" in install["run"] and "pnpm@8" in audit["run"]
    if not shutil.which("zizmor") or not shutil.which("actionlint"):
        pytest.skip("zizmor or actionlint is not installed")
    assert plain.spawn("actionlint") == (0, "")
    assert (linted := plain.spawn("zizmor", "--offline", JOB)).code == 0, linted.text


def test_the_job_holds_its_source_so_a_fork_needs_no_variable(plain, monkeypatch):
    plain.write("tools/our copy.whl", "")
    for asked, held in {
        "git+ssh://git@example.com/tool.git@v1": "git+https://example.com/tool.git@v1",
        str(plain.path / "tools/our copy.whl"): "file://${{ github.workspace }}/tools/our%20copy.whl",
    }.items():
        monkeypatch.setenv("OPENHARNESS_SOURCE", asked)
        plain.ok("init", "--no-hook", "--ci", "github")
        assert f'OPENHARNESS_SOURCE: "{held}"' in plain.read(JOB) and "vars." not in plain.read(JOB)
    monkeypatch.setenv("OPENHARNESS_SOURCE", "openharness")
    assert "ci-source-invalid" in codes(plain.json("init", "--ci", "github"))


def test_gitlab_job_makes_no_merge_request_pipeline_of_its_own(plain):
    write(plain, NODE | {".nvmrc": "v24.1\r\n", "ci/a.yml": "a: {only: [merge_requests]}\n"})
    rule = "if: $CI_PIPELINE_SOURCE == 'merge_request_event'"
    for pipeline, joins in {
        "test: {script: x}": False,
        f"test: {{rules: [{{{rule}, changes: [a]}}]}}": False,
        f"workflow: {{rules: [{{{rule}, when: never}}]}}": False,
        f"workflow: {{rules: [{{{rule}}}]}}": True,
        f".base: {{rules: [{{{rule}}}]}}\ntest: {{extends: .base}}": True,
        "include: [{local: /ci/a.yml}]": True,
    }.items():
        plain.write(".gitlab-ci.yml", pipeline)
        plain.ok("init", "--no-hook", "--ci", "gitlab")
        job = read_yaml(plain, ".gitlab/openharness.yml")["openharness-audit"]
        assert (job["rules"] != [{"if": "$CI_COMMIT_BRANCH"}], job["image"]) == (joins, "node:24.1"), pipeline
