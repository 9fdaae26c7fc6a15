"""Listing, viewing, creating and running workflows."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from project import PROGRAM, codes
from workflows import WORKFLOWS, add, environment, make_environment, run

PROBE = f"{WORKFLOWS}/probe/workflow.md"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals or links")


def own(answer):
    return [each for each in answer["workflows"] if each["path"].startswith(WORKFLOWS)]


def test_list_gives_summaries_and_view_the_whole(plain):
    assert own(plain.ok("rwp", "list")) == []
    add(plain, "open('ran', 'w')")
    add(plain, name="登录")
    before = plain.contents()
    listing = plain.at("deep/down").run("rwp", "list").text
    assert "probe          Looks at probe." in listing and "登录" in listing and "# Probe" not in listing
    shown = plain.run("rwp", "view", "PROBE").text
    assert "# Probe" in shown and shown.endswith("Next: openharness rwp run probe run.py\n")
    assert plain.ok("rwp", "view", "probe")["workflow"]["text"] == plain.read(PROBE)
    assert plain.contents() == before


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff---\r\nname: probe\r\ndescription: No 1.10\r\n---\r\n",
        "\n--- \nName: probe\nDescription: >\n  No\n  1.10\ncost: {usd: 1}\n---\ntext\n---\n",
        "---\ndescription: 'No 1.10'\n---",
    ],
)
def test_description_as_people_save_it(plain, text):
    plain.write(f"{WORKFLOWS}/probe/Workflow.md", text)
    assert [(each["name"], each["description"]) for each in own(plain.ok("rwp", "list"))] == [("probe", "No 1.10")]


@pytest.mark.parametrize(
    ("content", "code", "line"),
    [
        ("# No front matter\n", "workflow-invalid", None),
        ("---\nname: probe\n", "workflow-invalid", None),
        ("---\nname: probe\ndescription: [a]\n---\n", "workflow-invalid", None),
        ("---\nname: probe\ndescription: a: b\n---\n", "yaml-invalid", 3),
        ("---\nname: probe\n---\n".encode("utf-16"), "not-utf8", 1),
        ("x" * (2**20 + 1), "file-too-large", None),
    ],
    ids=["none", "open", "list", "yaml", "utf-16", "large"],
)
def test_broken_workflow_hides_no_other(plain, content, code, line):
    add(plain, name="sound")
    plain.write(PROBE, content)
    assert plain.refused(code, PROBE, "rwp", "list")["line"] == line
    assert [each["name"] for each in own(plain.json("rwp", "list"))] == ["sound"]
    plain.ok("rwp", "view", "Sound")
    plain.refused(code, PROBE, "rwp", "view", "probe")


def test_selected_by_folder_or_by_name(plain):
    for folder in ("one", "two"):
        plain.write(f"{WORKFLOWS}/{folder}/workflow.md", "---\nname: Smoke test\ndescription: x\n---\n")
        if folder == "one":
            assert plain.ok("rwp", "view", "smoke test")["workflow"]["folder"] == "one"
    assert "one, two" in plain.refused("workflow-ambiguous", WORKFLOWS, "rwp", "view", "Smoke test")["message"]
    plain.ok("rwp", "view", "two")
    plain.refused("workflow-unknown", WORKFLOWS, "rwp", "view", "../rwp")


@pytest.mark.parametrize("script", ["other.py", "../workflow.md", "../../../../../outside.py"])
def test_only_its_own_scripts_run(plain, script):
    add(plain)
    plain.write("outside.py", "")
    ran = run(plain, "probe", script)
    assert ran.code == 1 and "error[script-unknown]" in ran.text and "it has: run.py" in ran.text


def test_create(repo):
    description = '@ops: "paid" #42 {name} 支付'
    assert repo.ok("rwp", "create", "Pay Flow", description)["workflow"]["description"] == description
    assert "## Runtime Observation" in repo.read(f"{WORKFLOWS}/pay-flow/workflow.md")
    ran = run(repo, "pay-flow", "run")
    assert ran.code == 1 and "checks nothing yet" in ran.text
    before = repo.contents()
    repo.refused("workflow-exists", "pay-flow", "rwp", "create", "PAY-flow", "Again")
    repo.refused("workflow-name-invalid", "", "rwp", "create", "../up", "Out")
    assert repo.run("rwp", "create", "bare").code == 2
    assert repo.contents() == before
    repo.configure("language: zh\n")
    repo.ok("rwp", "create", "no", "--example")
    assert "## 运行时观察" in repo.ok("rwp", "view", "no")["workflow"]["text"]


@pytest.mark.parametrize("ignored", [None, "*\n", "mine\r\nunended"])
def test_a_colleague_gets_the_workflow_and_ignores_its_secrets(plain, tmp_path, ignored):
    if ignored:
        plain.write(".harness/.gitignore", ignored)
    private = [
        ".harness/.env",
        ".harness/rwp/.env",
        ".harness/rwp/logs/a/b.log",
        ".harness/rwp/rwplib/__pycache__/a.pyc",
    ]
    for path in private:
        plain.write(path, "")
    plain.ok("rwp", "create", "one", "First")
    assert ".harness/.gitignore" not in plain.ok("rwp", "create", "two", "Second")["written"]
    assert plain.read(".harness/.gitignore").startswith(ignored or "#")
    plain.save()
    tracked = plain.git("ls-files").split()
    assert {
        f"{WORKFLOWS}/one/workflow.md",
        f"{WORKFLOWS}/two/scripts/run.py",
        ".harness/rwp/rwplib/__init__.py",
    } <= set(tracked)
    (plain.path / ".git/info/exclude").unlink()
    assert not set(private) & set(tracked) and plain.git("check-ignore", *private).split() == private


def test_arguments_input_and_exit_code(plain):
    add(plain, "import json, os, sys; print(json.dumps([os.getcwd(), input(), *sys.argv[1:]])); sys.exit(7)")
    arguments = ["--json", "--help", "--", "", "a b", "*", "--repo", "支付"]
    ran = plain.at("sub").spawn(*PROGRAM, "rwp", "run", "probe", "run.py", *arguments, stdin=None, input=b"typed\n")
    assert ran.code == 7 and json.loads(ran.text) == [str(plain.path.resolve()), "typed", *arguments]


@pytest.mark.parametrize("command", [["rwp", "run", "--json"], ["--json", "rwp", "run"]])
def test_json_is_one_object(plain, command):
    add(plain, "from openharness.rwp import *\nprint('noise'); observe('seen', {'a': 1}); raise SystemExit(3)")
    done = subprocess.run([*PROGRAM, *command, "probe", "run.py"], cwd=plain.path, capture_output=True, text=True)
    answer = json.loads(done.stdout)
    assert done.returncode == 3 and codes(answer) == ["script-failed"] and "noise" in done.stderr
    assert answer["run"]["observations"] == [{"name": "seen", "value": '{"a": 1}'}]


def test_project_environment_gets_our_api_and_none_of_our_libraries(plain):
    (make_environment(plain) / "theirs.py").write_text("")
    plain.write(".harness/rwp/rwplib/shared.py", "")
    plain.write(".harness/rwp/libs/earlier.py", "")
    plain.write("product.py", "")
    add(plain, """
        import importlib.util, subprocess, sys, shutil, theirs, product, earlier, rwplib.shared
        from openharness.rwp import get_logger
        assert (get_logger().name, get_logger().handlers) == ("openharness.rwp", [])
        assert not any(map(importlib.util.find_spec, ["click", "dotenv", "pytest"]))
        subprocess.run([shutil.which("python"), "-c", "import theirs, openharness.rwp"], check=True)
        subprocess.run(["openharness", "rwp", "list"], check=True)
    """)  # fmt: skip
    ran = run(plain, "probe", "run.py")
    assert ran.code == 0 and "Looks at probe" in ran.text, ran.text
    assert list((plain.path / ".harness/rwp/logs/runs").iterdir()) == []


def test_hook_still_judges_a_commit_that_a_script_makes(repo):
    repo.small()
    repo.replace(repo.file("task-info.yaml"), "status: proposing", "status: verified")
    repo.git("add", "-A")
    add(repo, "import subprocess; subprocess.run(['git', 'commit', '-m', 'Done'], check=True)")
    ran = run(repo, "probe", "run.py")
    assert ran.code == 1 and "error[status-edited]" in ran.text


def test_another_package_called_openharness_still_imports(plain):
    (package := make_environment(plain, "venv") / "openharness").mkdir()
    (package / "__init__.py").write_text("whose = 'theirs'")
    add(plain, "import openharness.rwp; print(openharness.whose, openharness.rwp.get_logger().name)")
    assert run(plain, "probe", "run.py") == (0, "theirs openharness.rwp\n")


def test_which_environment(plain):
    root = plain.at("apps/web")
    root.write(".harness/config.yaml", "")
    add(root, "import os, sys; print(os.path.basename(sys.prefix))")
    assert run(root, "probe", "run.py").text.strip() == os.path.basename(sys.prefix)
    make_environment(plain, "active")
    active = {"VIRTUAL_ENV": str(plain.path / "active")}
    assert run(root, "probe", "run.py", **active).text == "active\n"
    make_environment(plain, "venv")
    assert run(root, "probe", "run.py", **active).text == "venv\n"
    root.write(".venv/pyvenv.cfg", "")
    assert "error[environment-broken]: apps/web/.venv" in run(root, "probe", "run.py").text


def test_uv_makes_the_environment_of_a_fresh_clone(plain):
    plain.write("pyproject.toml", '[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.11"\n')
    offline = {"UV_OFFLINE": "1", "UV_PYTHON": sys.executable, "UV_CACHE_DIR": str(plain.path.parent / "cache")}
    assert plain.spawn("uv", "lock", env=environment(**offline)).code == 0
    add(plain, "import sys, openharness.rwp; print(sys.prefix, sys.argv[1])")
    assert run(plain, "probe", "run.py", "--frozen", **offline) == (0, f"{plain.path.resolve() / '.venv'} --frozen\n")


def test_env_files(plain):
    plain.write(".harness/.env", "\ufeffA=outer\r\nexport B='two words' # note\r\nC=file\r\n\r\nPASSED_ON\r\n")
    plain.write(".harness/rwp/.env", 'A = inner\nD="${B}/${C}\\n支付"\n')
    add(plain, "import os; print([os.environ[name] for name in 'ABCD'])")
    assert run(plain, "probe", "run.py", C="set").text == "['inner', 'two words', 'set', 'two words/set\\n支付']\n"
    assert ".env" not in plain.git("status", "--porcelain", "-uall")


def test_env_file_in_an_ascii_locale(plain):
    plain.write(".harness/.env", "PLACE=café\n")
    add(plain, "import os; print(os.environ['PLACE'])")
    assert run(plain, "probe", "run.py", LC_ALL="C", PYTHONCOERCECLOCALE="0", PYTHONUTF8="0") == (0, "café\n")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("A=1\n\nB: hunter22\n", ".env:3 is not"),
        ('B="hunter22\n', ".env:1 is not"),
        ("B＝hunter22\n", ".env:1 is not"),
        ("B=hunter22".encode("utf-16"), "not UTF-8"),
        ("B=hunter22\n" + "B=${B}${B}\n" * 60, "past 1 MiB"),
    ],
    ids=["colon", "quote", "full-width", "utf-16", "doubling"],
)
def test_unreadable_env_file_is_named_and_not_quoted(plain, content, said):
    add(plain, "print('ran')")
    plain.write(".harness/.env", content)
    ran = plain.run("rwp", "run", "probe", "run.py")
    assert ran.code == 1 and said in ran.text and "hunter22" not in ran.text


@posix_only
def test_signals(plain):
    add(plain, "import os; os.kill(os.getpid(), 9)")
    assert run(plain, "probe", "run.py").code == 137
    add(plain, "import os, time; print(os.getpid()); time.sleep(60)")
    with subprocess.Popen([*PROGRAM, "rwp", "run", "probe", "run.py"], cwd=plain.path, stdout=subprocess.PIPE) as ours:
        script = int(ours.stdout.readline())
        time.sleep(0.2)
        ours.send_signal(signal.SIGTERM)
        assert ours.wait() == 130 and not psutil.pid_exists(script)


@posix_only
def test_linked_folders_are_not_followed(plain, tmp_path):
    add(plain)
    (plain.path / WORKFLOWS / "link").symlink_to("probe")
    plain.refused("not-a-file", "link", "rwp", "list")
    (plain.path / ".harness/rwp/logs").symlink_to(tmp_path)
    assert "error[not-a-file]: .harness/rwp/logs" in run(plain, "probe", "run.py").text
