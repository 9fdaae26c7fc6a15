"""`init --ci`: a job that audits each pull request."""

import json
import os
import re
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from openharness.model.findings import Finding, finding
from openharness.repo.git import Git
from openharness.repo.origin import origin
from openharness.tasks.workspace import Workspace

JOB_FILES = {"github": ".github/workflows/openharness.yml", "gitlab": ".gitlab/openharness.yml"}
_PIPELINE, _INCLUDE = ".gitlab-ci.yml", f"include:\n  - local: {JOB_FILES['gitlab']}\n"


def job_files(workspace: Workspace, host: str) -> tuple[dict[str, str], list[Finding]]:
    """The files to write, by their paths from the top level."""
    path, source = JOB_FILES[host], _published_source()
    branch = workspace.trunk.known_name or workspace.trunk.present_branch or "main"
    values = {
        "@BRANCH@": json.dumps(branch),
        "@SOURCE@": json.dumps(source) if source else "${{ vars.OPENHARNESS_SOURCE }}",
        "@VARIABLE@": f"OPENHARNESS_SOURCE: {json.dumps(source)}"
        if source
        else "# OPENHARNESS_SOURCE is a CI variable.",
    }
    template = files(__package__).joinpath(f"jobs/{host}.yml").read_text(encoding="utf-8")
    texts = {path: re.sub("@[A-Z]+@", lambda mark: values[mark[0]], template)}
    findings = [] if source else [finding("ci-source-unknown", path)]
    if host == "gitlab":
        pipeline = Path(workspace.top, _PIPELINE)
        present = pipeline.read_text(encoding="utf-8", errors="replace") if pipeline.exists() else _INCLUDE
        texts |= {_PIPELINE: _INCLUDE} if present == _INCLUDE else {}
        findings += [] if path in present else [finding("ci-not-included", _PIPELINE, job=path)]
    return texts, findings


def _published_source() -> str | None:
    """What pip needs to install this same copy on another machine. Never a name: that one is someone else's."""
    if (source := origin()) is None:
        return None
    url, commit = source.url, source.commit
    if source.path and os.path.exists(os.path.join(source.path, ".git")):
        git = Git(source.path)
        url = git.answer("config", "remote.origin.url") or ""
        # The newest commit of this checkout that the remote has too.
        published = git.text("for-each-ref", "--format=%(objectname)", "refs/remotes/origin").split()
        commit = git.answer("merge-base", commit or "HEAD", *published) if published else None
    parts = urlsplit(re.sub(r"^[\w.-]+@([\w.-]+):/?", r"ssh://\1/", url))
    if not commit or not parts.hostname or parts.scheme not in ("https", "http", "ssh", "git"):
        return None
    # Without the credentials that the URL may hold, and over a protocol that needs no key.
    port = f":{parts.port}" if parts.port and parts.scheme.startswith("http") else ""
    return f"git+{'http' if parts.scheme == 'http' else 'https'}://{parts.hostname}{port}{parts.path}@{commit}"
