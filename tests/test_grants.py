"""Grants, and the evidence tool of `mcp --read-only`."""

import hashlib
import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from governed import attended  # noqa: F401
from project import codes
from test_mcp import talk

from openharness.cli.grant import evidence_answer
from openharness.cli.session import Session

LOG = ".harness/local/grants/log.jsonl"


@pytest.fixture
def granted(repo):
    repo.small()
    repo.write("data/sales.csv", "月,额\r\n1,20\r\n")
    return repo


def issue(project, *options, path="data"):
    return project.ok("grant", "issue", "fix", "--path", path, *options)["grant"]


def read(project, *sources, task="fix"):
    session = Session(as_json=True)
    session.start = str(project.path)
    return evidence_answer(session, task, sources)


def denial(project, *sources, **options):
    said = read(project, *sources, **options)
    assert codes(said) == ["grant-denied"] and "artifact" not in said
    logged = json.loads(project.read(LOG).splitlines()[-1])
    assert logged["event"] == "denied" and logged["cause"] in said["findings"][0]["message"]
    return logged["cause"]


def test_the_server_has_one_tool_and_heeds_each_change_at_the_next_call(granted):
    async def conversation(client, call):
        assert [(tool.name, tool.annotations.read_only_hint) for tool in (await client.list_tools()).tools] == [
            ("evidence", True)
        ]
        asked = {"task": "fix", "sources": ["data/sales.csv"]}
        assert codes(await call("evidence", **asked)) == ["grant-denied"]
        grant, before = issue(granted), granted.contents()
        said = await call("evidence", **asked)
        content, receipt = granted.read("data/sales.csv"), said["receipt"]
        assert said["artifact"]["sources"][0]["text"] == content and granted.contents() == before
        assert receipt["sources"][0]["sha256"] == hashlib.sha256(content.encode()).hexdigest()
        artifact = granted.read(receipt["artifact"]["path"])
        assert hashlib.sha256(artifact.encode()).hexdigest() == receipt["artifact"]["sha256"]
        assert json.loads(artifact) == said["artifact"] and json.loads(granted.read(receipt["path"])) == receipt
        granted.ok("grant", "revoke", grant["id"])
        assert "revoked" in (await call("evidence", **asked))["findings"][0]["message"]

    talk(granted.path, conversation, "--read-only")
    assert len(granted.ok("grant", "list")["denials"]) == 2 and ".harness" not in granted.git("status", "-s")


def test_expiry(granted, monkeypatch):
    issue(granted)
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 500)
    assert read(granted, "data/sales.csv")["ok"]
    monkeypatch.setattr(time, "time", lambda: now + 601)
    assert "expired" in denial(granted, "data/sales.csv")
    assert granted.ok("grant", "list")["grants"] == []


def test_calls_at_once_cannot_overdraw_and_a_denial_costs_nothing(granted):
    issue(granted, "--calls", 3)
    assert "cannot be read" in denial(granted, "data/none.csv")
    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(lambda _: read(granted, "data/sales.csv")["ok"], range(6))) == 3
    assert granted.ok("grant", "list", "--all")["grants"][0]["status"] == "used up"


def test_a_grant_is_for_its_task_tool_and_paths(granted):
    granted.small("other")
    granted.write("database.txt", "Rows.\n")
    issue(granted, "--tool", "loop", path=".")
    assert "no grant" in denial(granted, "app.txt")
    issue(granted.at("data"), path=".")
    assert read(granted, ".\\data\\sales.csv", task="FIX")["ok"]
    assert "no grant" in denial(granted, "data/sales.csv", task="other")
    assert "database.txt is outside" in denial(granted, "data/sales.csv", "database.txt")
    assert "outside" in denial(granted, "DATA/sales.csv")
    assert "nowhere" in denial(granted, "data/sales.csv", task="nowhere")
    granted.ok("task", "abandon", "fix", "--reason", "Not wanted.")
    assert "archived" in denial(granted, "data/sales.csv")


def test_what_no_grant_covers(granted, tmp_path):
    issue(granted, path=".")
    (outside := tmp_path / "outside.txt").write_text("Private.\n")
    for path in (".env", "data/.ENV.local", "data/server.pem", "data/.ssh/config", "data/client_secret.json"):
        granted.write(path, "A=b\n")
    for path in (".env", "data/.ENV.local", "data/server.pem", "data/.ssh/config", "data/client_secret.json", ".git/config", LOG):  # fmt: skip
        assert "credentials" in denial(granted, path)
    for path in (str(outside), "../outside.txt", "data/../../outside.txt", outside.as_uri(), "C:\\x"):
        assert "not a path inside" in denial(granted, path)
    granted.write("data/notes.txt", "-----BEGIN OPENSSH " + "PRIVATE KEY-----\nabc\n")
    assert "private key" in denial(granted, "data/notes.txt")
    granted.write("data/big.csv", bytes(17 << 20))
    assert "larger than" in denial(granted, "data/big.csv")
    os.link(outside, granted.path / "data/hard.txt")
    assert "hard link" in denial(granted, "data/hard.txt")
    assert denial(granted, "data") and denial(granted) and denial(granted, "a\0b")
    if sys.platform != "win32":
        os.symlink(outside, granted.path / "data/link.txt")
        os.symlink(tmp_path, granted.path / "data/folder")
        os.mkfifo(granted.path / "data/pipe")
        assert all("link" in denial(granted, path) for path in ("data/link.txt", "data/folder/outside.txt"))
        assert "not a plain file" in denial(granted, "data/pipe")


def test_text_is_masked_decoded_and_bounded(granted):
    issue(granted)
    token = "ghp_" + "A1b2" * 9
    files = {
        "data/app.yaml": f'url: x\r\npassword: hunter2hunter2\r\nnote: {token}\r\n"api_key": "two words"\r\n',
        "data/宽\u3000表.txt": "表格".encode("utf-16"),
        "data/picture.png": b"\x89PNG\0",
        "data/long.txt": "x" * 63_990 + f" {token} " + "y" * 100_000,
    }
    for path, content in files.items():
        granted.write(path, content)
    config, wide, picture, long = read(granted, *files)["artifact"]["sources"]
    assert config["text"] == 'url: x\r\npassword: ***\r\nnote: ***\r\n"api_key": ***\r\n'
    assert (wide["text"], picture["text"], picture["bytes"]) == ("表格", None, 5)
    assert long["omitted"] and len(long["text"]) <= 64_000 and "ghp_" not in long["text"]


def test_a_damaged_or_committed_grant_grants_nothing(granted):
    good, bad = issue(granted), issue(granted, path=".")
    granted.replace(f".harness/local/grants/{bad['id']}.json", '"calls": 5', '"calls": "many"')
    listed = granted.ok("grant", "list")
    assert ([each["id"] for each in listed["grants"]], codes(listed)) == ([good["id"]], ["grant-void"])
    assert "outside" in denial(granted, "app.txt")
    granted.git("add", "-f", f".harness/local/grants/{good['id']}.json")
    assert "no grant" in denial(granted, "data/sales.csv")


def test_what_cannot_be_issued(granted):
    assert codes(granted.json("grant", "issue", "fix", "--path", "../x")) == ["pathspec-invalid"]
    for wrong in (("--ttl", "2d"), ("--tool", "shell"), ("--calls", "0")):
        assert granted.run("grant", "issue", "fix", "--path", "data", *wrong).code == 2
    assert codes(granted.json("grant", "revoke", "")) == ["grant-unknown"]
    assert granted.ok("grant", "list", "--all")["grants"] == []
