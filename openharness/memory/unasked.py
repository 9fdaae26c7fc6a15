"""What memory says without being asked: related tasks at `new`, and the decisions that a change comes near."""

from typing import NamedTuple

from openharness.memory.archive import Archive, newest_first
from openharness.memory.records import Decision, Record
from openharness.model.layout import ACTIVE, ARCHIVE
from openharness.model.package import Package
from openharness.model.policy import Rules
from openharness.model.receipt import Entry, own_changes
from openharness.repo.signatures import signer_of
from openharness.tasks.standing import Standing
from openharness.tasks.workspace import Workspace

RELATED, DEPTH = 3, 30
ENOUGH = 0.25  # A plan says more than a query does, so less of it will be found again.
_STATUS = ("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=dirty")


class Concern(NamedTuple):
    record: Record
    decision: Decision
    paths: list[str]


def related(archive: Archive, title: str, plan: str) -> list[tuple[Record, str]]:
    """The nearest earlier tasks, each dead end with the reason for giving it up."""
    from openharness.memory.search import ranked
    from openharness.memory.text.query import parse_query

    keys: dict[int, None] = {}
    # A long plan can drown what its title says.
    for text in dict.fromkeys((plan, title)):
        if len(keys) < RELATED:
            hits = ranked(archive, parse_query(text), set(archive.records), depth=DEPTH, enough=ENOUGH)
            keys |= dict.fromkeys(hit.document for hit in hits)
    records = [archive.records[key] for key in keys][:RELATED]
    return [(record, _why_given_up(archive, record) if record.outcome else "") for record in records]


def _why_given_up(archive: Archive, record: Record) -> str:
    endings = [each for each in archive.decisions(record.key).values() if not each.file.endswith(".md")]
    return endings[-1].reason if endings else ""


def _footprint(workspace: Workspace, result: Standing) -> dict[str, Entry]:
    """Each path that the task changes, with its content now."""
    package = workspace.catalog.load(result.location)
    if package.receipt and (result.outcomes or result.evidence in ("fresh", "landed") or result.task.archived):
        return {path: after for path, (_, after) in own_changes(package.receipt).items()}
    if result.task.archived or package.info.is_legacy or not workspace.place.in_git:
        return {}
    if result.evidence != "stale":
        return _at_a_glance(workspace, package)
    from openharness.tasks.footprint import measure

    return {path: after for path, (before, after) in measure(workspace, package).entries.items() if before != after}


def _at_a_glance(workspace: Workspace, package: Package) -> dict[str, Entry]:
    """Without the content of uncommitted files: the exact footprint would double the time that `view` takes."""
    from openharness.repo.git import split_paths
    from openharness.repo.trunk import Trunk

    git = workspace.git
    status = git.start(
        *_STATUS, "--", *(f":(top,exclude,literal){workspace.root}{shelf}" for shelf in (ACTIVE, ARCHIVE))
    )
    try:
        start = package.receipt and package.receipt["run"]["since"]
        if not start:
            trunk = Trunk(git, workspace.policy.default_branch)
            start = package.info.history[0].get("base") if trunk.is_checked_out else trunk.fork_point
        base = git.ancestor_shared_with(start) if start and git.head else None
        committed = workspace.head.since(workspace.commit(base)) if base and base != git.head else {}
    finally:
        uncommitted = split_paths(git.finish(status))
    changed = {path: after for path, (_, after) in committed.items()} | {line[3:]: None for line in uncommitted}
    rules = Rules([workspace.policy], signer_of)
    return {path: entry for path, entry in changed.items() if rules.binds(path)}


def concerns(workspace: Workspace, archive: Archive, result: Standing) -> list[Concern]:
    """The decisions of tasks that changed the same files, and those that name one."""
    from openharness.memory.renames import present_names

    own = [record for record in archive.records.values() if record.id == result.task.id]
    ended = own[0].at if own and result.evidence == "landed" else "a"
    earlier = {key for key in archive.deciding if archive.records[key] not in own and archive.records[key].at <= ended}
    touches = [touch for touch in archive.touches if touch.record in earlier]
    named = [row for row in archive.named_files if row[0] in earlier]
    if not (touches or named) or not (changed := _footprint(workspace, result)):
        return []
    # On a branch with several tasks, a file that is as an earlier one left it is not this one's work.
    for touch in archive.touches:
        is_anothers = archive.records[touch.record].verified and archive.records[touch.record] not in own
        if is_anothers and touch.after and changed.get(touch.path) == touch.after and not result.outcomes:
            del changed[touch.path]
    shared: dict[int, set[str]] = {}
    for name, touch in present_names(archive, touches) if changed else ():
        if name in changed:
            shared.setdefault(touch.record, set()).add(name)
    endings = {"/".join(path.split("/")[at:]): path for path in changed for at in range(path.count("/") + 1)}
    naming: dict[int, dict[int, set[str]]] = {}
    for key, passage, name in named:
        if name in endings:
            naming.setdefault(key, {}).setdefault(passage, set()).add(endings[name])
    found = []
    for record in newest_first(archive.records[key] for key in shared.keys() | naming.keys()):
        for turn, (passage, decision) in enumerate(archive.decisions(record.key).items()):
            if paths := (names_it := naming.get(record.key, {}).get(passage)) or shared.get(record.key):
                # Each task gets its first decision heard before any gets its second.
                order = (
                    bool(record.superseded_by),
                    not (names_it and record.key in shared),
                    0 if names_it else turn,
                    not record.stands,
                )
                found.append((order, Concern(record, decision, sorted(paths))))
    return [concern for _, concern in sorted(found, key=lambda pair: pair[0])]
