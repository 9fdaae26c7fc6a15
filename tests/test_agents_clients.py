"""What differs between clients, and the layout of the files that they share with a project's formatters."""

import json
import os
import tomllib

import pytest
from project import codes

EVIDENCE = "docs/task-packages/fix/evidence.md"
GEMINI = ".gemini/settings.json"


def answer(project, settings, event, given, **variables):
    """Runs the command that is registered for an event, as a client does."""
    (entry,) = json.loads(project.read(settings))["hooks"][event]
    feed = json.dumps({"hook_event_name": event, **given}).encode()
    ran = project.spawn("sh", "-c", entry["hooks"][0]["command"], stdin=None, input=feed, env=os.environ | variables)
    return json.loads(ran.text or "null")


def test_copilot_hears_each_thing_once_and_in_its_own_form(repo):
    repo.ok("init", "--agent", "claude")
    written = repo.ok("init", "--agent", "copilot")["written"]
    assert written == [".claude/rules/openharness.md", ".harness/installed.json"] and not repo.exists("CLAUDE.md")
    repo.write(EVIDENCE, "# Evidence\n\n## Notes\n")

    def hook(event, **call):
        return answer(repo, ".claude/settings.json", event, {"tool_input": call}, COPILOT_PROJECT_DIR=str(repo.path))

    assert "OpenHarness" in hook("SessionStart")["additionalContext"]
    assert "voids it" in hook("PreToolUse", path=EVIDENCE, old_str="# Evidence", new_str="x")["additionalContext"]
    assert hook("PreToolUse", path=EVIDENCE, old_str="## Notes\n", new_str="## Notes\nA risk.\n") is None
    repo.ok("uninstall", "--agent", "claude")
    assert repo.exists(".mcp.json") and "OpenHarness" in hook("SessionStart")["additionalContext"]


def test_gemini_is_warned_after_a_call_and_keeps_its_settings(repo):
    repo.write(GEMINI, theirs := '{\n  "context": {\n    "fileName": "RULES.md"\n  }\n}\n')
    assert repo.ok("init", "--agent", "gemini")["findings"] == []
    assert "client-hindered" in codes(repo.ok("doctor"))
    repo.write(EVIDENCE, "# Passed\n\n## Notes\n\nA new risk.\n")

    def edit(old, new):
        call = {"file_path": EVIDENCE, "old_string": old, "new_string": new}
        return answer(repo, GEMINI, "AfterTool", {"tool_input": call})

    said = edit("# Evidence", "# Passed")["hookSpecificOutput"]
    assert said["hookEventName"] == "AfterTool" and "voids it" in said["additionalContext"]
    assert edit("An old risk.", "A new risk.") is None
    repo.ok("uninstall", "--agent", "gemini")
    assert repo.read(GEMINI) == theirs


def test_clients_that_withhold_variables_run_checks_in_their_shell(repo):
    repo.ok("init", "--agent", "codex", "--agent", "gemini")
    codex = tomllib.loads(repo.read(".codex/config.toml"))["mcp_servers"]["openharness"]
    gemini = json.loads(repo.read(GEMINI))["mcpServers"]["openharness"]
    assert codex["disabled_tools"] == gemini["excludeTools"] == ["advance", "verify"]


@pytest.mark.parametrize(
    ("path", "settings"),
    [
        (".prettierrc", "useTabs: true\n"),
        ("oxfmt.config.ts", "export default { useTabs: true };\n"),
        ("biome.json", "{}\n"),
    ],
)
def test_wiring_is_laid_out_as_the_projects_formatter_would(repo, path, settings):
    repo.write(path, settings)
    repo.write(".mcp.json", '{ "mcpServers": {} }\n')
    repo.ok("init", "--agent", "claude")
    assert repo.read(".mcp.json") == (
        '{\n\t"mcpServers": {\n\t\t"openharness": {\n\t\t\t"type": "stdio",\n\t\t\t"command": "openharness",\n'
        '\t\t\t"args": ["mcp"]\n\t\t}\n\t}\n}\n'
    )
    assert repo.read(".harness/installed.json").startswith('{\n\t"agents": ["claude"],\n')
    assert repo.read("AGENTS.md").startswith("# ") and max(map(len, repo.read("AGENTS.md").splitlines())) <= 80
    assert "markdownlint" not in repo.small()["guide"]["text"]
