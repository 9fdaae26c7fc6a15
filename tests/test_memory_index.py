"""The index is never stale, and nothing that happens to it costs more than time."""

import json
import os
import shutil
import subprocess

import pytest
from project import ARCHIVE, PROGRAM, codes
from remembered import names, record

from openharness.memory import indexing
from openharness.repo import signs

INDEX = ".harness/local/memory.sqlite3"


@pytest.fixture(params=["just written", "settled"])
def age(request, monkeypatch):
    if request.param == "settled":
        monkeypatch.setattr(signs, "_SETTLED_NS", -(10**10))


def test_follows_the_files(repo, age):
    record(repo, "a", "A", "walrus")
    repo.save()
    assert names(repo, "search", "walrus") == ["a"]
    file = repo.path / ARCHIVE / "a/requirements.md"
    was = file.stat()
    repo.git("checkout", "-qb", "other")
    repo.replace(file, "walrus", "badger")
    os.utime(file, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert (names(repo, "search", "walrus"), names(repo, "search", "badger")) == ([], ["a"])
    repo.git("mv", f"{ARCHIVE}/a", f"{ARCHIVE}/b")
    repo.save()
    assert names(repo, "search", "badger") == ["b"]
    repo.git("checkout", "-q", "main")
    assert (names(repo, "search", "walrus"), names(repo, "search", "badger")) == (["a"], [])
    repo.write(f"{ARCHIVE}/a/added.md", "narwhal")
    assert names(repo, "search", "narwhal") == ["a"]
    file.unlink()
    assert names(repo, "search", "walrus") == []


def test_an_updated_index_answers_like_a_new_one(repo, monkeypatch):
    monkeypatch.setattr(indexing, "BATCH", 3)
    for round_number in range(3):
        for number in range(round_number, 8):
            record(repo, f"t{number}", f"Cache {number}", "缓存 cacheKey " * (number % 3 + round_number), "Keep it.")
        shutil.rmtree(repo.path / ARCHIVE / f"t{round_number}")
        updated = repo.ok("memory", "search", "cache key")
    (repo.path / INDEX).unlink()
    assert len(updated["results"]) == 5 and repo.ok("memory", "search", "cache key") == updated


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: b"junk" * 2000,
        lambda content: content[: len(content) // 2],
        lambda content: content[:8192] + b"\xff" * (len(content) - 8192),
    ],
)
def test_damage(repo, damage):
    record(repo, "a", "A", "walrus")
    expected = repo.run("memory", "search", "walrus")
    repo.write(INDEX, damage((repo.path / INDEX).read_bytes()))
    assert repo.run("memory", "search", "walrus") == expected
    assert b"walrus" in (repo.path / INDEX).read_bytes()


def test_no_place_for_it(repo):
    record(repo, "a", "A", "walrus")
    (repo.path / INDEX).mkdir(parents=True)
    assert names(repo, "search", "walrus") == ["a"]


def test_one_bad_file_hides_nothing_else(repo):
    for name in "abc":
        record(repo, name, "Walrus", decisions="Feed it.")
    repo.write(f"{ARCHIVE}/a/task-info.yaml", "id: [")
    repo.write(f"{ARCHIVE}/b/requirements.md", b"\xff\xfe")
    for _ in range(2):
        answer = repo.ok("memory", "search", "feed")
        assert sorted(each["name"] for each in answer["results"]) == ["b", "c"]
        assert [item["path"] for item in answer["findings"]] == [
            f"{ARCHIVE}/a/task-info.yaml",
            f"{ARCHIVE}/b/requirements.md",
        ]
    record(repo, "a", "Walrus")
    assert codes(repo.ok("memory", "search", "walrus")) == ["not-utf8"]


@pytest.mark.parametrize("start", [None, b"junk" * 2000])
def test_parallel_commands(repo, start):
    for number in range(30):
        record(repo, f"t{number}", f"Walrus {number}")
    if start:
        repo.write(INDEX, start)
    command = [*PROGRAM, "memory", "search", "walrus", "--limit", "50", "--budget", "50000", "--json"]
    processes = [subprocess.Popen(command, cwd=repo.path, stdout=subprocess.PIPE) for _ in range(4)]
    answers = [json.loads(process.communicate()[0]) for process in processes]
    assert len(answers[0]["results"]) == 30 and answers == answers[:1] * 4
