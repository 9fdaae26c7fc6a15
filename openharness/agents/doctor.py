"""`doctor`: checks all the wiring, and changes nothing."""

import importlib.util
import os
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from openharness import __version__
from openharness.agents.clients import CLIENTS
from openharness.agents.installation import Installation, condition, described
from openharness.agents.project import Project
from openharness.agents.wiring import GROUP, ignored_findings
from openharness.model.findings import Finding, Refusal, as_warning, finding, refusal
from openharness.model.layout import CONFIG
from openharness.repo.hook_state import hook_state, inactive_hooks, inactive_last_hook, is_declined, outdated_hooks
from openharness.repo.hooks import bypassed
from openharness.repo.programs import on_path
from openharness.tasks.workspace import Workspace

_CODES = {
    "absent": "wiring-missing",
    "deleted": "wiring-missing",
    "outdated": "wiring-outdated",
    "edited": "wiring-edited",
}


class Diagnosis(NamedTuple):
    agents: list[str]
    hook: str  # active, missing or declined
    findings: list[Finding]


def diagnose(workspace: Workspace) -> Diagnosis:
    git, root = workspace.git, workspace.root
    if not workspace.place.is_initialised:
        raise refusal("not-initialised", root + CONFIG)
    hook = hook_state(git)
    findings = [finding("hook-missing", path) for path in inactive_hooks(git) if hook == "missing"]
    findings += [finding("hook-early", path) for path in inactive_last_hook(git) if hook == "active"]
    if hook != "declined" and (around := bypassed(git)):
        hook, findings = ("declined", findings) if is_declined(git) else ("missing", findings + around)
    for path in outdated_hooks(git, root):
        findings.append(finding("wiring-outdated", path, part="the hook script"))
    if git.answer("check-ignore", "--", f"./{root}{CONFIG}"):
        findings.append(finding("config-ignored", root + CONFIG))
    agents: list[str] = []
    try:
        installation = Installation(workspace)
        agents = installation.ledger.agents
        findings += _surroundings(agents, hook == "active" and not os.path.isfile(_hook_python(workspace)))
        findings += list(map(as_warning, installation.ledger.newer_release())) or _wiring(installation)
    except Refusal as refused:
        findings += refused.findings
    return Diagnosis(agents, hook, findings)


def _hook_python(workspace: Workspace) -> str:
    return workspace.git.answer("config", "openharness.python") or ""


def _surroundings(agents: list[str], hook_needs_path: bool) -> Iterator[Finding]:
    if not agents and not hook_needs_path:
        return
    if (program := on_path("openharness")) is None:
        yield finding("program-missing")
    elif (answer := _version_of(program)) != f"openharness {__version__}":
        yield finding("program-differs", program, found=answer[:60] or "nothing", version=__version__)
    if agents and importlib.util.find_spec("mcp") is None:
        yield finding("mcp-extra-missing")


def _version_of(program: str) -> str:
    with suppress(OSError, subprocess.TimeoutExpired):
        done = subprocess.run([program, "--version"], stdin=subprocess.DEVNULL, capture_output=True, timeout=20)
        return done.stdout.decode(errors="replace").strip()
    return ""


def _wiring(installation: Installation) -> list[Finding]:
    ledger, files, findings = installation.ledger, installation.files, installation.findings
    pieces = Project(files, ledger.agents, installation.workspace.policy.language).pieces()
    for path in dict.fromkeys(piece.path for piece in pieces):
        with installation.guarded(path):
            file, recorded = files.open(path), ledger.pieces.get(GROUP, {}).get(path, {})
            states = {each.key: condition(file, each, recorded.get(each.key)) for each in pieces if each.path == path}
            for key in (key for key in states if states[key] != "current"):
                findings.append(finding(_CODES[states[key]], file.shown, part=described(key), init=ledger.init_command))
    for path in (path for group, paths in ledger.pieces.items() if group != GROUP for path in paths):
        if not files.real(path).exists():
            findings.append(finding("wiring-gone", installation.workspace.root + path))
    return [*findings, *_obstacles(installation), *ignored_findings(installation)]


def _obstacles(installation: Installation) -> Iterator[Finding]:
    clients = [client for name, client in CLIENTS.items() if name in installation.ledger.agents]
    for path, obstacle in dict.fromkeys(each for client in clients for each in client.obstacles):
        with suppress(Refusal, ValueError, RecursionError, AttributeError):  # An unreadable file is reported already.
            file = installation.files.open(path)
            if found := obstacle(file.text):
                yield finding("client-hindered", file.shown, cause=found[0], remedy=found[1])
    for client in clients:
        yield from client.user_findings(installation.workspace)
