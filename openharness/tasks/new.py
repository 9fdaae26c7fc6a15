"""`new`: a package from the templates."""

import os
import re
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openharness.model.checks import Check, own_ids
from openharness.model.findings import refusal
from openharness.model.history import Event
from openharness.model.layout import CONFIG, EVIDENCE, INFO, REQUIREMENTS, VERIFICATION, Location
from openharness.model.names import comparable, folder_name, new_id
from openharness.model.package import Package
from openharness.model.promises import Wish
from openharness.model.states import FLOWS
from openharness.model.text import one_line, utc_stamp
from openharness.model.validation import FORMAT
from openharness.model.yaml_edit import YamlEditor
from openharness.repo import transaction
from openharness.repo.files import require_within_limits
from openharness.tasks.guards import require_no_secret
from openharness.tasks.lookup import find_task
from openharness.tasks.stack import where_made
from openharness.tasks.standing import Standing, standing
from openharness.tasks.starting_text import built_in_template, own_template
from openharness.tasks.workspace import Workspace


class Proposal(NamedTuple):
    name: str
    title: str | None = None
    summary: str | None = None
    owner: str | None = None
    task_type: str | None = None
    requirements: Sequence[str] = ()
    checks: Sequence[str] = ()
    tests: Mapping[str, Sequence[str]] = {}  # By requirement.
    supersedes: Sequence[str] = ()
    refactor: bool = False
    existing: bool = False
    endings: Sequence[Wish] = ()
    parent: str | None = None
    covers: Sequence[str] = ()


def new_task(workspace: Workspace, proposal: Proposal) -> Standing:
    workspace.require_usable()
    workspace.require_every_package()
    if not workspace.place.is_initialised and not workspace.place.has_shelves:
        raise refusal("not-initialised", workspace.root + CONFIG)
    proposal = _masked(workspace, proposal)
    location = workspace.layout.location(False, folder_name(proposal.name))
    parent = _parent(workspace, proposal)
    title = " ".join((proposal.title or "").strip().splitlines() or proposal.name.strip().splitlines())
    # A part shares its parent's design, and existing code has been designed already.
    usual_type = "mechanical" if parent or proposal.existing else workspace.policy.default_type
    proposal = proposal._replace(title=title, task_type=proposal.task_type or usual_type)
    created = _created(workspace, location, proposal, parent)
    texts = _documents(workspace, proposal.task_type or usual_type, created)
    if proposal.requirements or proposal.checks or proposal.covers:
        texts |= _prefilled(workspace, location, proposal, parent, texts, created)
    editor = _info(workspace, location, proposal, created, parent)
    files = {name: text.encode(errors="replace") for name, text in (texts | {INFO: editor.text}).items()}
    require_within_limits(location, files)
    workspace.memo.recall(INFO, files[INFO], lambda: editor.parsed)
    with transaction.locked(workspace.top, workspace.root):
        _require_free(workspace, location)
        if parent:
            from openharness.tasks.parts import mark_as_parent

            mark_as_parent(workspace, parent.location)
        transaction.apply(workspace.top, location, location, files)
    return standing(workspace, Package(location, files, workspace.memo))


def _parent(workspace: Workspace, proposal: Proposal) -> Package | None:
    if proposal.parent is None:
        return None
    from openharness.tasks.parts import open_parent

    return open_parent(workspace, proposal.parent, proposal.covers)


def _created(workspace: Workspace, location: Location, proposal: Proposal, parent: Package | None) -> Event:
    created: Event = {"at": utc_stamp(), "by": workspace.git.user, "event": "created"}
    if workspace.git.head:
        created["base"] = workspace.git.head
    created |= where_made(workspace)
    if proposal.refactor:
        created["refactor"] = "true"
    if proposal.existing:
        created["existing"] = "true"
    if parent:
        created |= {"parent": parent.info.id, "covers": list(proposal.covers)}
    if parent or proposal.endings:
        from openharness.tasks.endings import Endings

        endings = Endings(workspace, location.path(INFO))
        outdated = endings.outdated_by(parent, proposal.covers) if parent else []
        if resolved := endings.resolve([*outdated, *proposal.endings]):
            created["promises"] = resolved
    return created


def _prefilled(
    workspace: Workspace, location: Location, proposal: Proposal, parent: Package | None, templates: Mapping[str, str],
    created: Event,
) -> dict[str, str]:  # fmt: skip
    from openharness.tasks.prefill import with_checks, with_requirements

    taken = (
        {item["id"]: item["text"] for item in parent.requirements if item["id"] in proposal.covers} if parent else {}
    )
    texts = (one_line(re.sub(r"^\s*R\d+\s*[:：]\s*", "", text)) for text in proposal.requirements)
    requirements = taken | dict(zip(own_ids(proposal.covers, len(proposal.requirements)), texts, strict=True))
    filled = {}
    if requirements:
        created["requirements"] = requirements
        summary = proposal.summary or (parent.info.text("summary") if parent else None)
        filled[REQUIREMENTS] = with_requirements(templates[REQUIREMENTS], proposal.title or "", summary, requirements)
    checks = _checks(workspace, proposal, parent, requirements or {"R1": proposal.title or ""})
    for check in checks:
        require_no_secret(workspace, location.path(VERIFICATION), check["command"])
    if checks:
        filled[VERIFICATION] = with_checks(templates[VERIFICATION], checks)
    return filled


def _checks(
    workspace: Workspace, proposal: Proposal, parent: Package | None, requirements: Mapping[str, str]
) -> list[Check]:
    """Returns those that were given, or else the parent's, or else the suite."""
    from openharness.tasks.prefill import checks_for, checks_taken

    title, tests, suite = proposal.title or "", proposal.tests, workspace.policy.suite
    if proposal.checks:
        return checks_for(requirements, title, proposal.checks, tests)
    checks = checks_taken(parent.checks, {name: name for name in proposal.covers}, tests) if parent else []
    rest = {name: text for name, text in requirements.items() if all(name not in check["covers"] for check in checks)}
    if suite:
        return checks + checks_for(rest, title, [suite["command"]], tests)
    if not rest.keys().isdisjoint(tests):
        raise refusal("check-needed", workspace.root + CONFIG)
    return checks


def _masked(workspace: Workspace, proposal: Proposal) -> Proposal:
    mask = workspace.masker.text
    return proposal._replace(
        name=mask(proposal.name),
        title=mask(proposal.title or ""),
        summary=mask(proposal.summary or ""),
        owner=mask(proposal.owner or ""),
        requirements=[mask(text) for text in proposal.requirements],
        tests={name: [mask(test) for test in tests] for name, tests in proposal.tests.items()},
    )


def _documents(workspace: Workspace, task_type: str, created: Event) -> dict[str, str]:
    texts = {EVIDENCE: built_in_template(workspace, EVIDENCE)}
    for name in (stage.document for stage in FLOWS[task_type] if stage.document):
        if (own := own_template(workspace, name)) is None:
            texts[name] = built_in_template(workspace, name)
        else:
            from openharness.model.seals import seal

            # A project's template may give its guidance as prose, which would pass for real text.
            texts[name], created.setdefault("templates", {})[name] = own, seal(own)
    return texts


def _info(
    workspace: Workspace, location: Location, proposal: Proposal, created: Event, parent: Package | None
) -> YamlEditor:
    editor = YamlEditor("", {"data": {}, "spans": {}}, location.path(INFO))
    today = time.strftime("%Y-%m-%d")
    editor.set("format", str(FORMAT), plain=True)
    fields = {
        "id": new_id(os.urandom(4), location.name, created["at"], created.get("base", "")),
        "title": proposal.title,
        "status": "proposing",
        "summary": proposal.summary or proposal.title,
        "owner": proposal.owner or created["by"],
        "created_at": today,
        "updated_at": today,
    }
    for key, value in fields.items():
        editor.set(key, value)
    if earlier := [workspace.catalog.load(find_task(workspace, task)).info.id for task in proposal.supersedes]:
        editor.set("supersedes", earlier)
    if parent and (line := parent.info.fields.get("line")):
        editor.set("line", line)
    editor.set_block("collaboration", {"task_type": proposal.task_type or ""})
    editor.append("history", [created])
    return editor


def _require_free(workspace: Workspace, location: Location) -> None:
    """An empty folder, which git leaves behind on another branch's behalf, is free."""
    same = [name for name in workspace.catalog.names(False)[0] if comparable(name) == comparable(location.name)]
    for place in (location._replace(name=name) for name in [*same, location.name]):
        folder = workspace.absolute(place.folder)
        if os.path.islink(folder) or os.path.isfile(folder) or (os.path.isdir(folder) and os.listdir(folder)):
            raise refusal("name-taken", place.folder, task=place.handle())
