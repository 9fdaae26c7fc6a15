"""`init --ci`: a job that sets up the project's toolchain, and audits each pull request."""

import json
import re
import shlex
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from openharness.audit.ci_source import job_source
from openharness.audit.gitlab_pipeline import PIPELINE, has_merge_request_pipelines, settings_of, stage_for
from openharness.model.findings import Finding, finding
from openharness.runners.base import text_of
from openharness.runners.managers.base import Toolchain
from openharness.runners.managers.project import read_project
from openharness.runners.managers.python import NEWEST
from openharness.tasks.workspace import Workspace

JOB_FILES = {"github": ".github/workflows/openharness.yml", "gitlab": ".gitlab/openharness.yml"}
_INCLUDE = f"include:\n  - local: {JOB_FILES['gitlab']}\n"
_UNFORMATTED = "# prettier-ignore\n"
# Each language's action and its fixed inputs. A cache would let one run's files answer for another's.
_ACTIONS = {
    "python": ["actions/setup-python@6d4fd22b20465ccc0f7354476588e8df7c9ca0e0 # v7.1.0"],
    "node": ["actions/setup-node@8fccf151e3ba8038c300f83b40c8fd1e94f9c5ce # v7.2.0", "package-manager-cache: false"],
    "go": ["actions/setup-go@d8cbb8045d7f43706b9177cceb36c1f91a6644d5 # v7.1.0", "cache: false"],
    "java": ["actions/setup-java@d1374f8ac74474200d16ef8ecee22c7ae7a51880 # v6.3.0", "distribution: temurin"],
}
_ON_GITHUBS_RUNNERS = ("rust",)
_WAIVER = " # zizmor: ignore[adhoc-packages] The package manager is needed before any lock file can be read."
_MERGE_REQUEST_RULES = """\
- if: $CI_PIPELINE_SOURCE == "merge_request_event" && $CI_MERGE_REQUEST_SOURCE_PROJECT_ID == $CI_PROJECT_ID
# A fork's code runs only in the fork's own project, never with this one's job token.
- if: $CI_PIPELINE_SOURCE == "merge_request_event"
  when: never
- if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"""
_BRANCH_RULES = """\
# Branch pipelines only: a merge request pipeline with this job alone would hide your other jobs' failures.
- if: $CI_COMMIT_BRANCH"""

type _Marks = dict[str, list[str]]  # The lines that take each mark's place in a template.


class _Needs(NamedTuple):
    source: str | None
    toolchains: list[Toolchain]
    has_submodules: bool


def job_files(workspace: Workspace, host: str) -> tuple[dict[str, str], list[Finding]]:
    """The files to write, by their paths from the top level."""
    path, texts = JOB_FILES[host], {}
    toolchains = [each.toolchain for each in read_project(workspace.git, workspace.root).recipes]
    needs = _Needs(job_source(workspace.top), toolchains, Path(workspace.top, ".gitmodules").is_file())
    findings = [] if needs.source else [finding("ci-source-unknown", path)]
    if host == "github":
        marks = _github_marks(workspace, needs)
        installed = [each for each in toolchains if each.language in (*_ACTIONS, *_ON_GITHUBS_RUNNERS)]
    else:
        file = Path(workspace.top, PIPELINE)
        pipeline = text_of(file) if file.exists() else _INCLUDE
        marks, installed = _gitlab_marks(workspace, needs, pipeline), toolchains[:1]  # A job has one image.
        texts = {PIPELINE: _UNFORMATTED + _INCLUDE} if pipeline.removeprefix(_UNFORMATTED) == _INCLUDE else {}
        if path not in (str(settings.get("include")) if (settings := settings_of(pipeline)) else pipeline):
            findings.append(finding("ci-not-included", PIPELINE, job=path))
    missing = [each.language for each in toolchains if each not in installed]
    findings += [finding("ci-toolchain-missing", path, language=language) for language in missing]
    marks |= _script_marks(installed, workspace.root)
    return {path: _filled(_template(f"{host}.yml"), marks), **texts}, findings


def _script_marks(toolchains: list[Toolchain], root: str) -> _Marks:
    programs = [f"install_program {name} {name}" for each in toolchains for name in each.from_pypi]
    commands = [command for each in toolchains for command in each.commands]
    if commands and root:
        # GitHub would take `${{` for its own, even inside quotes.
        folder = shlex.quote(f"./{root}").replace("${{", "$''{{")
        commands = [*f"cd {folder}".split("\n"), *commands, 'cd "$OLDPWD"']
    return {"INSTALL": [*_template("install.sh").splitlines(), *programs], "PREPARE": commands}


def _github_marks(workspace: Workspace, needs: _Needs) -> _Marks:
    source = needs.source or "${{ vars.OPENHARNESS_SOURCE }}"
    if source.endswith(".whl"):
        source = "file://${{ github.workspace }}/" + source
    branch = workspace.policy.default_branch or workspace.trunk.known_name or workspace.trunk.present_branch or "main"
    has_lfs = bool(workspace.git.run("ls-files", "--cached", "--others", "--exclude-standard", ":(attr:filter=lfs)"))
    installs_a_manager = any(each.language == "node" and each.commands for each in needs.toolchains)
    return {
        "WAIVER": [_WAIVER if installs_a_manager else ""],
        "BRANCH": [json.dumps(re.sub(r"[+!]", r"\\\g<0>", branch))],  # It is read as a pattern.
        "SOURCE": [json.dumps(source)],
        "SETUPPYTHON": _ACTIONS["python"][:1],
        "CHECKOUT": ["submodules: recursive"] * needs.has_submodules + ["lfs: true"] * has_lfs,
        "TOOLCHAINS": [line for each in needs.toolchains if each.language in _ACTIONS for line in _setup_step(each)],
    }


def _setup_step(toolchain: Toolchain) -> list[str]:
    action, *inputs = _ACTIONS[toolchain.language]
    key = f"{toolchain.language}-version-file" if toolchain.version_file else f"{toolchain.language}-version"
    value = json.dumps((toolchain.version_file or toolchain.version).replace("${{", "${{ '${{' }}"))
    return [f"- uses: {action}", "  with:", *(f"    {line}" for line in (f"{key}: {value}", *inputs))]


def _gitlab_marks(workspace: Workspace, needs: _Needs, pipeline: str) -> _Marks:
    settings, source = settings_of(pipeline), needs.source
    if source and source.endswith(".whl"):
        source = f"file://$CI_PROJECT_DIR/{source}"
    variables = [f"OPENHARNESS_SOURCE: {json.dumps(source)}" if source else "# Set OPENHARNESS_SOURCE in CI/CD."]
    if needs.has_submodules:
        variables += ["GIT_SUBMODULE_STRATEGY: recursive", 'GIT_SUBMODULE_FORCE_HTTPS: "true"']
    joins_merge_requests = has_merge_request_pipelines(workspace.top, settings, JOB_FILES["gitlab"])
    return {
        "IMAGE": [needs.toolchains[0].image if needs.toolchains else f"python:{NEWEST}"],
        "STAGE": [json.dumps(stage_for(settings))],
        "VARIABLES": variables,
        "RULES": (_MERGE_REQUEST_RULES if joins_merge_requests else _BRANCH_RULES).splitlines(),
    }


def _template(name: str) -> str:
    return files(__package__).joinpath(f"jobs/{name}").read_text(encoding="utf-8")


def _filled(template: str, marks: _Marks) -> str:
    """A line with a mark is written once for each of the mark's lines."""

    def repeated(line: re.Match[str]) -> str:
        return "".join(f"{line[1]}{value}{line[3]}" for value in marks[line[2]])

    return re.sub(r"(?m)^(.*)@([A-Z]+)@(.*\n)", repeated, template)
