"""The skill, the guides, and how much an agent must read. Run with `-n0 -s` to see the sizes."""

import re

import pytest
from project import CHECKOUT, DOCUMENTS
from ruamel.yaml import YAML

KB = 1024
SKILL = ".agents/skills/using-openharness"
# Room for what memory adds in a repository with an archive: at `new`, and at each `view` or run.
RELATED_TASKS, DECISIONS = 400 + 250, 300  # The first is for tasks and promises.
NAME, TITLE = "keep-digits-in-slugs", "Keep digits in the slugs of titles"
both_languages = pytest.mark.parametrize("language", ["en", "zh"])


class Reader:
    """Counts what Claude Code, whose way in is the longest, takes in from us."""

    def __init__(self, project, language):
        self.project, self.size = project, 0
        project.ok("init", "--agent", "claude", "--language", language)
        project.save()
        for path in ("CLAUDE.md", "AGENTS.md", ".claude/skills/using-openharness/SKILL.md", f"{SKILL}/SKILL.md"):
            self.add(project.read(path))
        self.run("brief")

    def add(self, text):
        self.size += len(text.encode())

    def run(self, *arguments, room=0):
        self.add(text := self.project.run(*arguments).text)
        self.size += room
        return text

    def fail_then_pass(self, *options):
        self.project.write("test_app.txt", "a new test\n")
        assert "FAIL" in self.run("task", "advance", NAME, *options, room=DECISIONS)
        self.project.write("app.txt", "fixed\n")
        assert "pass" in self.run("task", "advance", NAME, *options, room=DECISIONS)

    def finish(self, label, limit):
        self.add(self.project.commit())
        print(label, self.size)
        assert self.project.state(NAME)[0] == "archived" and self.size <= limit


@both_languages
def test_mechanical_task(plain, language):
    reader = Reader(plain, language)
    plan = ("--type", "mechanical", "--requirement", "Digits survive in a slug.", "--check", "grep fixed app.txt")
    reader.run("task", "new", NAME, "--title", TITLE, *plan, room=RELATED_TASKS)
    reader.fail_then_pass("--to", "archived")
    reader.finish(f"mechanical {language}", 5 * KB)


@both_languages
def test_standard_task(plain, language):
    reader = Reader(plain, language)
    reader.run("task", "new", NAME, "--title", TITLE, room=RELATED_TASKS)
    for name, text in DOCUMENTS.items():
        reader.add(plain.read(plain.file(name, NAME)))
        plain.write(plain.file(name, NAME), text)
        reader.run("task", "advance", NAME)
    reader.fail_then_pass()
    reader.add(re.split("(?m)^## (?:Notes|备注)", plain.evidence(NAME))[0])
    reader.run("task", "advance", NAME, "--to", "archived")
    reader.finish(f"standard {language}", 12 * KB)


@both_languages
@pytest.mark.parametrize("name", ["task", "任务" * 12])
def test_start_up_with_many_tasks(plain, language, name):
    plain.ok("init", "--agent", "claude", "--language", language)
    plain.crowd(f"{name}-", 60)
    briefing = plain.run("brief").text
    size = len((briefing + plain.read("AGENTS.md") + plain.read("CLAUDE.md")).encode())
    print("start-up", language, size)
    listed = briefing.count("\n- ")
    assert listed >= 3 and f"{61 - listed} more" in briefing and "hook is missing" in briefing and size <= 2 * KB


@both_languages
def test_each_state_shows_its_guide_once(plain, language):
    plain.ok("init", "--language", language)
    shown = [plain.ok("task", "new", "fix")["guide"]]
    for name, text in DOCUMENTS.items():
        assert "guide" not in plain.json("task", "advance", "fix")
        plain.write(plain.file(name), text)
        shown.append(plain.json("task", "advance", "fix")["guide"])
    plain.write("app.txt", "fixed\n")
    shown.append(plain.ok("task", "transition", "fix", "verifying")["guide"])
    assert [guide["name"] for guide in shown] == [
        "proposing", "exploring-solution-space", "detailed-design", "verification-designing", "implementing", "verifying",
    ]  # fmt: skip
    parts = {"en": ("Entered", "Produce", "Do not", "Ends"), "zh": ("进入", "产出", "不要", "结束")}[language]
    assert all(part in guide["text"] for guide in shown for part in parts)
    assert shown[-1]["text"] in plain.run("task", "view", "fix").text
    assert "guide" not in plain.ok("task", "advance", "fix", "--to", "archived")


def test_complete_plan_goes_straight_to_implementing(repo):
    assert repo.small()["guide"]["name"] == "implementing"
    assert repo.ok("task", "new", "other", "--type", "mechanical")["guide"]["name"] == "proposing"


@both_languages
def test_installed_skill_is_whole(plain, language):
    plain.ok("init", "--agent", "all", "--language", language)
    for path in (f"{SKILL}/SKILL.md", ".claude/skills/using-openharness/SKILL.md"):
        front = YAML(typ="safe").load(plain.read(path).split("---\n")[1])
        assert list(front) == ["name", "description"] and front["name"] == "using-openharness"
    links = re.findall(r"\]\((.+?)\)", plain.read(f"{SKILL}/SKILL.md"))
    assert sorted(links) == sorted(f"references/{path.name}" for path in (plain.path / SKILL).glob("references/*"))
    texts = [path.read_text(encoding="utf-8") for path in (plain.path / SKILL).rglob("*.md")]
    assert {bool(re.search("[一-龥]", text)) for text in texts} == {language == "zh"}


def test_both_languages_name_the_same_options():
    for chinese in CHECKOUT.glob("skills/**/*.zh.md"):
        english = chinese.with_name(chinese.name.replace(".zh", ""))
        one, other = (
            set(re.findall(r"--[a-z][a-z-]*", path.read_text(encoding="utf-8"))) for path in (english, chinese)
        )
        assert one == other, english
