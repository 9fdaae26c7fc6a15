"""`init --agent`, `doctor` and `uninstall`."""

import json
import os
import shutil
import sys
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from project import Project, codes

from openharness.agents import json_edit, skill
from openharness.agents.installation import Installation
from openharness.agents.pieces import Piece
from openharness.repo.root import find_place
from openharness.tasks.workspace import Workspace

SKILL = ".agents/skills/using-openharness"
SETTINGS = ".claude/settings.json"
# With Copilot, CLAUDE.md is left alone.
ALL_BUT_COPILOT = [f"--agent={name}" for name in ("claude", "codex", "cursor", "gemini")]
THEIRS = {
    "AGENTS.md": "# Our rules\n\nUse tabs.\n\n```\n<!-- openharness:begin -->\n```",
    "CLAUDE.md": "---\ntitle: x\n---\nBe brief, café.\n",
    SETTINGS: '{\n\t"permissions": {"allow": ["Bash(ls)"], "n": 1.50},\n\t"hooks": {\n\t\t"Stop": [\n'
    '\t\t\t{"hooks": [{"type": "command", "command": "say 完成"}]}\n\t\t],\n\t\t"PreToolUse": []\n\t}\n}',
    ".mcp.json": '{"mcpServers":{"db":{"command":"db"}}}\n',
    ".codex/config.toml": '# ours\nmodel = "x"\n\n[mcp_servers.db]\ncommand = "db"  # the data\n\n# next\n[tui]\na = 1',
    ".codex/hooks.json": "{}\n",
    ".cursor/mcp.json": "",
    ".cursor/hooks.json": '{\n    "version": 1,\n    "hooks": {}\n}\n',
}
SAVED_AS = {
    "plain": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "mixed": lambda text: text.replace("\n", "\r\n", 1),
}


@pytest.fixture(autouse=True)
def no_codex_settings(monkeypatch, tmp_path):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "codex"))


@pytest.fixture
def wired(plain):
    plain.ok("init", "--agent", "all")
    plain.save()
    return plain


def tree(project):
    paths = (path for path in project.path.rglob("*") if path.suffix not in (".sample", ".sqlite3"))
    kept = (path for path in paths if ".git" not in path.parts or path.name == "config" or "hooks" in path.parts)
    return {path: path.is_file() and (path.read_bytes(), path.stat().st_mode) for path in kept}


def faults(project):
    return [(item["code"], item["path"]) for item in project.json("doctor")["findings"] if "mcp" not in item["code"]]


def test_plain_init_wires_nothing_and_names_the_option(plain):
    assert "--agent" in plain.run("init").text.splitlines()[-2]
    assert plain.git("status", "--porcelain", "-uall") == "?? .harness/config.yaml"


@pytest.mark.parametrize(
    ("agent", "own"),
    [("claude", {".claude", ".mcp.json", "CLAUDE.md"}), ("codex", {".codex"}), ("cursor", {".cursor"})],
)
def test_one_client(plain, agent, own):
    before = tree(plain)
    assert plain.ok("init", "--agent", agent)["agents"] == [agent]
    shared = {".git", "app.txt", "docs", ".harness", ".agents", "AGENTS.md"}
    assert {path.name for path in plain.path.iterdir()} == shared | own
    assert plain.ok("init")["written"] == [] and faults(plain) == []
    plain.ok("uninstall")
    assert tree(plain) == before


@pytest.mark.parametrize("form", SAVED_AS)
def test_merges_repeats_and_is_undone_byte_for_byte(plain, form):
    for path, text in THEIRS.items():
        plain.write(path, SAVED_AS[form](text))
    (plain.path / ".mcp.json").chmod(0o600)
    before = tree(plain)
    assert plain.ok("init", *ALL_BUT_COPILOT)["findings"] == []
    settings = json.loads((plain.path / SETTINGS).read_bytes())
    assert settings["permissions"]["allow"] == ["Bash(ls)"]
    assert [entry["hooks"][0]["command"][:11] for entry in settings["hooks"]["Stop"]] == ["say 完成", "openharness"]
    assert list(tomllib.loads(plain.read(".codex/config.toml").lstrip("\ufeff"))["mcp_servers"]) == [
        "db",
        "openharness",
    ]
    assert plain.read("AGENTS.md").splitlines()[2] == "<!-- openharness:begin -->"
    assert plain.read("CLAUDE.md").splitlines()[3:6] == ["<!-- openharness:begin -->", "", "@AGENTS.md"]
    with_lines = [plain.read(path) for path, text in THEIRS.items() if text]
    assert form != "windows" or not any("\n" in text.replace("\r\n", "") for text in with_lines)
    after = tree(plain)
    assert plain.ok("init", *ALL_BUT_COPILOT)["written"] == [] and tree(plain) == after and faults(plain) == []
    assert plain.ok("uninstall")["findings"] == []
    assert tree(plain) == before and not plain.exists(".harness")


VALUES = st.recursive(
    st.none() | st.integers() | st.text('a"\\]}, 字'),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("ab{:"), inner, max_size=3),
    max_leaves=6,
)


@given(
    st.dictionaries(st.text("ab"), VALUES, max_size=3), st.lists(VALUES, max_size=3), st.sampled_from([None, 1, "\t"])
)
def test_json_edit_adds_one_entry_and_takes_it_back(others, hooks, indent):
    text, ours = json.dumps({"hooks": {"Stop": hooks}, **others}, indent=indent), {"command": json_edit.HOOK_COMMAND}
    edited = json_edit.put(text, "hooks.Stop[]", ours)
    assert json.loads(edited) == {"hooks": {"Stop": [*hooks, ours]}, **others}
    assert json_edit.remove(edited, "hooks.Stop[]") == text


def test_what_is_added_after_init_survives_uninstall(wired):
    wired.write(".codex/config.toml", wired.read(".codex/config.toml") + '\n# mine\n[mcp_servers.db]\ncommand = "db"\n')
    wired.write("AGENTS.md", wired.read("AGENTS.md") + "\nMine.\n")
    hooks = json.loads(wired.read(".cursor/hooks.json"))
    hooks["hooks"]["stop"].append({"command": "mine"})
    wired.write(".cursor/hooks.json", json.dumps(hooks))
    wired.write(".harness/config.yaml", "language: en\nignore: [NEWS]\n")
    wired.archived()
    wired.small("open")
    packages = {path: content for path, content in wired.contents().items() if "docs" in path.parts}
    assert codes(wired.ok("uninstall")) == ["wiring-kept"] and wired.exists(".harness/config.yaml")
    assert wired.read(".codex/config.toml").strip() == '# mine\n[mcp_servers.db]\ncommand = "db"'
    assert wired.read("AGENTS.md") == "# Agents\n\nMine.\n"
    assert json.loads(wired.read(".cursor/hooks.json")) == {"version": 1, "hooks": {"stop": [{"command": "mine"}]}}
    assert packages.items() <= wired.contents().items()


def test_inline_toml_table(plain):
    plain.write(".codex/config.toml", text := 'mcp_servers = { db = { command = "db" } }\n')
    plain.ok("init", "--agent", "codex")
    assert list(tomllib.loads(plain.read(".codex/config.toml"))["mcp_servers"]) == ["db", "openharness"]
    plain.ok("uninstall")
    assert tomllib.loads(plain.read(".codex/config.toml")) == tomllib.loads(text)


@pytest.mark.parametrize(
    ("path", "content", "code"),
    [
        (SETTINGS, '{"a": 1,}', "wiring-unreadable"),
        (SETTINGS, '{"a": "é"}'.encode("cp1252"), "not-utf8"),
        (SETTINGS, '{"hooks": {"Stop": {}}}', "wiring-unreadable"),
        (SETTINGS, "[" * 100_000, "wiring-unreadable"),
        (".codex/config.toml", "model = \n", "wiring-unreadable"),
        ("AGENTS.md", "<!-- openharness:begin -->\n\nMy text.\n", "wiring-unreadable"),
        ("CLAUDE.md", "<<<<<<< a\n1\n=======\n2\n>>>>>>> b\n", "conflict-markers"),
    ],
    ids=range(7),
)
def test_unreadable_file_is_untouched_and_stops_no_other(plain, path, content, code):
    plain.write(path, content)
    before = (plain.path / path).read_bytes()
    plain.refused(code, path, "init", *ALL_BUT_COPILOT)
    assert (plain.path / path).read_bytes() == before and plain.exists(".cursor/mcp.json")
    assert faults(plain) == [(code, path)]
    (plain.path / path).unlink()
    assert path in plain.ok("init")["written"]


def test_uninstall_can_be_finished_after_an_unreadable_file(wired):
    good = wired.read(SETTINGS)
    wired.write(SETTINGS, good + ",")
    wired.refused("wiring-unreadable", SETTINGS, "uninstall")
    wired.write(SETTINGS, good)
    wired.ok("uninstall")
    assert sorted(path.name for path in wired.path.iterdir()) == [".git", "app.txt"]


@pytest.mark.parametrize(("link", "target"), [("CLAUDE.md", "AGENTS.md"), ("AGENTS.md", "CLAUDE.md")])
def test_linked_instructions(plain, link, target):
    plain.write(target, "Ours.\n")
    (plain.path / link).symlink_to(target)
    (plain.path / ".claude").mkdir()
    (plain.path / ".claude/skills").symlink_to("../.agents/skills")
    assert plain.ok("init", "--agent", "all")["findings"] == [] and faults(plain) == []
    assert plain.read(target).count("openharness:begin") == 1 and "@AGENTS.md" not in plain.read(target)
    assert "mechanical" in plain.read(".claude/skills/using-openharness/SKILL.md")
    plain.ok("uninstall")
    assert (os.readlink(plain.path / link), plain.read(target)) == (target, "Ours.\n")


def test_link_out_of_the_project_is_not_followed(plain, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (plain.path / ".agents").symlink_to(tmp_path / "elsewhere")
    assert codes(plain.json("init", "--agent", "codex")) == ["wiring-linked"]
    assert list((tmp_path / "elsewhere").iterdir()) == []


def test_link_checked_out_as_text(plain, tmp_path):
    (plain.path / "CLAUDE.md").symlink_to("AGENTS.md")
    plain.save()
    plain.git("clone", "-c", "core.symlinks=false", ".", str(tmp_path / "clone"))
    (clone := Project(tmp_path / "clone")).refused("wiring-linked", "CLAUDE.md", "init", "--agent", "claude")
    assert clone.read("CLAUDE.md") == "AGENTS.md"


def test_own_import_and_own_registration_are_not_ours(plain):
    plain.write("CLAUDE.md", "See @AGENTS.md\n")
    plain.write(
        ".mcp.json", '{"mcpServers": {"openharness": {"type": "stdio", "command": "openharness", "args": ["mcp"]}}}'
    )
    before = tree(plain)
    assert {"CLAUDE.md", ".mcp.json"}.isdisjoint(plain.ok("init", "--agent", "claude")["written"])
    plain.ok("uninstall")
    assert tree(plain) == before


def test_colleagues_clone(wired, tmp_path):
    wired.git("clone", "-c", "core.autocrlf=true", ".", str(tmp_path / "clone"))
    clone = Project(tmp_path / "clone")
    for content in clone.contents().values():
        assert str(tmp_path).encode() not in content and sys.prefix.encode() not in content
    assert {code for code, _ in faults(clone)} == {"hook-missing"} and "hook is missing" in clone.run("brief").text
    assert clone.ok("init")["written"] == [".git/hooks/pre-commit", ".git/hooks/pre-merge-commit"]
    assert faults(clone) == [] and clone.git("status", "--porcelain") == ""


def test_new_release_refreshes_and_keeps_edits(wired, tmp_path, monkeypatch):
    release = Project(shutil.copytree(skill._folder(), tmp_path / "skills"))
    monkeypatch.setattr(skill, "_folder", lambda: str(release.path))
    for path in ("agents-block.md", "using-openharness/SKILL.md", "using-openharness/states/proposing.md"):
        release.write(path, release.read(path) + "\nNewer.\n")
    (release.path / "using-openharness/references/memory.md").unlink()
    wired.write(f"{SKILL}/states/proposing.md", "Ask Finance.\n")
    wired.replace("AGENTS.md", "- Verify in proportion", "* Verify in\n  proportion")  # A formatter's work.
    wired.replace(SETTINGS, "Bash|Edit|Write", "Bash")
    (wired.path / ".cursor/mcp.json").unlink()
    assert ("wiring-outdated", "AGENTS.md") in faults(wired)
    answer = wired.ok("init", "--refresh")
    assert answer["written"] == ["AGENTS.md", f"{SKILL}/SKILL.md", ".harness/installed.json"]
    assert answer["removed"] == [f"{SKILL}/references/memory.md"]
    assert codes(answer) == ["wiring-edited", "wiring-edited", "wiring-deleted"]
    assert wired.read("AGENTS.md").count("Newer.") == 1
    wired.small()
    assert wired.ok("task", "view", "fix")["guide"]["text"] == "Ask Finance."
    assert wired.ok("init", "--agent", "cursor")["written"] == [".cursor/mcp.json"]
    assert codes(wired.ok("uninstall")) == ["wiring-kept"] * 2 and wired.exists(f"{SKILL}/states/proposing.md")


def test_older_release_does_not_turn_the_wiring_back(wired):
    ledger = json.loads(wired.read(".harness/installed.json"))
    wired.write(".harness/installed.json", json.dumps(ledger | {"release": "99.0.0", "agents": ["later"]}))
    before = wired.contents()
    assert codes(wired.ok("init")) == ["wiring-newer"] and "wiring-newer" in codes(wired.ok("doctor"))
    for command in ("init", "uninstall"):
        wired.refused("wiring-newer", "installed.json", command, "--agent", "codex")
    assert wired.contents() == before


def test_change_of_language(wired):
    wired.configure("language: zh\n")
    assert "条目" in wired.ok("task", "new", "fix")["guide"]["text"]
    assert wired.ok("init")["findings"] == [] and "先问" in wired.read("AGENTS.md")


def test_one_client_is_taken_out(wired):
    wired.ok("uninstall", "--agent", "claude", "--agent", "copilot")
    assert not wired.exists(".claude") and not wired.exists("CLAUDE.md")
    assert wired.ok("init")["agents"] == ["codex", "cursor", "gemini"] and faults(wired) == []


def test_another_generated_file_is_one_call(repo):
    with Workspace(find_place(str(repo.path))) as workspace:
        Installation(workspace).sync("ci", [Piece(".github/workflows/openharness.yml", "on: push\n")])
    repo.ok("init", "--agent", "codex")
    repo.ok("uninstall", "--agent", "all")
    assert repo.read(".github/workflows/openharness.yml") == "on: push\n"
    repo.ok("uninstall")
    assert not repo.exists(".github")


def test_roots_of_a_monorepo_share_the_hook(plain):
    web, api = plain.at("apps/web"), plain.at("apps/api")
    for root in (web, api):
        assert f"apps/{root.path.name}/AGENTS.md" in root.ok("init", "--agent", "claude")["written"]
    assert codes(web.ok("uninstall")) == ["hook-shared"] and faults(api) == []
    api.ok("uninstall")
    assert not plain.exists(".git/hooks/pre-commit") and plain.git("status", "--porcelain") == ""


def test_broken_ledger(wired):
    for content in ("{", "[]", '{"pieces": {"agents": []}}', '{"agents": "claude"}'):
        wired.write(".harness/installed.json", content)
        before = wired.contents()
        for command in ("init", "doctor", "uninstall"):
            wired.refused("ledger-invalid", "installed.json", command)
        assert wired.contents() == before
    assert wired.small()["guide"]
    (wired.path / ".harness/installed.json").unlink()
    assert wired.ok("init", "--agent", "all")["written"] == [".harness/installed.json"]


def test_doctor_names_each_fault_and_its_fixes_work(wired, tmp_path):
    wired.write(SETTINGS, '{"disableAllHooks": true}')
    wired.write("AGENTS.override.md", "Mine.\n")
    wired.write("AGENTS.md", "word " * 7000 + "\n\n" + wired.read("AGENTS.md"))
    wired.replace(".codex/hooks.json", '"hooks": {', '"version": 1, "hooks": {')
    (wired.path / ".git/hooks/pre-commit").chmod(0o644)
    wired.git("rm", "-q", "--cached", ".mcp.json")
    wired.write(".gitignore", ".mcp.json\n")
    Project(tmp_path).write("codex/config.toml", 'model = "x"\n')
    before = wired.contents()
    hindered = [
        ("client-hindered", path) for path in (SETTINGS, "AGENTS.override.md", "AGENTS.md", ".codex/hooks.json")
    ]
    assert faults(wired) == [
        ("hook-missing", ".git/hooks/pre-commit"), *[("wiring-missing", SETTINGS)] * 3, *hindered,
        ("codex-untrusted", str(tmp_path / "codex/config.toml")), ("wiring-ignored", ".mcp.json"),
    ]  # fmt: skip
    assert wired.contents() == before
    for fix in dict.fromkeys(item["fix"] for item in wired.json("doctor")["findings"]):
        assert not fix.startswith(("openharness ", "git ")) or wired.spawn(*fix.split()).code == 0
    Project(tmp_path).write("codex/config.toml", f"[projects.'{wired.path}']\ntrust_level = 'trusted'\n")
    assert faults(wired) == hindered


def test_doctor_looks_at_the_program(wired, tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert codes(wired.json("doctor")) == ["program-missing", "mcp-extra-missing"]
    (other := tmp_path / "bin/openharness").write_text("#!/bin/sh\nexit 2\n")
    other.chmod(0o755)
    wired.refused("program-differs", "openharness", "doctor")


@pytest.mark.parametrize("command", ["doctor", "brief", "init --refresh"])
def test_uninitialised(plain, command):
    plain.refused("not-initialised", "config.yaml", *command.split())
    assert plain.ok("uninstall")["removed"] == [] and not plain.exists(".harness")
