"""How a loop ends: the gates that it passes, the summary in the package, and what a person should look at."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from openharness.governance.loop.opening import NOTE_START
from openharness.governance.loop.picture import changes
from openharness.governance.loop.state import FROZEN, VERIFIED, WAITING, Round, State
from openharness.governance.loop.steps import Steps
from openharness.governance.loop.verdict import Freeze
from openharness.model.findings import Finding, Refusal, errors, finding
from openharness.model.layout import INFO, VERIFICATION, is_bookkeeping, package_folder
from openharness.model.snapshot import Difference
from openharness.model.text import counted, listed
from openharness.tasks.advance import advance
from openharness.tasks.blockers import owed_approvals
from openharness.tasks.transition import transition
from openharness.tasks.workspace import Workspace


class Ending(NamedTuple):
    state: State
    folder: str
    summary: str | None  # The note's path.
    findings: list[Finding]


def end(steps: Steps, builder: str, freeze: Freeze | None, warnings: list[Finding]) -> Ending:
    state, host = steps.state, steps.host
    folder, summary = f"{steps.store.path}/{state.attempt}", None
    with host.workspace() as workspace:
        findings = _freeze(workspace, steps, freeze) if freeze else _pass_gates(workspace, steps)
        try:
            mask = workspace.masker.output
            heading = f"{state.outcome} ({state.reason})" if state.reason else state.outcome
            text = f"{NOTE_START}{heading}: {mask(state.detail)[:4000]}. Builder: {mask(builder)[:300]}"
            summary = host.add_note(workspace, "tried" if freeze else "done", text, list(map(round_text, state.rounds)))
        except (Refusal, OSError) as error:
            findings.append(finding("loop-note-unwritten", host.location.folder, cause=error, folder=folder))
        steps.store.save(state)  # Last: a loop that is saved as ended would never write its note.
    with host.workspace() as workspace, suppress(Refusal):
        now = steps.camera.take(workspace)
        findings += _cautions(workspace, state, changes(workspace, state.start, now), folder)
    return Ending(state, folder, summary, [*findings, *warnings])


def _freeze(workspace: Workspace, steps: Steps, freeze: Freeze) -> list[Finding]:
    state, location = steps.state, steps.host.location
    state.outcome, state.reason, state.detail = FROZEN, *freeze
    with suppress(Refusal):
        # The builder may have passed the gates itself.
        if steps.state.rounds and workspace.catalog.load(location).progress.state in ("verifying", "verified"):
            transition(workspace, location, "implementing", f"The loop froze ({freeze.reason})")
    return [finding("loop-frozen", location.path(INFO), task=location.handle(), **freeze._asdict())]


def _pass_gates(workspace: Workspace, steps: Steps) -> list[Finding]:
    state, location = steps.state, steps.host.location
    package = workspace.catalog.load(location)
    if state.reading and state.reading.failing:
        checks = listed([result.id for result in state.reading.failing])
        findings = [package.finding("loop-waiting", VERIFICATION, checks=checks)]
    else:
        # Gates that the builder wrote into the history itself are held to the policy too.
        passed = sorted(package.progress.gates & {"implemented", "verified"})
        findings = owed_approvals(workspace, package, passed) or list(advance(workspace, location).findings)
        findings += [item for item in steps.owed if item not in findings]
    count = len(state.rounds)
    rounds = f"after {counted(count, 'round')}" if count else "before any round"
    if owed := errors(findings):
        state.outcome, state.detail = WAITING, f"{rounds}, what is left is not a builder's to do: {owed[0].message}"
    else:
        state.outcome, state.detail = VERIFIED, f"every check passed {rounds}"
    return findings


def _cautions(workspace: Workspace, state: State, changed: Difference, folder: str) -> Iterator[Finding]:
    litter, head = set(state.litter), workspace.commit(state.start.head)
    work = {
        path: now
        for path, (was, now) in changed.items()
        if was and path not in litter and (package_folder(path) or not is_bookkeeping(path))
    }
    if lost := [path for path, now in work.items() if path in state.start.files and now in (None, head.entry(path))]:
        yield finding("loop-work-replaced", lost[0], files=listed(lost), copy=f"{folder}/before.diff")
    if edited := [path for path, now in work.items() if now and workspace.policy.is_test(path)]:
        yield finding("loop-tests-edited", edited[0], files=listed(edited))


def round_text(this: Round) -> str:
    code, count = this["builder_exit_code"], len(this["changed"])
    built = "was stopped" if code is None else f"exited with {code}"
    text = f"Round {this['number']}: the builder {built} and changed {listed(this['changed']) if count else 'nothing'}"
    if this["checks"] is None:
        return f"{text}; the checks did not run"
    return "; ".join([text, *map(_check_text, this["checks"])])


def _check_text(check: dict[str, object]) -> str:
    tests = check["tests"] if isinstance(check["tests"], dict) else {}
    counts = ", ".join(f"{count} {kind}" for kind, count in tests.items() if count)
    return f"{check['id']} {'failed' if check['problem'] else 'passed'}" + (f" ({counts})" if counts else "")
