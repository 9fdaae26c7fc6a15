"""Importing again, on another branch, or from another source."""

import shutil
import subprocess

import pytest
from project import PROGRAM, codes
from sources import BODY, PROPOSAL, Source, accepted, documents, info, only, take


@pytest.fixture
def source(tmp_path):
    return Source(tmp_path / "their repo")


def test_two_branches_write_the_same_bytes(repo, source, tmp_path):
    source.everything()
    repo.git("switch", "-qc", "ann")
    take(repo, source)
    repo.commit()
    repo.git("switch", "-q", "main")
    repo.git("config", "user.name", "Bo")
    take(repo, Source(shutil.copytree(source.path, tmp_path / "another clone")))
    repo.commit()
    assert repo.git("diff", "ann") == ""
    repo.git("merge", "ann")


def test_ids_are_the_same_in_every_release(repo, source):
    source.everything()
    ids = {row["source_id"]: row["id"] for row in take(repo, source)["records"]}
    assert [ids["PK-1"], ids["2025-03-04-add-lockers"]] == ["TASK-JZ6151BH", "TASK-2F7ZN9Q4"]


def test_another_checkout_of_this_repository_adds_nothing(repo, source, tmp_path):
    source.everything()
    take(repo, source)
    repo.small()
    assert take(repo, Source(shutil.copytree(repo.path, tmp_path / "clone")))["records"] == []


@pytest.mark.parametrize("project", ["Parcels", "Letters"])
def test_sources_with_the_same_ids_stay_apart(repo, source, tmp_path, project):
    other = Source(tmp_path / "other")
    source.board()
    source.task(status="To Do")
    source.folder("openspec/changes/add-login", {"proposal.md": "## Why\n\nDrivers share one account.\n"})
    other.board(project)
    other.task(status="To Do", title="Stamps", body="## Description\n\nSell stamps.\n")
    other.folder("openspec/changes/add-login", {"proposal.md": "## Why\n\nAnyone can read the post.\n"})
    alone = {row["id"] for row in take(repo, other, "--dry-run")["records"]}
    assert not alone & {row["id"] for row in take(repo, source)["records"]}
    assert {row["id"] for row in take(repo, other)["records"] if row["action"] == "added"} == alone
    accepted(repo)
    assert [take(repo, each)["counts"]["unchanged"] for each in (source, other)] == [2, 2]


def test_one_id_used_twice(repo, source):
    source.task(status="To Do")
    source.task(shelf="completed", title="Something else", body="Another story.\n")
    source.task(shelf="archive/tasks", title="Something else", body="Another story.\n")
    answer = take(repo, source)
    assert len({row["id"] for row in answer["records"]}) == 3 and set(codes(answer)) == {"import-id-repeated"}
    accepted(repo)
    source.task(status="To Do", body=f"{BODY}\nMore.\n")
    assert [row["action"] for row in take(repo, source)["records"]] == ["unchanged", "unchanged", "updated"]
    accepted(repo)


def test_bookkeeping_is_no_change(repo, source):
    path = source.task(fields="ordinal: 1\n")
    take(repo, source)
    (source.path / path).unlink()
    path = source.task(shelf="completed", fields="ordinal: 2\nupdated_date: 2025-09-09\n")
    source.write(path, "\ufeff" + source.read(path).replace("\n", "\r\n"))
    assert only(repo, source)["action"] == "unchanged"


def test_a_record_changes_finishes_and_reopens(repo, source):
    def again(*arguments, **options):
        source.task("PK-1", *arguments, **options)
        row = only(repo, source)
        accepted(repo)
        assert only(repo, source) == row | {"action": "unchanged"}
        return row

    source.board()
    first = again("To Do")
    renamed = again("To Do", title="Quicker depot", body=f"{BODY}\nA new thought.\n")
    assert (renamed["action"], renamed["id"]) == ("updated", first["id"])
    assert "A new thought." in documents(repo, renamed)["notes.md"]
    done = again("Done")
    assert done["action"] == "updated" and not repo.exists(first["path"])
    reopened = again("To Do")
    assert reopened["action"] == "superseded" and info(repo, reopened)["supersedes"] == [done["id"]]
    assert info(repo, again("Done"))["supersedes"] == [done["id"]] and not repo.exists(reopened["path"])
    assert repo.git("log", "--oneline", "--", done["path"]).count("\n") == 0


def test_an_archive_is_replaced_until_it_is_committed(repo, source):
    source.task()
    first = only(repo, source)
    source.task(body=f"{BODY}\nA correction.\n")
    assert only(repo, source) == first | {"action": "updated"}
    assert "A correction." in documents(repo, first)["notes.md"]


def test_an_openspec_change_is_archived(repo, source):
    path = source.change("add-lockers")
    first = only(repo, source)
    repo.commit()
    shutil.rmtree(source.path / path)
    source.change(**{"proposal.md": PROPOSAL.replace("by day", "on weekdays")})
    row = only(repo, source)
    assert (row["action"], row["source_id"]) == ("updated", "2025-03-04-add-lockers")
    assert not repo.exists(first["path"])
    accepted(repo)


@pytest.mark.parametrize("name", ["requirements.md", "task-info.yaml", "sketch.txt"])
def test_work_done_here_is_never_overwritten(repo, source, name):
    source.task(status="To Do")
    path = f"{only(repo, source)['path']}/{name}"
    repo.write(path, (repo.read(path) if repo.exists(path) else "") + "# mine\n")
    before = repo.contents()
    source.task(status="Done")
    answer = take(repo, source)
    assert codes(answer) == ["import-diverged"] and answer["counts"]["kept"] == 1 and repo.contents() == before


def test_a_broken_package_is_not_imported_twice(repo, source):
    source.task()
    repo.write(path := f"{only(repo, source)['path']}/task-info.yaml", "id: [\n")
    before = repo.contents()
    repo.refused("yaml-invalid", path, "memory", "import", source.path)
    assert repo.contents() == before


def test_two_imports_at_once(repo, source):
    source.everything()
    command = [*PROGRAM, "memory", "import", source.path]
    runs = [subprocess.Popen(command, cwd=repo.path, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [run.wait() for run in runs] == [0, 0]
    assert len(repo.ok("task", "list", "--all")["task_packages"]) == 8


def test_the_same_text_is_the_same_record_whatever_was_made_of_it(repo, source):
    """An earlier release may have read another title and state out of it."""
    source.write("specs/001-s/spec.md", "# Feature Specification: Albums\n\n**Status**: Completed\n")
    with pytest.MonkeyPatch.context() as earlier:
        earlier.setattr("openharness.memory.importing.speckit.means_done", lambda _status: False)
        repo.ok("memory", "import", source.path)
    repo.replace("docs/task-packages/001-s/task-info.yaml", "title: Albums", "title: Other")
    assert repo.ok("memory", "import", source.path)["records"][0]["action"] != "added"
