"""`update`: the source, then the program, then the project's wiring."""

import json
import os
import sys
from typing import NamedTuple

# Loaded now: after the reinstall, an import would read the new release's file.
import openharness.model.messages  # noqa: F401
from openharness.model.findings import Finding, finding, refusal
from openharness.repo.origin import Origin, origin
from openharness.repo.root import exact_place, find_place
from openharness.setup.programs import complaint, output_of, run
from openharness.setup.reinstall import reinstall
from openharness.setup.source import fast_forward, has_moved

_PROGRAM = (sys.executable, "-P", "-m", "openharness")


class Updated(NamedTuple):
    source: str
    reinstalled: bool
    version: str
    refreshed: str | None  # The root whose wiring was refreshed.
    written: list[str]
    findings: list[Finding]


def update(start: str, *, from_working_copy: bool) -> Updated:
    place = find_place(start) if exact_place(start).in_git else None
    recorded = _recorded_source()
    source = recorded.path or recorded.url
    is_folder = not recorded.commit and os.path.isdir(source)
    if from_working_copy and not is_folder:
        raise refusal("update-no-working-copy", source)
    findings = fast_forward(source) if is_folder and not from_working_copy else []
    # Nothing records which state of a folder was installed.
    if is_needed := not recorded.commit or has_moved(recorded):
        reinstall(recorded)
    version = output_of(source, "starting the program from", *_PROGRAM, "--version").split()[-1]
    if not place or not place.is_initialised:
        return Updated(source, is_needed, version, None, [], findings)
    root = os.path.normpath(f"{place.top}/{place.root}")
    is_refreshed, written, problems = _refresh(root)
    return Updated(source, is_needed, version, root if is_refreshed else None, written, findings + problems)


def _recorded_source() -> Origin:
    if not (recorded := origin()):
        raise refusal("update-source-unknown", sys.prefix)
    if recorded.path and not os.path.exists(recorded.path):
        raise refusal("update-source-missing", recorded.path)
    return recorded


def _refresh(root: str) -> tuple[bool, list[str], list[Finding]]:
    """By the new program, which alone knows the new wiring."""
    done = run(*_PROGRAM, "--repo", root, "init", "--refresh", "--json")
    try:
        answer = json.loads(done.stdout)
    except ValueError:
        return False, [], [finding("update-failed", root, step="refreshing", cause=complaint(done))]
    findings = [Finding._make(item[key] for key in Finding._fields) for item in answer["findings"]]
    return answer["ok"], answer.get("written", []), findings
