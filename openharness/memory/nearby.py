"""The earlier decisions and promises that a change comes near."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from openharness.memory.archive import Archive, consult, newest_first
from openharness.memory.glance import Changes, entry_before
from openharness.memory.paths import endings
from openharness.memory.records import Record, Touch
from openharness.memory.refresh import Folder
from openharness.memory.renames import present_names
from openharness.model.decisions import Decision
from openharness.promises.specification import Promise
from openharness.repo.catalog import Summary
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace

if TYPE_CHECKING:
    from openharness.promises.overlap import Edits

WIDE = 50  # The decisions of a task that changed more files are seldom about any one of them.


class NearDecision(NamedTuple):
    record: Record
    decision: Decision
    paths: list[str]


class Nearby(NamedTuple):
    decisions: Sequence[NearDecision] = ()
    promises: Sequence[Promise] = ()
    has_changes: bool = False


def nearby(
    workspace: Workspace, open_tasks: list[Summary], result: Standing, footprint: Callable[[], Changes]
) -> Nearby:
    def skim(folders: list[Folder]) -> list[Folder]:
        from openharness.memory.skim import naming

        return naming(workspace, folders, footprint())

    # After a run of the checks there is time to complete the index.
    return consult(
        workspace, lambda archive: _nearby(archive, result, footprint), open_tasks, None if result.outcomes else skim
    )


def _nearby(archive: Archive, result: Standing, footprint: Callable[[], Changes]) -> Nearby:
    own = {key for key, record in archive.records.items() if record.id == result.task.id}
    ended = archive.records[min(own)].at if own and result.evidence == "landed" else "a"
    earlier = {key for key, record in archive.records.items() if key not in own and record.at <= ended}
    if not earlier or not (changed := _own_changes(archive, result, own, footprint())):
        return Nearby()
    touches = [touch for touch in archive.touches if touch.record in earlier]
    in_the_files = [(name, touch) for name, touch in present_names(archive, touches) if name in changed]
    with_tests = archive.promising_in(changed) & earlier
    if not in_the_files and not with_tests:
        return Nearby(_decisions(archive, {}, _naming(archive, earlier, changed), touches), [], True)
    from openharness.tasks.specification import edits_on_disk

    edits = edits_on_disk(archive.workspace, changed, entry_before(archive.workspace, result))
    overlapping = _overlapping(archive, edits, in_the_files)
    decisions = _decisions(archive, overlapping, _naming(archive, earlier, changed), touches)
    if result.outcomes or result.task.archived:
        return Nearby(decisions, [], True)  # The proof has asked about the promises.
    names = {touch.path: name for name, touch in in_the_files}
    return Nearby(decisions, _promises(archive, edits, overlapping.keys() | with_tests, names), True)


def _own_changes(archive: Archive, result: Standing, own: set[int], changed: Changes) -> Changes:
    """On a branch with several tasks, a file that is as an earlier one left it is not this one's work."""
    for touch in archive.touches if changed and not result.outcomes else ():
        is_anothers = archive.records[touch.record].verified and touch.record not in own
        if is_anothers and touch.after and changed.get(touch.path) == touch.after:
            del changed[touch.path]
    return changed


def _overlapping(archive: Archive, edits: Edits, touches: list[tuple[str, Touch]]) -> dict[int, set[str]]:
    """Returns for each task the files in which the change edits what that task wrote."""
    entries = archive.entries({touch.record for _name, touch in touches})
    paths: dict[int, set[str]] = {}
    for name, touch in touches:
        names = entries[touch.record]["code"].get(touch.path, []) if touch.record in entries else []
        if edits.overlaps(name, [touch.before, touch.after], names):
            paths.setdefault(touch.record, set()).add(name)
    return paths


def _naming(archive: Archive, earlier: set[int], changed: Iterable[str]) -> dict[int, dict[int, set[str]]]:
    """Returns the changed files that decisions name, by task and passage."""
    meant = {ending: path for path in changed for ending in endings(path)}
    naming: dict[int, dict[int, set[str]]] = {}
    for key, passage, name in archive.named_files:
        if key in earlier and name in meant:
            naming.setdefault(key, {}).setdefault(passage, set()).add(meant[name])
    return naming


def _decisions(
    archive: Archive, overlapping: dict[int, set[str]], naming: dict[int, dict[int, set[str]]], touches: list[Touch]
) -> list[NearDecision]:
    shared: dict[int, set[str]] = {}
    for key, paths in overlapping.items():
        # A part's design is its parent's.
        for owner in archive.lineage(key):
            shared.setdefault(owner, set()).update(paths)
    widths = Counter(touch.record for touch in touches)
    found = []
    for record in newest_first(archive.records[key] for key in shared.keys() | naming.keys()):
        standing = [(passage, each) for passage, each in archive.decisions(record.key).items() if not each.ended]
        for turn, (passage, decision) in enumerate(standing):
            names_it = naming.get(record.key, {}).get(passage)
            if paths := names_it or shared.get(record.key, set()):
                # Each task gets its first decision heard before any gets its second.
                order = (
                    bool(record.superseded_by),
                    not (names_it and record.key in shared),
                    not names_it and widths[record.key] > WIDE,
                    0 if names_it else turn,
                    not record.stands,
                )
                found.append((order, NearDecision(record, decision, sorted(paths))))
    return [each for _order, each in sorted(found, key=lambda pair: pair[0])]


def _promises(archive: Archive, edits: Edits, keys: set[int], names: dict[str, str]) -> list[Promise]:
    """Those whose tests are edited come first, and then the newest."""
    from openharness.tasks.specification import tracker_for

    specification, promises = archive.promises_of(keys)
    tracked = list(map(tracker_for(archive.workspace, specification).track, reversed(promises)))
    by_a_test = [each.promise for each in tracked if edits.edits_a_test(each)]
    by_code = [each.promise for each in tracked if edits.edits_the_code(each, names)]
    return list(dict.fromkeys([*by_a_test, *by_code]))
