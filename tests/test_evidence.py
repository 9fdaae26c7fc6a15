"""Running checks, and what `evidence.md` says of them."""

import difflib
import os
import pty
import re
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest
from markdown_it import MarkdownIt
from project import PROGRAM

TESTS = "import pytest\ndef test_a(): pass\ndef test_b(): pass\n@pytest.mark.skip\ndef test_c(): pass\n"


@pytest.fixture
def repo(repo):
    return repo.without_proof()


def test_reading_order(repo):
    repo.write("test_old.py", "def test_old(): assert 1\n")
    repo.write("tests/test_gone.py", "def test_gone(): assert 1\n")
    repo.save()
    repo.with_check("python -m pytest -q --color=yes")
    repo.write("test_old.py", TESTS)
    (repo.path / "tests/test_gone.py").unlink()
    repo.ok("task", "advance", "fix")
    text = repo.evidence()
    assert text.split("\n")[:3] == [
        "# Evidence: fix",
        "",
        "**✅ Passed** · the policy asks no proof · 1 of 1 checks passed · 3 tests (2 passed, 1 skipped)",
    ]
    in_order = [
        "| **R1** It works. | C1 | ✅ Passed | 2 passed, 1 skipped |",
        "- `app.txt` (modified)",
        "exit code 0",
        "2 passed, 1 skipped in",
        "## Notes",
        "<details>",
    ]
    positions = [text.index(part) for part in in_order]
    assert positions == sorted(positions) and "\x1b" not in text


@pytest.mark.parametrize("ending", ["", "; exit 1"], ids=["passing", "failing"])
def test_same_results_change_at_most_three_lines(repo, ending):
    repo.implementing()
    noisy = f"for n in 1 2 3 4; do echo took 0.${{RANDOM}}s; done; date +%N > litter{ending}"
    repo.write(
        repo.file("verification-design.md"),
        re.sub(r"(?m)^(grep|test) .*", noisy, repo.read(repo.file("verification-design.md"))),
    )
    repo.ok("task", "amend", "fix", "--reason", "noise")
    repo.json("task", "verify", "fix")
    first = repo.evidence()
    repo.json("task", "verify", "fix")
    added = [line for line in difflib.ndiff(first.split("\n"), repo.evidence().split("\n")) if line[0] == "+"]
    assert 1 <= len(added) <= 3


@pytest.mark.parametrize(
    "notes", ["A risk.\n\n### Later\n\n- more", "```\nunclosed", "<!-- unclosed", "## Notes\n\nTwice."]
)
def test_notes_survive_every_run(repo, notes):
    repo.implementing()
    repo.write(repo.file("evidence.md"), repo.evidence() + f"\n{notes}\n")
    repo.json("task", "verify", "fix")
    repo.write("app.txt", "fixed\n")
    repo.replace(repo.file("evidence.md"), "## Notes\n\n" + notes, f"## Notes\n\nFirst.\n\n{notes}")
    repo.ok("task", "advance", "fix")
    assert f"## Notes\n\nFirst.\n\n{notes}\n\n<!-- openharness" in repo.evidence()
    repo.commit()


def test_text_outside_notes_is_set_aside_not_lost(repo):
    repo.implementing()
    repo.write("app.txt", "fixed\n")
    repo.write(repo.file("evidence.md"), "My own words.\n")
    (warning,) = repo.ok("task", "verify", "fix")["findings"]
    assert repo.read(warning["message"].rpartition(" ")[2]) == "My own words.\n"


def test_users_text_stays_text(repo):
    hostile = "<img src=x> | [a](b) # `c|d`"
    output = "```\n## Notes\n<!-- openharness:receipt -->\n<script>\n<<<<<<< a\n>>>>>>> b"
    repo.ok(
        "task",
        "new",
        "fix",
        "--title",
        hostile,
        "--type",
        "mechanical",
        "--requirement",
        hostile,
        "--check",
        "cat app.txt",
    )
    repo.write("app.txt", output)
    repo.write("<b>`.txt", "x")
    repo.ok("task", "advance", "fix")
    repo.ok("task", "amend", "fix", "--reason", hostile)
    html = MarkdownIt("commonmark").enable("table").render(repo.evidence())
    assert not re.search("<(img|a|script|b)[ >]", html)
    assert html.count("<td>") == 4 and html.count("<h2>Notes</h2>") == 1
    assert "&lt;img src=x&gt; | [a](b) # <code>c|d</code></td>" in html
    repo.commit()


def test_secrets_and_local_paths_are_masked(repo, monkeypatch):
    token = "ghp" + "_" + "a1B2" * 9
    monkeypatch.setenv("DEPLOY_PASSWORD", "correct horse\nbattery staple")
    monkeypatch.setenv("SHAPED", f"{token} postgres://app:s3cr3t-pw@db/x {sys.prefix}/lib/python3/site-packages/a.py")
    repo.with_check('echo "$DEPLOY_PASSWORD $SHAPED $PWD/app.txt $HOME/x"; exit 1')
    answer = repo.json("task", "verify", "fix")
    repo.ok("task", "abandon", "fix", "--reason", f"leaked {token}")
    written = repo.evidence() + repo.read(repo.file("task-info.yaml"))
    for private in (
        "correct horse",
        "battery",
        token,
        "s3cr3t-pw",
        str(repo.path),
        sys.prefix,
        os.path.expanduser("~") + "/x",
    ):
        assert private not in written
    assert "./app.txt" in written and token in repo.read(answer["checks"][0]["log"])


def test_fields_of_a_check(repo):
    repo.write("sub/here.txt", "x\n")
    repo.with_check(
        'test -f here.txt; echo "$A $B __init__"', "cwd: sub", 'env: A=1, B="two words"', "expect: 1 two words __init__"
    )
    repo.ok("task", "advance", "fix")


def test_junit_report_is_counted_and_must_be_new(repo):
    repo.write("test_it.py", TESTS)
    repo.with_check("test -e .git/skip || python -m pytest -qq --junitxml=out/r.xml >/dev/null", "junit: out/r.xml")
    repo.write("out/r.xml", "from a run by hand")
    assert repo.ok("task", "verify", "fix")["checks"][0]["tests"] == {"passed": 2, "failed": 0, "skipped": 1}
    repo.write(".git/skip", "")
    assert "JUnit" in repo.refused("check-failed", "evidence.md", "task", "verify", "fix")["message"]


def test_checks_of_the_policy(repo):
    repo.configure("always:\n- test -s app.txt\n- {name: no python, run: 'false', paths: ['*.py']}\n")
    repo.verified()
    assert [check["id"] for check in repo.receipt()["checks"]] == ["C1", "C2", "A1"]
    repo.commit()
    repo.write("new.py", "")
    assert "A2" in repo.refused("check-failed", "evidence.md", "task", "verify", "fix")["message"]


def test_stale_bytecode_does_not_fake_a_pass(repo, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    repo.with_check("python -c 'import value; assert value.x == 1'")
    repo.write("value.py", "x = 1\n")
    repo.ok("task", "verify", "fix")
    times = (repo.path / "value.py").stat()
    repo.write("value.py", "x = 2\n")
    os.utime(repo.path / "value.py", ns=(times.st_atime_ns, times.st_mtime_ns))
    repo.refused("check-failed", "evidence.md", "task", "verify", "fix")


def test_git_variables_do_not_reach_a_check(repo, monkeypatch):
    repo.with_check('test -z "$GIT_DIR"')
    monkeypatch.setenv("GIT_DIR", str(repo.path / ".git"))
    repo.ok("task", "verify", "fix")


def test_qualitative_check_is_not_a_pass(repo):
    repo.with_check("A stranger understands the text.", "method: qualitative", shell="text")
    repo.refused("review-needed", "verification-design.md", "task", "advance", "fix")
    assert repo.state() == ("verifying", "fresh")
    assert "Awaiting review" in repo.evidence().split("\n")[2]


@pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell is not installed")
@pytest.mark.parametrize(
    ("script", "passes"), [("Get-Content app.txt", True), ("git frobnicate\nWrite-Output ok", False)]
)
def test_powershell(repo, script, passes):
    repo.with_check(script, shell="pwsh")
    assert repo.json("task", "verify", "fix")["ok"] == passes


@pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell is not installed")
@pytest.mark.parametrize(
    ("script", "passes"),
    [
        ("if ($true) { $said = git frobnicate; git --version }", False),
        ('try { git frobnicate } catch { "caught $(1 + 1)" } # 注\ngit --version |\n  Where-Object { $_ }', True),
    ],
)
def test_windows_powershell_stops_at_a_failing_program(repo, tmp_path, monkeypatch, script, passes):
    """Version 7 stands in for 5.1, without the preference that 5.1 lacks."""
    copy, shim = tmp_path / "older.ps1", tmp_path / "pwsh"
    older = f"Remove-Variable PSNativeCommandUseErrorActionPreference; & '{copy}' '$7'"
    shim.write_text(
        f"#!/bin/sh\nsed '/Preference = .true/d' \"$6\" > {copy}\n"
        f'exec {shutil.which("pwsh")} -NoProfile -Command "{older}"\n'
    )
    shim.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    repo.with_check(script, shell="pwsh")
    assert repo.json("task", "verify", "fix")["ok"] == passes


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


SPAWNS = (
    "sleep 60 & echo $! > .git/pids\npython -c 'import os, time; os.setsid(); time.sleep(60)' & echo $! >> .git/pids\n"
)


def test_time_out_ends_the_whole_tree(repo):
    repo.with_check(SPAWNS + "wait", "timeout: 1")
    repo.refused("check-failed", "evidence.md", "task", "verify", "fix")
    wait_until(lambda: all(map(has_ended, repo.read(".git/pids").split())))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_interrupt_ends_the_checks_and_records_nothing(repo, number):
    repo.with_check(SPAWNS + "touch .git/started; wait")
    before = repo.contents()
    process = subprocess.Popen(
        [*PROGRAM, "task", "verify", "fix"],
        cwd=repo.path,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: repo.exists(".git/started"))
    process.send_signal(number)
    assert process.wait(20) == 130
    wait_until(lambda: all(map(has_ended, repo.read(".git/pids").split())))
    assert repo.contents() == before


def test_large_output_is_streamed(repo):
    repo.with_check("head -c 150000000 /dev/zero | tr '\\0' x; echo; echo '3 passed in 0.1s'", "expect: 3 passed")
    measure = "import resource, subprocess, sys; subprocess.run(sys.argv[1:]); print(resource.getrusage(-1).ru_maxrss)"
    ran = repo.spawn(sys.executable, "-c", measure, *PROGRAM, "task", "verify", "fix")
    assert int(ran.text.split()[-1]) // (1024 if sys.platform == "darwin" else 1) < 100_000
    assert "3 tests" in repo.evidence() and len(repo.evidence()) < 5000
    (log,) = repo.path.glob(".harness/local/logs/fix/*/C1.log")
    assert log.stat().st_size > 150_000_000
    log.unlink()


def test_terminal_shows_the_running_check(repo):
    repo.with_check("sleep 1.3")
    screen, terminal = pty.openpty()
    subprocess.run(
        [*PROGRAM, "task", "verify", "fix"], cwd=repo.path, stdout=subprocess.DEVNULL, stderr=terminal, check=True
    )
    shown = os.read(screen, 10_000).decode()
    os.close(screen), os.close(terminal)
    assert "0:00 running C1 it works" in shown and "0:01 running C1" in shown


def test_a_secret_with_a_run_of_spaces_stays_out_of_a_reason(repo, monkeypatch):
    monkeypatch.setenv("API_TOKEN", "open  sesame")
    repo.small()
    repo.ok("task", "abandon", "fix", "--reason", "The key open  sesame has expired.")
    assert "The key *** has expired." in repo.read("docs/archived/task-packages/fix/task-info.yaml")


def test_uninstall_keeps_the_text_that_verify_rescued(repo):
    repo.verified()
    repo.replace(repo.file("evidence.md"), "## Checks", "My analysis.\n\n## Checks")
    repo.ok("task", "verify", "fix")
    assert "rescued-kept" in [item["code"] for item in repo.ok("uninstall")["findings"]]
    assert sorted(each.name for each in (repo.path / ".harness/local").iterdir()) == [".gitignore", "replaced"]
    assert "My analysis." in next(repo.path.glob(".harness/local/replaced/*")).read_text()
