"""Imported packages meet the same gates as any other, and the `imported` event opens no way around them."""

import re

import pytest
from project import ACTIVE, ARCHIVE, DETAILED, VERIFICATION
from sources import Source, documents, only

EVENT = "{at: x, by: x, event: imported, source: backlog, source_id: PK-1, state: archived}"


@pytest.fixture
def source(tmp_path):
    return Source(tmp_path / "their repo")


def append(repo, path, *events):
    repo.write(path, repo.read(path) + "".join(f"  - {event}\n" for event in events))


def shelve(repo, name="fix"):
    path = f"{ACTIVE}/{name}/task-info.yaml"
    repo.write(path, re.sub(r"(?m)^status: .*", "status: archived", repo.read(path)))
    (repo.path / ARCHIVE).mkdir(parents=True, exist_ok=True)
    (repo.path / ACTIVE / name).rename(repo.path / ARCHIVE / name)


def as_imported(repo, path):
    repo.write(path, re.sub(r"\{.*event: created.*\}", EVENT, repo.read(path)))


def test_an_unfinished_record_goes_through_the_gates(repo, source):
    source.task(status="To Do")
    row = only(repo, source)
    repo.commit()
    task, folder = row["name"], row["path"]
    repo.refused("section-empty", "requirements.md", "task", "advance", task)
    repo.replace(f"{folder}/requirements.md", "## Problem\n", "## Problem\n\nThe depot is slow.\n")
    repo.refused("section-missing", "detailed-design.md", "task", "advance", task)
    repo.write(f"{folder}/detailed-design.md", DETAILED)
    repo.write(f"{folder}/verification-design.md", VERIFICATION)
    repo.refused("check-failed", "evidence.md", "task", "advance", task)
    repo.write("app.txt", "fixed\n")
    done = repo.ok("task", "advance", task, "--to", "archived")["task_package"]
    assert done["verified"] and not done["imported"] and repo.exists(f"{ARCHIVE}/{task}/source/PK-1.md")
    repo.commit()
    assert only(repo, source)["action"] == "unchanged"


def test_a_finished_record_takes_no_run(repo, source):
    source.task()
    row = only(repo, source)
    for command in ("verify", "advance"):
        repo.refused("task-imported", "task-info.yaml", "task", command, row["id"])
    back = repo.ok("task", "transition", row["id"], "verifying", "--reason", "To try it")["task_package"]
    assert back["status"] == "proposing"


@pytest.mark.parametrize("heading", ["## Checks", "## Other\n\n> ## Checks"])
def test_commands_in_a_record_are_not_checks(repo, source, heading):
    text = VERIFICATION.replace("## Checks", heading)
    source.folder(source.legacy(ACTIVE, "in_progress"), {"04-verification.md": text})
    texts = documents(repo, only(repo, source))
    assert "verification-design.md" not in texts and "grep fixed app.txt" in texts["notes.md"]


def test_gate_events_do_not_verify_a_finished_record(repo, source):
    source.task()
    row = only(repo, source)
    gates = ("requirements_designed", "overview_designed", "detailed_designed", "verification_designed", "implemented")
    events = (f"{{at: x, by: x, event: gate, gate: {gate}}}" for gate in (*gates, "verified"))
    append(repo, f"{row['path']}/task-info.yaml", *events)
    assert not repo.ok("task", "view", row["id"])["task_package"]["verified"]


def test_a_finished_record_takes_no_written_result(repo, source):
    source.task()
    repo.write(path := f"{only(repo, source)['path']}/evidence.md", "# Evidence\n\nPassed.\n")
    repo.commit_refused("evidence-handwritten", path)


@pytest.mark.parametrize("state", ["implementing", "verified"])
def test_no_import_lands_midway(repo, source, state):
    source.task(status="To Do")
    repo.replace(path := f"{only(repo, source)['path']}/task-info.yaml", ": proposing", f": {state}")
    repo.commit_refused("field-invalid", path)


def test_the_event_cannot_be_added_to_a_task(repo):
    repo.implementing()
    repo.commit()
    append(repo, repo.file("task-info.yaml"), EVENT)
    shelve(repo)
    repo.commit_refused("history-missing", "task-info.yaml")


def test_the_event_cannot_adopt_a_package_of_the_original_tool(repo):
    repo.write(path := f"{ACTIVE}/fix/task-info.yaml", "id: TASK-001\ntitle: Fix\nstatus: implementing\n")
    repo.save()
    repo.write(path, f"{repo.read(path)}history:\n  - {EVENT}\n")
    shelve(repo)
    repo.commit_refused("history-missing", "task-info.yaml")


def test_the_event_cannot_take_over_a_landed_archive(repo):
    repo.archived()
    repo.commit()
    as_imported(repo, path := repo.file("task-info.yaml"))
    repo.commit_refused("history-lost", path)
    repo.replace(path, "id: TASK-", "id: OTHER-")
    repo.commit_refused("archive-deleted", path)


@pytest.mark.parametrize("name", ["notes.md", "source/PK-1.md"])
def test_a_landed_import_is_frozen(repo, source, name):
    source.task()
    path = f"{only(repo, source)['path']}/{name}"
    repo.commit()
    repo.replace(path, "short", "long")
    repo.commit_refused("archive-edited", path)


def test_a_finished_record_cannot_carry_a_passing_run(repo):
    repo.archived()
    as_imported(repo, repo.file("task-info.yaml"))
    repo.write("app.txt", "broken after the run\n")
    repo.commit_refused("evidence-handwritten", "evidence.md")


def test_the_first_event_cannot_be_repeated(repo, source):
    source.task()
    row = only(repo, source)
    repo.ok("task", "transition", row["id"], "proposing", "--reason", "To do it here")
    repo.commit()
    path = repo.file("task-info.yaml", row["name"])
    append(repo, path, re.search(r"\{.*event: imported.*\}", repo.read(path))[0])
    shelve(repo, row["name"])
    repo.commit_refused("status-edited", "task-info.yaml")
