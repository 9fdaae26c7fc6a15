"""The texts that agents read, which ship in `skills/` with a `.zh.md` beside each English file."""

import json
import os
from contextlib import suppress
from typing import NamedTuple

from openharness.model.findings import Refusal
from openharness.model.formatter_settings import NOT_LINTED, SETTINGS
from openharness.model.text import decode_resolved
from openharness.repo.files import read_file
from openharness.tasks.workspace import Workspace

NAME = "using-openharness"
INSTALLED = f".agents/skills/{NAME}"
LEDGER = ".harness/installed.json"
# The skill's text is not the project's to style, and mdformat would destroy the front matter that clients need.
_FORMATTER_SETTINGS = dict([SETTINGS["mdformat"], SETTINGS["prettier"]])
_GUIDES = {
    "proposing": "proposing",
    "overview_designing": "exploring-solution-space",
    "detailed_designing": "detailed-design",
    "verification_designing": "verification-designing",
    "implementing": "implementing",
    "verifying": "verifying",
    "verified": "verifying",  # `advance` passes through `verifying` without resting there.
}


class Guide(NamedTuple):
    name: str
    text: str


def _folder() -> str:
    package = os.path.dirname(os.path.dirname(__file__))
    # A wheel carries `skills/` inside the package; a checkout has it beside.
    return f"{package if os.path.isdir(f'{package}/skills') else os.path.dirname(package)}/skills"


def shipped(path: str, language: str) -> str:
    path = path if language == "en" else f"{path.removesuffix('.md')}.{language}.md"
    with open(f"{_folder()}/{path}", encoding="utf-8") as file:
        return file.read()


def skill_files(language: str) -> dict[str, str]:
    paths = ["SKILL.md"]
    for part in ("states", "references"):
        paths += [f"{part}/{name}" for name in sorted(os.listdir(f"{_folder()}/{NAME}/{part}")) if name.count(".") == 1]
    texts = {path: shipped(f"{NAME}/{path}", language) for path in paths if path.endswith(".md")}
    return {path: f"{text}\n{NOT_LINTED}\n" for path, text in texts.items()} | _FORMATTER_SETTINGS


def guide_for(workspace: Workspace, state: str) -> Guide | None:
    if (name := _GUIDES.get(state)) is None:
        return None
    try:
        language = workspace.policy.language
    except Refusal:
        language = "en"  # A task can be viewed under a broken config.
    path = f"states/{name}.md"
    text = _own_copy(workspace, path, language)
    text = (shipped(f"{NAME}/{path}", language) if text is None else text).replace(NOT_LINTED, "").strip()
    return Guide(name, text) if text else None


def _own_copy(workspace: Workspace, path: str, language: str) -> str | None:
    """The project's copy, which it may have edited, unless that was installed in another language."""
    content = read_file(workspace.top, f"{workspace.root}{INSTALLED}/{path}")
    if isinstance(content, bytes) and isinstance(ledger := read_file(workspace.top, workspace.root + LEDGER), bytes):
        with suppress(Refusal, ValueError, LookupError, TypeError, RecursionError):
            if json.loads(ledger)["language"] == language:
                return decode_resolved(content, path)
    return None
