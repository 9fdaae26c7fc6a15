"""The loop itself. Its state is saved after each step, so that a killed loop repeats one step at most."""

from openharness.governance.attendance import require_attended
from openharness.governance.grants.store import Grant
from openharness.governance.loop.boundary import breach_text
from openharness.governance.loop.ending import Ending, end, round_text
from openharness.governance.loop.grant import spend_round
from openharness.governance.loop.host import Host, Request
from openharness.governance.loop.lock import only_loop
from openharness.governance.loop.opening import open_loop
from openharness.governance.loop.picture import Camera
from openharness.governance.loop.reading import Reading
from openharness.governance.loop.state import Store
from openharness.governance.loop.steps import Steps, new_round
from openharness.governance.loop.verdict import Freeze, has_progressed, setback, stall
from openharness.governance.records import new_id
from openharness.model.findings import Refusal, refusal
from openharness.model.layout import INFO, VERIFICATION
from openharness.model.package import Package
from openharness.model.text import listed


def run_loop(host: Host, request: Request) -> Ending:
    camera = Camera(host.location)
    with host.workspace() as workspace:
        workspace.require_usable()
        require_attended(workspace.top, "start a loop")
        package = workspace.catalog.load(host.location)
        if host.location.archived:
            raise refusal("task-closed", package.path(INFO))
        with only_loop(workspace, package):
            store = Store(workspace, package.info.id)
            state, grant, warnings = open_loop(workspace, package, host, request, store, camera)
            steps = Steps(host, state, store, camera, workspace.policy)
            steps.keep_earlier_work(workspace)
            is_resumed = state.reading is not None
            host.say(f"{'Resuming' if is_resumed else 'Starting'}; rounds are kept in {store.path}/{state.attempt}")
            reading = state.reading if state.reading and not state.reading.ends_the_loop else _first(steps, package)
            freeze = _rounds(steps, reading, request.builder, grant, is_resumed=is_resumed)
            return end(steps, request.builder, freeze, warnings)


def _first(steps: Steps, package: Package) -> Reading:
    """What fails before the builder has run."""
    reading, steps.state.picture = steps.check(0)
    steps.host.say(f"Before the first round: {_tally(reading)}")
    is_idle = not (reading.failing or reading.objections or reading.has_work)
    if is_idle and not (package.progress.is_refactor and reading.results):
        raise Refusal([package.finding("loop-nothing-fails", VERIFICATION)])
    steps.state.reading = reading
    if not reading.ends_the_loop:
        steps.store.save(steps.state)
    return reading


def _rounds(steps: Steps, reading: Reading, builder: str, grant: Grant | None, *, is_resumed: bool) -> Freeze | None:
    state, say = steps.state, steps.host.say
    while not reading.ends_the_loop:
        if not state.rounds or state.rounds[-1]["checks"] is not None:
            if (number := len(state.rounds) + 1) > state.max_rounds:
                return Freeze("round-limit", f"round {number - 1} was the last allowed")
            # Kept apart, since the builder may now overwrite its own earlier work, or what a person did meanwhile.
            changed = steps.survey(number, f"resumed-{new_id()}")[0] if is_resumed else []
            if steps.breaches:
                state.rounds.append(new_round(number, changed))
                return _breach(steps)
            if grant:
                try:
                    with steps.host.workspace() as workspace:
                        grant = spend_round(workspace, grant)
                except Refusal as refused:
                    return Freeze("grant", str(refused))
            say(f"Round {number} of {state.max_rounds}: the builder is running")
            built, picture = steps.build(builder, reading, number)
            state.rounds.append(built)
            if steps.breaches:
                return _breach(steps)
            if built["builder_exit_code"] is None:
                return Freeze("timeout", f"the builder was stopped after {state.timeout:g} seconds")
            state.picture = picture
            steps.store.save(state)
        is_resumed, this = False, state.rounds[-1]
        say(f"Round {this['number']} of {state.max_rounds}: the checks are running")
        try:
            now, picture = steps.check(this["number"])
        except Refusal as refused:
            return Freeze("checker", f"`verify` refused: {refused}")
        this["checks"] = [
            {"id": each.id, "problem": each.problem, "tests": each.counts, "log_sha256": each.sha256}
            for each in now.results.values()
        ]
        this["progress"] = has_progressed(reading, now)
        say(round_text(this))
        tests_were_edited = any(map(steps.boundary.is_test, this["changed"]))
        if freeze := _breach(steps) or setback(reading, now, tests_were_edited=tests_were_edited):
            return freeze
        progress = [each["progress"] for each in state.rounds]
        if not now.ends_the_loop and (freeze := stall(reading, now, progress, state.max_rounds)):
            return freeze
        state.reading, state.picture, reading = now, picture, now
        # The round that ends a loop is saved with the ending, so that no gate is passed on a reading from the file.
        if not now.ends_the_loop:
            steps.store.save(state)
    return None


def _breach(steps: Steps) -> Freeze | None:
    return Freeze("boundary", breach_text(steps.breaches)) if steps.breaches else None


def _tally(reading: Reading) -> str:
    failing = [result.id for result in reading.failing]
    return f"{listed(failing)} {'fails' if len(failing) == 1 else 'fail'}" if failing else "no check fails"
