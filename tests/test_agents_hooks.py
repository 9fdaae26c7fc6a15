"""The briefing and the client hooks, run as the clients run them."""

import io
import json
import os
import shutil
import sys

import pytest

ENTRY = [sys.executable, "-P", "-c", "from openharness.cli.entry import run; run()"]
CURSOR = {"cursor_version": "2.0", "conversation_id": "c"}
EVIDENCE, INFO = "docs/task-packages/fix/evidence.md", "docs/task-packages/fix/task-info.yaml"


@pytest.fixture
def hook(monkeypatch):
    def call(project, event, **given):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(given).encode())))
        ran = project.run("agent-hook", event)
        assert ran.code == 0
        return json.loads(ran.text) if ran.text else None

    return call


def warning(answer):
    return answer and answer["hookSpecificOutput"]["additionalContext"]


def test_registered_commands(plain, tmp_path):
    plain.ok("init", "--agent", "all")
    plain.small()
    plain.write("app.txt", "still broken\n")
    plain.run("task", "advance", "fix")
    given = {"cwd": str(plain.at("deep").path), "tool_input": {"command": "git commit -n"}}
    for path, expected in (
        (".claude/settings.json", ["hookSpecificOutput", "hookSpecificOutput", "decision"]),
        (".cursor/hooks.json", ["additional_context", "additional_context", "followup_message"]),
    ):
        entries = [listed[0] for listed in json.loads(plain.read(path))["hooks"].values()]
        commands = [entry.get("hooks", [entry])[0]["command"] for entry in entries]
        feed = (("\ufeff" * 2 + json.dumps(given | CURSOR)) if "cursor" in path else json.dumps(given)).encode()
        answers = [json.loads(plain.spawn("sh", "-c", line, stdin=None, input=feed).text) for line in commands]
        assert [next(iter(answer)) for answer in answers] == expected
    assert plain.read(".codex/hooks.json") == plain.read(".claude/settings.json").replace("|PowerShell", "")
    assert "|PowerShell" in plain.read(".claude/settings.json")
    # Another program of the same name exits 2, which a client would take as "block".
    (other := tmp_path / "openharness").write_text("#!/bin/sh\nexit 2\n")
    other.chmod(0o755)
    for line in commands:
        assert plain.spawn(shutil.which("sh"), "-c", line, env={"PATH": str(tmp_path)}).code == 0


def test_never_fails(plain, monkeypatch):
    monkeypatch.delenv("OPENHARNESS_DEBUG")
    plain.write(".harness/config.yaml", "language: [\n")
    for arguments in ([], ["--help"], ["later-event", "--flag"], ["stop", "--json"], ["pre-tool;", "exit", "0"]):
        for feed in (b"", b"\xff commit", b'["commit"]', b'{"tool_input": "commit", "cwd": 1}'):
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(feed)))
            assert plain.run("agent-hook", *arguments) == (0, "")
    assert plain.spawn(*ENTRY, "agent-hook", "--nonsense") == (0, "")
    assert "agent-hook" not in plain.spawn(*ENTRY, "--help").text and plain.spawn(*ENTRY, "nonsense").code == 2


def test_ordinary_call_imports_nothing(plain):
    feed = json.dumps({"tool_input": {"command": "ls"}}).encode()
    ran = plain.spawn(*ENTRY, "agent-hook", "pre-tool", stdin=None, input=feed, env=os.environ | {"PYTHONVERBOSE": "1"})
    assert "import 'openharness.cli.client_hook'" in ran.text
    assert not [name for name in ("click", "json", "openharness.model") if f"import '{name}'" in ran.text]


def test_shell_shortcuts(plain, hook):
    warned = [
        "git commit --no-verify -m x", "git add -A && git commit -anm x", "cd a\nX=1 git -C b commit -m x -n",
        "git -c core.hooksPath=/dev/null commit", "git merge --no-verify x", ["bash", "-lc", "git commit -n"],
        "git commit -m \"$(cat <<'EOF'\nIt's \"done\nEOF\n)\" --no-verify", "/usr/bin/git commit \\\n --no-verify",
        f"sed -i s/a/b/ {INFO}", f"echo ok >> {EVIDENCE}", f"cat > {EVIDENCE} <<E\nPassed\nE",
        "'Passed' | Set-Content -Path " + EVIDENCE.replace("/", "\\"), "& git.exe commit -n",
    ]  # fmt: skip
    quiet = [
        "git commit -m 'never use --no-verify'", "git commit -am -n", "git log -n 3 --grep commit", "git merge -n commit",
        "grep -rn -- --no-verify .", "echo git commit -n", "git commit -m x && head -n 3 a", "git commit -m 'unclosed",
        "git commit -F - <<E\ngit commit --no-verify\nE", f"sed -n 1,9p {EVIDENCE}", f"cat {INFO} > /tmp/copy",
    ]  # fmt: skip
    assert [line for line in warned + quiet if hook(plain, "pre-tool", tool_input={"command": line})] == warned


def test_edits_of_generated_files(repo, hook):
    repo.verified()

    def edit(path, **fields):
        return warning(hook(repo, "pre-tool", tool_input={"file_path": str(repo.path / path), **fields}))

    def patch(action, path, body):
        command = f"*** Begin Patch\n*** Update File: a.py\n-x\n*** {action} File: {path}\n{body}\n*** End Patch"
        return warning(hook(repo, "pre-tool", tool_input={"command": command}))

    assert "Notes" in edit(EVIDENCE, content="Passed") == edit(EVIDENCE, old_string="# Evidence", new_string="x")
    assert "status" in edit(INFO, old_string="verified\n", new_string="status: archived\n")
    assert edit(INFO, old_string="verified", new_string="archived")
    assert edit(INFO.replace("/", "\\"), content="") and patch("Update", INFO, "-status: a\n+status: b")
    assert patch("Add", EVIDENCE, "+Passed") and not patch("Update", EVIDENCE, " ## Notes\n+A risk.")
    assert not edit(EVIDENCE, old_string="## Notes\n", new_string="## Notes\n\nA risk.\n")
    assert not edit(INFO, old_string="title: fix", new_string="title: Fix") and not edit("evidence.md", content="x")


def test_a_warning_decides_nothing(plain, hook):
    call = {"command": "git commit --no-verify"}
    assert list(hook(plain, "pre-tool", tool_input=call)["hookSpecificOutput"]) == [
        "hookEventName",
        "additionalContext",
    ]
    assert hook(plain, "pre-tool", tool_input=call, **CURSOR) == {"permission": "allow"}
    assert hook(plain, "post-tool", tool_input={"command": "ls"}, **CURSOR) == {}


def test_one_reminder(repo, hook):
    repo.git("switch", "-c", "work")
    repo.small()
    assert hook(repo, "stop") is None
    repo.write("app.txt", "wrong\n")
    repo.run("task", "advance", "fix")
    repo.commit()
    assert hook(repo, "stop", stop_hook_active=True) is None
    assert hook(repo, "stop", status="aborted", **CURSOR) == hook(repo, "stop", loop_count=1, **CURSOR) == {}
    assert "fix is failed" in hook(repo, "stop", session_id="a")["reason"]
    assert hook(repo, "stop", session_id="a") is None and hook(repo, "stop", session_id="b")
    repo.write("app.txt", "fixed\n")
    repo.ok("task", "advance", "fix", "--to", "archived")
    assert hook(repo, "stop", session_id="a") is None and "advance" not in repo.run("brief").text
    repo.write("app.txt", "fixed later\n")
    assert "fix is stale" in hook(repo, "stop", session_id="a")["reason"]
    assert "this branch, archived, evidence stale" in repo.run("brief").text


def test_no_reminder_of_another_branchs_task(repo, hook):
    repo.small()
    repo.write("app.txt", "wrong\n")
    repo.run("task", "advance", "fix")
    repo.commit()
    assert hook(repo, "stop") is None
    repo.write("app.txt", "still wrong\n")
    assert hook(repo, "stop", session_id="on the default branch")
    repo.git("switch", "-c", "other")
    assert hook(repo, "stop", session_id="elsewhere") is None


def test_briefing(repo, hook):
    assert repo.run("brief").text == "OpenHarness: no open tasks.\n"
    repo.small("theirs")
    repo.commit()
    repo.git("switch", "-c", "work")
    repo.small("mine", "true", "--title", "Mine\x1b[2J")
    repo.write("docs/task-packages/broken/task-info.yaml", "id: [\n")
    os.utime(repo.path / "docs/task-packages/theirs/task-info.yaml", (2**31, 2**31))
    index = (repo.path / ".git/index").read_bytes()
    text = repo.run("brief").text
    assert (repo.path / ".git/index").read_bytes() == index
    assert text.splitlines()[1:3] == [
        '- "Mine\\x1b[2J" (this branch, proposing): openharness task-package advance mine',
        '- "theirs" (proposing): openharness task-package advance theirs',
    ]
    assert "broken/task-info.yaml" in text and warning(hook(repo, "start")) == text.rstrip()
    answer = repo.ok("brief")
    assert [(task["name"], task["on_this_branch"]) for task in answer["task_packages"]] == [
        ("mine", True),
        ("theirs", False),
    ]
    assert (answer["open_count"], answer["hook"]) == (2, "active")


def test_silent_where_there_is_no_root(plain, hook):
    assert hook(plain, "start") is hook(plain, "stop") is None and not plain.exists(".harness")
