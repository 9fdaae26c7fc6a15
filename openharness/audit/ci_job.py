"""`init --ci`: a job that audits each pull request."""

import json
import os
import re
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from openharness.model.findings import Finding, Refusal, finding
from openharness.model.yaml_read import read_yaml
from openharness.repo.git import Git
from openharness.repo.origin import origin
from openharness.tasks.workspace import Workspace

JOB_FILES = {"github": ".github/workflows/openharness.yml", "gitlab": ".gitlab/openharness.yml"}
_PIPELINE, _INCLUDE = ".gitlab-ci.yml", f"include:\n  - local: {JOB_FILES['gitlab']}\n"


def job_files(workspace: Workspace, host: str) -> tuple[dict[str, str], list[Finding]]:
    """The files to write, by their paths from the top level."""
    path, source = JOB_FILES[host], _published_source()
    values = {
        "@BRANCH@": json.dumps(workspace.trunk.known_name or workspace.trunk.present_branch or "main"),
        "@SOURCE@": json.dumps(source) if source else "${{ vars.OPENHARNESS_SOURCE }}",
        "@VARIABLE@": f"OPENHARNESS_SOURCE: {json.dumps(source)}" if source else "# Set OPENHARNESS_SOURCE in CI/CD.",
    }
    texts, findings = {}, [] if source else [finding("ci-source-unknown", path)]
    if host == "gitlab":
        file = Path(workspace.top, _PIPELINE)
        pipeline = file.read_text(encoding="utf-8-sig", errors="replace") if file.exists() else _INCLUDE
        settings = _settings(pipeline)
        values["@STAGE@"] = json.dumps(_stage(settings.get("stages")))
        texts = {_PIPELINE: _INCLUDE} if pipeline == _INCLUDE else {}
        if path not in (str(settings.get("include")) if settings else pipeline):
            findings.append(finding("ci-not-included", _PIPELINE, job=path))
    template = files(__package__).joinpath(f"jobs/{host}.yml").read_text(encoding="utf-8")
    return {path: re.sub("@[A-Z]+@", lambda mark: values[mark[0]], template), **texts}, findings


def _settings(pipeline: str) -> dict[str, Any]:
    try:
        return read_yaml(pipeline, _PIPELINE)["data"]
    except Refusal:  # Such as one with a header document, which GitLab allows.
        return {}


def _stage(stages: object) -> str:
    """GitLab rejects the whole pipeline if a job's stage is not listed, and makes none for `.pre` or `.post` alone."""
    own = [each for each in stages if isinstance(each, str) and each[:1] != "."] if isinstance(stages, list) else []
    return "test" if not own or "test" in own else own[0]


def _published_source() -> str | None:
    """What pip needs to install this same copy on another machine. Never a name: that one is someone else's."""
    if (source := origin()) is None:
        return None
    url, commit = source.url, source.commit
    if source.path and os.path.exists(os.path.join(source.path, ".git")):
        git = Git(source.path)
        url = git.text("ls-remote", "--get-url", "origin")  # With `insteadOf` applied; it asks no server.
        # The newest commit of this checkout that the remote has too.
        published = git.text("for-each-ref", "--format=%(objectname)", "refs/remotes/origin").split()
        commit = git.answer("merge-base", commit or "HEAD", *published) if published else None
    parts = urlsplit(re.sub(r"^[\w.-]+@([\w.-]+):/?", r"ssh://\1/", url))
    if not commit or not parts.hostname or parts.scheme not in ("https", "http", "ssh", "git"):
        return None
    # Without the credentials that the URL may hold, and over a protocol that needs no key.
    port = f":{parts.port}" if parts.port and parts.scheme.startswith("http") else ""
    return f"git+{'http' if parts.scheme == 'http' else 'https'}://{parts.hostname}{port}{parts.path}@{commit}"
