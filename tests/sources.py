"""Small sources in the formats that `memory import` reads."""

from project import Project

from openharness.model.yaml_read import read_yaml

BODY = """\
## Description

<!-- SECTION:DESCRIPTION:BEGIN -->
Parcels wait too long at the depot.

## Who suffers

Night drivers.
<!-- SECTION:DESCRIPTION:END -->

## Acceptance Criteria
<!-- AC:BEGIN -->
- [x] #1 A parcel leaves within an hour
- [ ] #2 Late parcels are counted
<!-- AC:END -->

## Implementation Plan

1. Sort by postcode.

## Implementation Notes

Changed `src/depot.py`, then depot.py again; see https://example.com/a/b.html.

### Key decisions

- A heap, not a sorted list.

## Final Summary

Queues are short now.
"""
PROPOSAL = """\
# Change: Add lockers

## Why

Nobody is home by day.

## What Changes

- Parcels can go to a locker.

## Impact

- Affected code: `src/lockers.py`
"""
CHANGE = {
    "proposal.md": PROPOSAL,
    ".openspec.yaml": "schema: spec-driven\ncreated: 2025-02-01\n",
    "design.md": "## Context\n\nLockers are rented.\n\n## Decisions\n\n### 1. Codes, not keys\n\nKeys get lost.\n",
    "tasks.md": "## 1. Build\n\n- [x] 1.1 Write the door driver\n",
    "specs/lockers/spec.md": "## ADDED Requirements\n\n### Requirement: Doors open\n\nA code SHALL open one door.\n\n"
    "#### Scenario: Right code\n\n- **WHEN** it is typed\n- **THEN** the door opens\n",
}
FEATURE = {
    "spec.md": "# Feature Specification: Track vans\n\n**Created**: 2025-04-05\n\n**Status**: Draft\n\n"
    '**Input**: User description: "Show where each van is"\n\n## User Scenarios & Testing *(mandatory)*\n\n'
    "A dispatcher opens the map.\n\n## Requirements *(mandatory)*\n\n### Functional Requirements\n\n"
    "- **FR-001**: Vans MUST report each minute.\n\n### Key Entities\n\n- **Van**: has a plate.\n",
    "plan.md": "# Implementation Plan: Track vans\n\n## Summary\n\nPoll the trackers.\n",
    "research.md": "# Research\n\n## Transport\n\n**Decision**: Polling.\n\n**Alternatives considered**: Sockets.\n",
    "tasks.md": "# Tasks\n\n- [ ] T001 Follow plan.md to write src/vans.py\n",
}
DESIGNED = {
    "requirements.md": "# 需求\n\n## 问题陈述\n\n标签会脱落。\n\n## 目标\n\n标签牢固。\n\n## 交付物\n\n1. 使用新胶水。\n",
    "overview-design.md": "# Overview\n\n## Proposed Structure\n\nOne printer.\n\n## Trade-offs\n\n- Glue, not tape.\n",
    "evidence.md": "# Evidence\n\n## Verification Result\n\nAll passed.\n\n## Files\n\n- `src/labels.py`\n",
}


class Source(Project):
    def task(self, task_id="PK-1", status="Done", *, title="Faster depot", shelf="tasks", fields="", body=BODY):
        front = f"id: {task_id}\ntitle: {title}\nstatus: {status}\ncreated_date: '2025-01-02 10:30'\n{fields}"
        self.write(path := f"backlog/{shelf}/{task_id.lower()} - Card.md", f"---\n{front}---\n\n{body}")
        return path

    def board(self, name="Parcels", statuses="[To Do, Done]"):
        self.write("backlog/config.yml", f"project_name: {name}\nstatuses: {statuses}\n")

    def folder(self, path, files):
        for name, content in files.items():
            self.write(f"{path}/{name}", content)
        return path

    def change(self, name="archive/2025-03-04-add-lockers", **files):
        return self.folder(f"openspec/changes/{name}", CHANGE | files)

    def feature(self, **files):
        return self.folder("specs/001-track-vans", FEATURE | files)

    def original(self):
        info = "id: TASK-007\ntitle: Labels\nstatus: archived\ncreated_at: YYYY-MM-DD\nupdated_at: 2025-05-06\n"
        return self.folder("docs/archived/task-packages/labels", DESIGNED | {"task-info.yaml": info})

    def legacy(self, shelf="docs/archived/task-packages", status="archived"):
        info = (
            f"id: OH-002\ntitle: Scales\nstatus: {status}\ncreated_at: 2024-01-02\ndepends_on: [OH-001]\n"
            "done_criteria:\n  - Weights agree.\nevidence:\n  code: [src/scales.py]\n"
        )
        files = {
            "01-requirements.md": "## Goal\n\nWeigh parcels.\n",
            "04-verification.md": "## Latest Result\n\nGood.\n",
        }
        return self.folder(f"{shelf}/scales", files | {"STATUS.yaml": info})

    def everything(self):
        self.board()
        self.task()
        self.task("PK-2", "To Do", title="Count parcels")
        self.task("PK-3", "Won't Do", title="Use drones")
        for write in (self.change, self.feature, self.original, self.legacy):
            write()


def take(repo, source, *options):
    return repo.ok("memory", "import", source.path, *options)


def only(repo, source):
    [row] = [each for each in take(repo, source)["records"] if each["source_state"] != "specification"]
    return row


def info(repo, row):
    return read_yaml(repo.read(f"{row['path']}/task-info.yaml"), "")["data"]


def documents(repo, row):
    return {path.name: path.read_text(encoding="utf-8") for path in (repo.path / row["path"]).glob("*.md")}


def accepted(repo):
    assert repo.ok("check")["findings"] == []
    repo.commit()
