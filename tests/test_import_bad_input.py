"""Sources as people really leave them."""

import os
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from project import codes
from sources import BODY, FEATURE, Source, accepted, documents, info, only, take

from openharness.memory.importing import places
from openharness.memory.importing.compose import compose
from openharness.memory.importing.originals import MAX_PATH, kept_names
from openharness.memory.importing.passages import cut, outline
from openharness.model.markdown import read_blocks
from openharness.model.text import MIB, decode_resolved


@pytest.fixture
def source(tmp_path):
    return Source(tmp_path / "their repo")


def test_front_matter_that_is_not_yaml(repo, source):
    fields = "reporter: @bo\nassignee:\n  - @ann\nlabels: [@home, depot]\ndependencies:\n  - PK-9\n"
    source.task(title="Fix: the `depot` #2", fields=fields)
    expected = {"title": "Fix: the `depot` #2", "owner": "@ann", "labels": ["@home", "depot"], "related": ["PK-9"]}
    assert expected.items() <= info(repo, only(repo, source)).items()


def test_fields_that_were_pasted(repo, source):
    fields = (
        "id: OH-2\ntitle:\xa0'Scales'\nevidence:\n\tcode: [a.py]\ncreated_at: 18.05.2025\nupdated_at: June 1, 2025\n"
    )
    source.write(f"{source.legacy()}/STATUS.yaml", f"```yaml\n{fields}depends_on:\n\t- OH-1\n```\n")
    expected = {"title": "Scales", "files": ["a.py"], "created_at": "2025-05-18", "updated_at": "2025-06-01"}
    assert (expected | {"related": ["OH-1"]}).items() <= info(repo, only(repo, source)).items()


@pytest.mark.parametrize("shape", ["---\ntags: [fleet]\n---\n{}", "{}\n# Appendix\n\nThe fleet.\n"])
def test_a_status_below_front_matter_or_above_a_second_title(repo, source, shape):
    source.feature(**{"spec.md": shape.format(FEATURE["spec.md"].replace("Draft", "Done"))})
    row = only(repo, source)
    assert (row["source_state"], row["title"]) == ("finished", "Track vans")
    assert "fleet" in documents(repo, row)["requirements.md"]


def test_a_file_from_windows_gives_the_same_package(repo, source):
    path = source.task()
    clean = take(repo, source, "--dry-run")["records"]
    source.write(path, content := "\ufeff" + source.read(path).replace("\n", "\r\n"))
    assert take(repo, source)["records"] == clean
    assert repo.read(f"{clean[0]['path']}/source/PK-1.md") == content


def test_one_bad_record_hides_no_other(repo, source):
    source.task()
    source.write("backlog/tasks/pk-2 - Old.md", "---\nid: PK-2\ntitle: café\n---\n".encode("cp1252"))
    source.task("PK-3", fields="<<<<<<< ours\nlabels: [a]\n=======\nlabels: [b]\n>>>>>>> theirs\n")
    source.write("backlog/tasks/pk-4 - Bare.md", "Only prose.\n")
    source.task("PK-5", fields="updated_date: 01/02/2025\n")
    answer = repo.json("memory", "import", source.path)
    assert codes(answer) == ["not-utf8", "import-conflict", "import-status-missing", "import-date-unclear"]
    assert not answer["ok"] and [row["source_id"] for row in answer["records"]] == ["PK-1", "pk-4", "PK-5"]
    accepted(repo)


def test_text_that_would_trip_the_limits(repo, source):
    conflict = "<<<<<<< ours\nleft\n=======\nright\n>>>>>>> theirs\n"
    source.task(status="To Do", body=BODY.replace("Night drivers.", f"{conflict}\n{'> ' * 60}deep\n"))
    bulk = {f"specs/{n}/spec.md": f"## Requirements\n\n```\n{f'bulk{n} ' * 80_000}\n```\n" for n in range(5)}
    source.change(**bulk, **{"huge.md": "word " * MIB, "old.md": "é".encode("cp1252"), "map.png": b"\x89PNG\0\xff"})
    answer = take(repo, source)
    task, change, _specification = answer["records"]
    assert codes(answer) == ["import-kept-only"] * 2
    assert all(word in documents(repo, task)["requirements.md"] for word in ("left", "right", "deep"))
    texts = documents(repo, change).values()
    assert max(map(len, texts)) < MIB and "".join(texts).count("bulk") == 400_000
    assert (repo.path / change["path"] / "source/map.png").read_bytes() == b"\x89PNG\0\xff"
    repo.refused("section-empty", "requirements.md", "task", "advance", task["id"])
    accepted(repo)


@pytest.mark.skipif(os.name == "nt", reason="links and pipes need privileges on Windows")
def test_what_is_never_copied(repo, source, tmp_path):
    (tmp_path / "outside/001-x").mkdir(parents=True)
    (secret := tmp_path / "outside/001-x/spec.md").write_text("private")
    folder = source.path / source.change(**{".env": "private", ".harness/config.yaml": "private"})
    (folder / "link.md").symlink_to(secret)
    (folder / "linked").symlink_to(secret.parent)
    (source.path / "specs").symlink_to(tmp_path / "outside")
    os.mkfifo(folder / "pipe.md")
    with open(folder / "film.mp4", "wb") as film:
        film.truncate(17 * MIB)
    answer = take(repo, source)
    assert codes(answer) == ["import-left-out"] * 7 and len(answer["records"]) == 2
    assert not any(b"private" in content for content in repo.contents().values())


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot hold such a source")
def test_names_that_windows_cannot_hold(repo, source):
    odd = ["aux.md", "a:b?.md", "dot./x.md", f"{'long/' * 12}{'n' * 100}.md", "docs/task-packages/x/task-info.yaml"]
    source.change("con", **{name: f"text {name}" for name in odd})
    source.write("backlog/tasks/odd.md", f"---\nid: ../🚀\ntitle: {'长' * 300}\nstatus: Done\n---\n")
    take(repo, source)
    paths = [path.relative_to(repo.path).as_posix() for path in repo.contents()]
    assert max(map(len, paths)) <= 160 and not re.search(r"(?i)[:?]|\./|/(con|aux)\b", " ".join(paths))
    assert {f"text {name}".encode() for name in odd} <= set(repo.contents().values())
    accepted(repo)
    assert [take(repo, source)["counts"]["unchanged"], len(repo.ok("task", "list")["task_packages"])] == [2, 1]


def test_files_that_git_would_leave_out_are_named(repo, source):
    repo.write(".gitignore", "source/\n")
    source.task()
    assert codes(take(repo, source)) == ["import-ignored"]


@given(
    st.lists(st.lists(st.sampled_from(["a", "A", "nul", "b.", "b_", "x" * 40]), min_size=1, max_size=3).map("/".join))
)
def test_kept_names_never_clash(names):
    kept = [path.lower() for path in kept_names(dict.fromkeys(names)).values()]
    assert len(set(kept)) == len(set(names)) and all(len(path) <= len("source/") + MAX_PATH for path in kept)
    assert not any(other.startswith(f"{path}/") for path in kept for other in kept)


STARTS = ["", "\n", "- ", "  - ", "1. ", "> ", "    ", "## ", "### ", "```\n", "<!-- ", "<pre>", "<<<<<<< ", ">>>>>>> "]
HEADINGS = ["## Why\n", "## Decisions\n", "### Key decisions\n", "## Acceptance Criteria\n", "===\n", "[a]: b\n"]


@given(st.lists(st.sampled_from(STARTS + HEADINGS), max_size=25))
def test_every_word_arrives_once_and_no_block_swallows_the_next(starts):
    text = "# Title\n\n" + "".join(f"{start}w{at}w\n" for at, start in enumerate(starts))
    document = outline(text)
    passages = [
        *cut(document, places.by_heading(places.NOTES)),
        *cut(outline("## Last\n"), places.all_to(places.NOTES)),
    ]
    texts = {name: content.decode() for name, content in compose(passages, is_finished=True).items()}
    assert sorted(re.findall(r"w\d+w", document.title + "".join(texts.values()))) == sorted(re.findall(r"w\d+w", text))
    blocks = {name: read_blocks(decode_resolved(text.encode(), name), name) for name, text in texts.items()}
    assert (blocks["notes.md"][-1].kind, blocks["notes.md"][-1].text) == ("heading", "Last")
