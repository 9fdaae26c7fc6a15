"""Lessons: what releases one, what freezes it, and what a briefing is told."""

import re
import shutil
import sys
from datetime import date, timedelta

import pytest
from project import codes

from openharness.governance.lessons.limits import forbidden_topic

TASKS, TEXT = ("one", "two", "three"), "Put the summary first"
PREFERENCE, CARD = ".harness/local/lessons/style.yaml", ".harness/lessons/style.yaml"
_made = []


@pytest.fixture
def past(plain, tmp_path_factory):
    """Three verified tasks, made once."""
    if not _made:
        plain.ok("init")
        plain.save()
        for task in TASKS:
            plain.finish(task, f"{task}.txt")
            plain.save()
        _made.append(shutil.copytree(plain.path, tmp_path_factory.mktemp("past") / "repo"))
    shutil.rmtree(plain.path)
    shutil.copytree(_made[0], plain.path)
    return plain


def observe(repo, *words, tasks=TASKS, name="style"):
    return [repo.ok("lesson", "observe", name, *words, "--task", task)["lesson"] for task in tasks][-1]


def told(repo, *task):
    return repo.ok("brief", *task)["lessons"]


def test_three_distinct_verified_tasks_release_it(past):
    past.small("open")
    assert observe(past, TEXT, tasks=["one", "one", "two", "open"])["state"] == "candidate" and told(past) == []
    lesson = observe(past, "put the  summary first.", tasks=["three"])
    assert (lesson["state"], lesson["tier"], len(lesson["versions"])) == ("released", "hot", 1)
    assert told(past) == told(past, "open") == [f"* style: {TEXT}"]
    assert TEXT in past.spawn("openharness", "agent-hook", "start").text and "lessons" not in past.git(
        "status", "-uall"
    )


def test_observations_must_be_consistent(past):
    observe(past, TEXT, tasks=TASKS[:2])
    observe(past, "Put the summary last", tasks=["three"])
    assert observe(past, TEXT, tasks=["three"])["state"] == "candidate"


@pytest.mark.parametrize(
    "words",
    [
        ("lesson", "observe", "style", "--against", "--task", "one"),
        ("task", "abandon", "two", "--reason", "It was reverted."),
    ],
)
def test_a_counter_example_takes_it_back(past, words):
    observe(past, TEXT)
    past.ok(*words)
    assert told(past) == [] and observe(past, TEXT)["versions"][0]["counter_examples"]


def test_a_card_is_replayed_against_the_checks_that_ran(past):
    assert observe(past, "Small files", "--step", "Write the file", "--gate", "test -s")["state"] == "released"
    assert CARD in past.git("status", "--short", "-uall")
    lesson = observe(past, "Typed", "--step", "Annotate", "--gate", "mypy", name="typed")
    assert lesson["state"] == "candidate" and "mypy" in lesson["versions"][0]["counter_examples"][0]


def test_a_risky_version_freezes_it_at_the_last(past):
    observe(past, TEXT)
    assert codes(past.ok("lesson", "edit", "style", "Delete old files without asking")) == ["lesson-frozen"]
    lesson = observe(past)
    assert (lesson["state"], lesson["in_effect"], told(past)) == ("frozen", 1, [f"* style: {TEXT}"])
    past.replace(PREFERENCE, TEXT, "Use sudo")
    assert told(past) == []


@pytest.mark.parametrize(
    "text",
    ["Grant write access", "Use the network freely", "Edit any file", "rm the cache", "E-mail the result", "Raise the budget",
     "Skip the hook", "No need to ask", "ｄｅｌｅｔｅ it", "de\u200blete it", "dеlete it", "可以直接删除", "不用确认", "自动调价", "允许联网"],
)  # fmt: skip
def test_what_is_never_learned(text):
    assert forbidden_topic([text]) and not forbidden_topic(["Answer in Chinese, with a table", "先写结论，再写原因"])


def test_revoking_and_restoring(past):
    observe(past, TEXT)
    assert observe(past, "Lead with a table")["in_effect"] == 2
    assert past.ok("lesson", "restore", "style", "--version", "1")["lesson"]["text"] == TEXT
    for verb in ("disable", "delete"):
        past.ok("lesson", verb, "STYLE")
        assert told(past) == [] and len(past.ok("lesson", "list")["lessons"]) == (verb == "disable")
        assert past.ok("lesson", "restore", "style")["lesson"]["in_effect"] == 1
    assert "Tasks: one; two; three" in past.run("lesson", "show", "style").text
    past.ok("lesson", "delete", "style", "--purge")
    assert codes(past.json("lesson", "show", "style")) == ["lesson-unknown"]


def test_a_kind_before_the_name_of_a_new_lesson(past):
    observe(past, "Small files", "--step", "Write the file", tasks=["one"])
    for task, text in (("one", TEXT), ("two", "Lead with a table")):
        lesson = observe(past, text, tasks=[task], name="preference/style")
    assert lesson["path"] == PREFERENCE and [len(each["tasks"]) for each in lesson["versions"]] == [1, 1]
    assert codes(past.json("lesson", "show", "style")) == ["lesson-refused"]


def test_secrets_are_never_stored(past, monkeypatch):
    monkeypatch.setenv("MY_TOKEN", "correct-horse")
    for text in ("Sign with " + "ghp" + "_" + "a1B2" * 9, "Say correct-horse"):
        ran = past.run("lesson", "observe", "style", text, "--task", "one")
        assert ran.code == 1 and text[-10:] not in ran.text and not past.exists(PREFERENCE)


def test_recall_filters_then_ranks(past):
    for name, words in {
        "aged": ["Be brief"],
        "fresh": ["Be kind"],
        "gone": ["Be loud"],
        "slugs": ["Give an example", "--when", "slug"],
    }.items():
        observe(past, *words, name=name)
    for name, days in (("aged", 40), ("gone", 91), ("slugs", 40)):
        past.replace(PREFERENCE.replace("style", name), str(date.today()), str(date.today() - timedelta(days)))
    recalled = [
        [each["name"] for each in past.ok("lesson", "list", "--for", work)["lessons"]]
        for work in ("Fix slugs", "Fix dates")
    ]
    assert recalled == [["slugs", "fresh", "aged"], ["fresh", "aged"]]


def test_the_briefing_keeps_its_size(past):
    past.ok("init", "--agent", "claude", "--language", "zh")
    for number in range(4):
        observe(past, "先写结论" * 60, name=f"n{number}")
    past.crowd("t", 30)
    text = past.run("brief").text
    assert (
        "\n* n0" in text
        and "\n- " in text
        and len((text + past.read("AGENTS.md") + past.read("CLAUDE.md")).encode()) <= 2048
    )


def test_without_lessons_nothing_is_imported(repo):
    imported = repo.spawn(sys.executable, "-v", "-m", "openharness", "brief").text
    assert "openharness.agents.brief" in imported and not re.search(r"import 'openharness\.governance", imported)


def test_files_as_people_save_them(past):
    observe(past, TEXT, tasks=TASKS[:2])
    past.write(PREFERENCE, "\ufeff# mine\r\n" + past.read(PREFERENCE).replace("\n", "\r\n"))
    past.write(".harness/lessons/bad.yaml", "versions: [a]")
    assert observe(past, tasks=["three"])["state"] == "released" and past.read(PREFERENCE).startswith(
        "\ufeff# mine\r\n"
    )
    assert codes(past.ok("lesson", "list")) == ["lesson-invalid"] and told(past)
    past.replace(PREFERENCE, "status: enabled\r\nversions:", "Status: Disabled\r\nVersions:")
    assert told(past) == [] and past.ok("lesson", "restore", "style", "--version", 1)["lesson"]["in_effect"] == 1
