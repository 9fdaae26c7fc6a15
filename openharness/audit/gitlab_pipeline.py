"""What a project's own GitLab pipeline asks of a job that joins it."""

import re
from pathlib import Path
from typing import Any

from openharness.model.findings import Refusal
from openharness.model.yaml_read import as_list, read_yaml
from openharness.runners.base import text_of
from openharness.runners.managers.base import table, texts

PIPELINE = ".gitlab-ci.yml"
# A further condition might leave our job alone in the pipeline, so only these count.
_EVERY_MERGE_REQUEST = re.compile(r"""\$CI_PIPELINE_SOURCE *== *["']merge_request_event["']|\$CI_MERGE_REQUEST_II?D""")


def settings_of(text: str) -> dict[str, Any]:
    try:
        return table(read_yaml(text, PIPELINE)["data"])
    except Refusal:  # Such as one with a header document, which GitLab allows.
        return {}


def stage_for(settings: dict[str, Any]) -> str:
    """GitLab rejects the whole pipeline if a job's stage is not listed, and makes none for `.pre` or `.post` alone."""
    own = [each for each in texts(settings.get("stages")) if each[:1] != "."]
    return "test" if not own or "test" in own else own[0]


def has_merge_request_pipelines(top: str, settings: dict[str, Any], own_file: str) -> bool:
    """Whether the project's own jobs make one for each merge request."""
    included: dict[str, Any] = {}
    for each in as_list(settings.get("include")):
        name = str(table(each).get("local", each)).lstrip("/")
        if "Workflows/MergeRequest-Pipelines" in name:
            return True
        if name != own_file and re.fullmatch(r"\w[\w./-]*|\.\w[\w./-]*", name):
            included |= settings_of(text_of(Path(top, name)))
    settings = included | settings
    # With `workflow` rules, those decide which pipelines there are.
    if "rules" in table(settings, "workflow"):
        return _runs_for_merge_requests(settings["workflow"])
    jobs = [table(job) for name, job in settings.items() if not str(name).startswith(".")]
    return any(_runs_for_merge_requests(_with_parents(job, settings)) for job in jobs)


def _with_parents(job: dict[str, Any], settings: dict[str, Any]) -> dict[str, Any]:
    parents = [table(settings, name) for name in texts(as_list(job.get("extends")))]
    return {key: value for each in (*parents, job) for key, value in each.items()}


def _runs_for_merge_requests(job: dict[str, Any]) -> bool:
    for rule in map(table, as_list(job.get("rules"))):
        conditions = str(rule.get("if", "")).split("||")
        if "changes" not in rule and any(_EVERY_MERGE_REQUEST.fullmatch(each.strip()) for each in conditions):
            return rule.get("when") != "never"
    return "merge_requests" in texts(job.get("only"))
