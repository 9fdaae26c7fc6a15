"""The cache and the writes: neither may ever change an answer."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from project import PROGRAM, Project

from openharness.model.yaml_edit import YamlEditor
from openharness.model.yaml_read import read_yaml
from openharness.repo import signs

INFO = "task-info.yaml"
CACHE = ".harness/local/cache.sqlite3"
LAYOUTS = [
    "",
    "# only a comment",
    "---\nstatus: a # why\nsummary: |\n  two\n  lines\n\nhistory:\n- {x: y}  # first\n# tail\n...\n",
    "history:\n    -   x: 支付😀\n        z: [1]\noutcome:\nstatus: 'a'",
    "history: [{x: y},\n  {x: z}]\nstatus: >-\n  folded\n  text\n",
]


@given(st.sampled_from(LAYOUTS), st.text(), st.text())
def test_edited_yaml_reads_back_as_the_editor_holds_it(layout, value, reason):
    """The cache is primed from the editor, so the two must agree."""
    editor = YamlEditor(layout, read_yaml(layout, "path"), "path")
    editor.set("status", value)
    editor.set("outcome", "abandoned", before="history")
    editor.append("history", [{"reason": reason, "failed": [value]}])
    editor.remove("outcome")
    editor.set_block("collaboration", {"task_type": value})
    editor.append("history", [{"at": "x"}])
    assert read_yaml(editor.text, "path") == editor.parsed
    assert editor.data["status"] == value


@pytest.mark.parametrize("settled", [False, True])
def test_same_size_edit_with_the_same_mtime(repo, monkeypatch, settled):
    if settled:
        monkeypatch.setattr(signs, "_SETTLED_NS", 0)
    repo.ok("task", "new", "fix", "--title", "aaa")
    repo.ok("task", "list")
    times = (repo.path / repo.file(INFO)).stat()
    repo.replace(repo.file(INFO), "title: aaa", "title: bbb")
    os.utime(repo.path / repo.file(INFO), ns=(times.st_atime_ns, times.st_mtime_ns))
    assert repo.ok("task", "list")["task_packages"][0]["title"] == "bbb"


@pytest.mark.parametrize(
    "damage", [lambda content: b"junk" * 999, lambda content: content[:4096] + b"\xff" * 9000, lambda content: b""]
)
def test_corrupt_cache_is_rebuilt(repo, damage):
    repo.verified()
    repo.write(CACHE, damage((repo.path / CACHE).read_bytes()))
    for _ in range(2):
        assert repo.state() == ("verified", "fresh")
    with closing(sqlite3.connect(repo.path / CACHE)) as database:
        assert database.execute("SELECT count(*) FROM cache").fetchone()[0] > 1


def test_planted_cache_sways_neither_the_hook_nor_a_copy(repo, tmp_path):
    repo.implementing()
    repo.replace(repo.file(INFO), "status: implementing", "status: verified")
    repo.refused("status-edited", INFO, "check")
    with closing(sqlite3.connect(repo.path / CACHE)) as database, database:
        database.execute(
            """UPDATE cache SET value = replace(value, '"status":"verified"', '"status":"implementing"')"""
        )
        database.execute("""UPDATE cache SET value = '["X",false,[],[]]' WHERE key LIKE 'verdict%'""")
    assert repo.json("check")["ok"], "the planted cache is one that would matter"
    repo.commit_refused("status-edited", INFO)
    Project(shutil.copytree(repo.path, tmp_path / "copy")).refused("status-edited", INFO, "check")


@pytest.mark.parametrize("command", ["task list", "task view fix", "check", "task new other"])
def test_warm_commands_import_no_parser(repo, command):
    repo.implementing()
    repo.save()
    repo.ok("check")
    imported = repo.spawn(sys.executable, "-X", "importtime", *PROGRAM[1:], *command.split())
    assert imported.code == 0 and "click" in imported.text
    assert not [name for name in ("ruamel", "markdown_it", "jsonschema", "psutil") if name in imported.text]


KILLED_AT_A_FILE_OPERATION = """
import os, sys
from openharness.cli.main import main
left = int(sys.argv[1])
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove") and ".harness" + os.sep + "local" in str(arguments) or event == "os.rename":
        left -= 1
        if left < 0:
            os._exit(9)
sys.addaudithook(count)
sys.exit(main(sys.argv[2:]))
"""


def test_a_crash_leaves_the_old_state_or_the_new_one(repo, tmp_path):
    repo.verified()
    seen = set()
    for step in range(30):
        copy = Project(shutil.copytree(repo.path, tmp_path / str(step)))
        command = [
            sys.executable,
            "-c",
            KILLED_AT_A_FILE_OPERATION,
            str(step),
            "task",
            "abandon",
            "fix",
            "--reason",
            "enough",
        ]
        code = subprocess.run(command, cwd=copy.path, capture_output=True).returncode
        assert copy.ok("check")["findings"] == []
        if code == 0:
            break
        seen.add(copy.state()[0])
    assert code == 0 and seen == {"verified", "archived"}


def test_same_size_edit_within_one_tick_is_seen_by_the_hook_and_the_audit(repo):
    def edit(path, old, new):
        times = (repo.path / path).stat()
        repo.replace(path, old, new)
        os.utime(repo.path / path, ns=(times.st_atime_ns, times.st_mtime_ns))
        os.utime(repo.path / ".git/index", ns=(times.st_atime_ns, times.st_mtime_ns))

    repo.git("config", "core.trustctime", "false")
    repo.branch()
    repo.verified()
    repo.git("add", "-A")
    repo.ok("check")
    edit("app.txt", "fixed", "fixes")
    assert repo.state() == ("verified", "stale")
    repo.commit_refused("evidence-stale", "app.txt")
    repo.save()
    repo.refused("evidence-stale", "app.txt", "audit", "main..HEAD")


def test_the_hook_and_the_audit_open_no_cache(repo, monkeypatch):
    """So no planted or copied one can sway them."""
    repo.branch()
    repo.archived()
    repo.git("add", "-A")
    opened = []
    monkeypatch.setattr(sqlite3, "connect", lambda *arguments, **_options: opened.append(arguments))
    repo.ok("check", "--staged")
    repo.save()
    for arguments in (["main..HEAD", "--replay"], ["--history"]):
        repo.ok("audit", *arguments)
    assert opened == []


def test_planted_leftovers_sway_neither_the_hook_nor_the_audit(repo):
    repo.without_proof()
    repo.branch()
    repo.small("fix", "grep fixed app.txt && test -s helper.txt")
    repo.write("app.txt", "fixed\n")
    repo.write("helper.txt", "Never committed.\n")
    repo.write(".harness/local/left-behind.json", '["helper.txt"]')
    repo.ok("task", "advance", "fix")
    repo.write("late.txt", "Never run.\n")
    repo.write(".harness/local/left-behind.json", '["helper.txt", "late.txt"]')
    repo.git("add", "docs", "app.txt", "late.txt")
    repo.refused("evidence-stale", "late.txt", "check", "--staged")
    repo.git("rm", "-qf", "late.txt")
    repo.git("commit", "-qnm", "Without the helper")
    repo.refused("replay-failed", "verification-design.md", "audit", "main..HEAD", "--replay")
    assert repo.read("helper.txt") == "Never committed.\n"
