"""Before the first round: may this loop run, and does it begin, resume or restart?"""

from typing import NamedTuple

from openharness.governance.grants.store import Grant
from openharness.governance.loop.boundary import Bound, Boundary, breach_text
from openharness.governance.loop.grant import loop_grant
from openharness.governance.loop.host import DEFAULT_ROUNDS, DEFAULT_TIMEOUT, Host, Request
from openharness.governance.loop.picture import Camera, Picture
from openharness.governance.loop.state import FROZEN, VERIFIED, State, Store
from openharness.governance.records import new_id
from openharness.model.findings import Finding, Refusal, finding, refusal, refuse_on_error
from openharness.model.layout import INFO
from openharness.model.package import Package
from openharness.model.sections import is_real_text
from openharness.model.text import one_line
from openharness.tasks.advance import advance
from openharness.tasks.private_files import exclude_private_files
from openharness.tasks.workspace import Workspace

NOTE_START = "Loop "


class Opening(NamedTuple):
    state: State
    grant: Grant | None
    warnings: list[Finding]


def open_loop(
    workspace: Workspace, package: Package, host: Host, request: Request, store: Store, camera: Camera
) -> Opening:
    if request.restart is not None and not is_real_text(one_line(request.restart)):
        raise refusal("usage", cause="--restart needs a reason", command="openharness loop")
    earlier = _unfinished(workspace, package, host, request, store)
    grant = loop_grant(workspace, package.info.id)
    bounds = [*host.claims(workspace), *([Bound("the grant", grant.paths, [])] if grant else [])]
    named = [path for bound in bounds if not bound.is_foreign for path in bound.allow]
    if earlier and not request.widen:
        bounds, named = bounds + _still_binding(earlier.bounds, bounds), earlier.named
    was_killed = bool(earlier and earlier.reading and not earlier.outcome)
    if earlier and was_killed and request.restart is None:
        earlier.bounds = bounds
        return Opening(earlier, grant, _tighten(earlier, request))
    if earlier and not request.widen and (was_killed or earlier.reason in ("boundary", "checker")):
        _require_settled(workspace, host, camera.take(workspace), earlier, store)
    refuse_on_error(advance(workspace, host.location, "implementing").findings)
    if request.restart is not None:
        how = "restarted, with the present claim, grant and files as its bounds" if request.widen else "restarted"
        host.add_note(workspace, "done", f"{NOTE_START}{how}: {request.restart}", ())
    exclude_private_files(workspace)  # Now, or a command of ours would edit git's ignore rules during a round.
    workspace.look_again()
    start, since = camera.take(workspace), workspace.catalog.load(host.location).since
    rounds = request.max_rounds or (earlier.max_rounds if earlier else DEFAULT_ROUNDS)
    timeout = request.timeout or (earlier.timeout if earlier else DEFAULT_TIMEOUT)
    state = State(new_id(), rounds, timeout, bounds, named, since, start, start)
    if request.restart is not None:
        store.save(state)
    return Opening(state, grant, [])


def _unfinished(workspace: Workspace, package: Package, host: Host, request: Request, store: Store) -> State | None:
    """The loop that was killed, waits or is frozen. The package remembers a freeze when the local state is gone."""
    try:
        earlier = store.load(package.handle)
    except Refusal:
        if request.restart is None:
            raise
        earlier = None
    if request.restart is None:
        if earlier and earlier.outcome == FROZEN:
            raise Refusal([package.finding("loop-frozen", INFO, reason=earlier.reason, detail=earlier.detail)])
        latest = next((text for text in reversed(host.notes(workspace)) if _is_ours(text)), "")
        if latest.startswith(opening := f"{NOTE_START}{FROZEN} ("):
            reason, _, detail = latest.removeprefix(opening).partition("): ")
            raise Refusal([package.finding("loop-frozen", INFO, reason=reason, detail=detail[:200])])
    return earlier if earlier and earlier.outcome != VERIFIED else None


def _still_binding(earlier: list[Bound], present: list[Bound]) -> list[Bound]:
    """A claim or a grant that has since been widened or ended."""
    gone = (bound for bound in earlier if not bound.is_foreign and all(bound[1:] != each[1:] for each in present))
    return [bound._replace(name=f"the earlier {bound.name.rpartition(' ')[2]}") for bound in gone]


def _is_ours(note: str) -> bool:
    return note.startswith((f"{NOTE_START}{FROZEN} (", f"{NOTE_START}restarted"))


def _tighten(state: State, request: Request) -> list[Finding]:
    state.max_rounds = min(state.max_rounds, request.max_rounds or state.max_rounds)
    state.timeout = min(state.timeout, request.timeout or state.timeout)
    limits = (
        ("--max-rounds", request.max_rounds, state.max_rounds, ""),
        ("--timeout", request.timeout, state.timeout, "s"),
    )
    return [
        finding("loop-limit-kept", option=option, value=f"{kept:g}{unit}")
        for option, asked, kept, unit in limits
        if asked and asked > kept
    ]


def _require_settled(workspace: Workspace, host: Host, now: Picture, earlier: State, store: Store) -> None:
    """Or a restart would make a breach the new starting point."""
    boundary = Boundary(
        host.location, earlier.bounds, earlier.named, host.holds, workspace.policy.is_test, earlier.start
    )
    if breaches := boundary.breaches(workspace, earlier.picture, now, set(earlier.litter)):
        faults, folder = breach_text(breaches), f"{store.path}/{earlier.attempt}"
        raise refusal("loop-breach-stands", next(iter(breaches)), faults=faults, folder=folder)
