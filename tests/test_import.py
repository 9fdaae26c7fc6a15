"""`memory import` reads each tool's records, and loses nothing."""

import pytest
from project import ARCHIVE, codes
from sources import BODY, FEATURE, Source, accepted, documents, info, only, take

from openharness.memory.importing.run import import_records
from openharness.model.watcher import Watcher
from openharness.repo.root import find_place
from openharness.tasks.workspace import Workspace


@pytest.fixture
def source(tmp_path):
    return Source(tmp_path / "their repo")


def test_every_tool_at_once(repo, source):
    source.everything()
    theirs, ours = source.contents(), repo.contents()
    preview = take(repo, source, "--dry-run")
    assert repo.contents() == ours and preview["dry_run"]
    answer = take(repo, source)
    assert answer["records"] == preview["records"] and answer["findings"] == []
    listed = {task["id"]: task for task in repo.ok("task", "list", "--all")["task_packages"]}
    assert {row["source_id"]: listed[row["id"]]["status"] for row in answer["records"]} == {
        "PK-1": "archived", "PK-2": "proposing", "PK-3": "archived", "2025-03-04-add-lockers": "archived",
        "001-track-vans": "proposing", "TASK-007": "archived", "OH-002": "archived", "specs/lockers": "archived",
    }  # fmt: skip
    assert not any(task["verified"] for task in listed.values())
    assert source.contents() == theirs
    copies = {content for path, content in repo.contents().items() if "source" in path.parts}
    assert copies == {content for path, content in theirs.items() if path.name != "config.yml"}
    accepted(repo)
    assert take(repo, source)["counts"]["unchanged"] == 8 and repo.git("status", "--porcelain") == ""


def test_backlog_task(repo, source):
    source.task("PK-4.1", fields="updated_date: 2025-01-09\nlabels: [depot]\nparent_task_id: task-04\nassignee: @ann\n")
    source.task("PK-4", title="Parent")
    row = next(row for row in take(repo, source)["records"] if row["source_id"] == "PK-4.1")
    expected = {
        "created_at": "2025-01-02", "updated_at": "2025-01-09", "labels": ["depot"], "related": ["PK-4"],
        "files": ["src/depot.py"], "owner": "@ann", "summary": "Parcels wait too long at the depot.",
    }  # fmt: skip
    assert expected.items() <= info(repo, row).items()
    texts = documents(repo, row)
    assert "### Who suffers\n\nNight drivers." in texts["requirements.md"]
    assert "- [ ] R2: Late parcels are counted" in texts["requirements.md"]
    assert texts["overview-design.md"].endswith("## Decisions\n\n- A heap, not a sorted list.\n")
    assert "Queues are short" in texts["notes.md"] and "<!--" not in "".join(texts.values())
    prose = [line[-15:] for line in BODY.splitlines() if line and line[0] not in "#<"]
    assert ["".join(texts.values()).count(line) for line in prose] == [1] * len(prose)


@pytest.mark.parametrize(
    ("status", "options", "state"),
    [
        ("✅ done", {}, "finished"),
        ("已完成", {}, "finished"),
        ("Done soon", {}, "unfinished"),
        ("Review", {"shelf": "completed"}, "finished"),
        ("Draft", {"shelf": "drafts"}, "unfinished"),
        ("To Do", {"shelf": "archive/tasks"}, "abandoned"),
        ("Done", {"shelf": "archive/tasks"}, "finished"),
        ("Closed (won't fix)", {}, "abandoned"),
        ("Done", {"fields": "labels: [wontfix]\n"}, "abandoned"),
        ("Live", {}, "finished"),
        ("accepted", {"shelf": "decisions"}, "finished"),
        ("proposed", {"shelf": "decisions"}, "unfinished"),
        ("rejected", {"shelf": "decisions"}, "abandoned"),
    ],
)
def test_backlog_status(repo, source, status, options, state):
    source.board(statuses="[Idea, Review, Live, Cancelled]")
    source.task(status=status, **options)
    row = only(repo, source)
    last = info(repo, row)["history"][-1]
    assert row["source_state"] == state and row["path"].startswith(ARCHIVE) == (state != "unfinished")
    assert (last["event"] == "abandoned" and bool(last["reason"])) == (state == "abandoned")


def test_backlog_decision_is_one_decision(repo, source):
    body = (
        "## Context\n\nVans are dear.\n\n## Decision\n\nLease.\n\n### Terms\n\nA year.\n\n## Consequences\n\n- Fees.\n"
    )
    source.task("decision-1", "accepted", title="Lease vans", shelf="decisions", body=body)
    lines = documents(repo, only(repo, source))["overview-design.md"].splitlines()
    assert [line for line in lines if line.startswith("### ")] == ["### Lease vans"] and "- Fees." in lines


def test_backlog_in_a_folder_of_its_own_choosing(repo, source):
    source.task()
    (source.path / "backlog").rename(source.path / "board")
    source.write("backlog.config.yml", "backlog_directory: ./board/\n")
    assert only(repo, source)["source_id"] == "PK-1"
    source.write("inner/backlog.config.yml", "backlog_directory: ../board\n")
    repo.refused("import-nothing-found", "inner", "memory", "import", source.path / "inner")


def test_openspec_change(repo, source):
    source.change()
    row = only(repo, source)
    expected = {"title": "Add lockers", "created_at": "2025-02-01", "updated_at": "2025-03-04"}
    assert (expected | {"files": ["src/lockers.py"]}).items() <= info(repo, row).items()
    texts = documents(repo, row)
    assert "## Problem\n\n### Why\n\nNobody is home" in texts["requirements.md"]
    assert "#### R1: Doors open" in texts["requirements.md"] and "R2" not in texts["requirements.md"]
    assert "## Decisions\n\n### 1. Codes, not keys" in texts["overview-design.md"]


def test_spec_kit_feature(repo, source):
    source.feature(**{"tasks.md": FEATURE["tasks.md"].replace("[ ]", "[X]")})
    row = only(repo, source)
    expected = {"title": "Track vans", "status": "archived", "created_at": "2025-04-05", "files": ["src/vans.py"]}
    assert (expected | {"summary": "Show where each van is"}).items() <= info(repo, row).items()
    texts = documents(repo, row)
    assert "- R1: **FR-001**" in texts["requirements.md"] and "has a plate" in texts["detailed-design.md"]
    assert "## Decisions\n\n### Transport\n\n**Decision**: Polling." in texts["overview-design.md"]


def test_both_generations_of_the_original(repo, source):
    source.original()
    source.legacy()
    current, legacy = take(repo, source)["records"]
    assert {"created_at": "2025-05-06", "files": ["src/labels.py"]}.items() <= info(repo, current).items()
    assert {"related": ["OH-001"], "files": ["src/scales.py"]}.items() <= info(repo, legacy).items()
    texts = documents(repo, current)
    assert "All passed." in texts["notes.md"] and "evidence.md" not in texts
    assert "1. R1: 使用新胶水。" in texts["requirements.md"] and "Decisions\n\n- Glue" in texts["overview-design.md"]
    assert "Weights agree." in documents(repo, legacy)["requirements.md"]


def test_this_very_repository(repo, source):
    here = Source(repo.path)
    here.original()
    repo.save()
    assert codes(take(repo, here)) == ["import-already-here"]
    source.original()
    assert take(repo, source)["records"] == []
    here.legacy()
    here.task()
    repo.save()
    before = repo.contents()
    assert [row["source_id"] for row in take(repo, here)["records"]] == ["PK-1", "OH-002"]
    assert before.items() <= repo.contents().items()
    assert sorted(path.name for path in (repo.path / ARCHIVE / "scales").iterdir())[-1] == "STATUS.yaml"
    accepted(repo)
    assert take(repo, here)["counts"]["unchanged"] == 2 and repo.git("status", "--porcelain") == ""


def test_progress_is_reported(repo, source):
    class Listener(Watcher):
        def counting(self, label, done, total):
            heard.append(f"{done}/{total} {label}")

        def idle(self):
            heard.append("idle")

    heard = []
    source.everything()
    with Workspace(find_place(str(repo.path)), watcher=Listener()) as workspace:
        import_records(workspace, str(source.path))
    assert heard[0] == "0/8 records read" and "7/8 records imported" in heard and heard[-1] == "idle"


def test_needs_a_root_and_a_source(plain, source):
    plain.refused("not-initialised", "config.yaml", "memory", "import", ".")
    plain.refused("file-error", "nowhere", "memory", "import", "nowhere", "--dry-run")
    source.task()
    assert take(plain, source, "--dry-run")["next"] == "openharness init" and not plain.exists(".harness")
