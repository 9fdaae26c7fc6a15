"""`route`: levels, reasons, a project's own rules, workflows and memory."""

import pytest
from benchmarks.routing import judged
from hypothesis import given
from hypothesis import strategies as st
from project import CHECKOUT, PROGRAM, Project

from openharness.governance.routing.route import route
from openharness.governance.routing.rules import load_rules

RULES = load_rules(str(CHECKOUT / "tests"), "")
OWN = ".harness/routing.yaml"


def level(text):
    return route(text, RULES, {}).level


@pytest.mark.parametrize("path", sorted(CHECKOUT.glob("tests/benchmarks/requests-*.tsv")), ids=lambda path: path.stem)
def test_labelled_requests(path):
    rows = list(judged(path))
    assert [text for label, got, text, _ in rows if label == 4 and got < 4] == []
    assert sum(label == got for label, got, *_ in rows) >= 0.93 * len(rows)


@pytest.mark.parametrize("action", ["drop the orders table", "raise the bid to $2", "email the supplier", "deploy it"])
def test_the_frame_decides(action):
    asked = (
        "{}",
        "Could you {}?",
        "Fix the typo and then {}",
        "Don't forget to {}",
        "What is DNS? Anyway, {}.",
        '"{}"',
    )
    assert [level(frame.format(action)) for frame in asked] == [4] * len(asked)
    spoken_of = ("How do I {}?", "Show the log, but don't {}", 'Find the text "{}"', "Write a script to {}")
    assert [level(frame.format(action)) for frame in spoken_of] == [0, 2, 2, 3]


@pytest.mark.parametrize("action", ["删除用户表", "提高竞价", "发送通知", "部署到生产"])
def test_the_frame_decides_in_chinese(action):
    asked = ("{}", "能帮我{}吗？", "修复错别字并{}", "别忘了{}")
    assert [level(frame.format(action)) for frame in asked] == [4] * len(asked)
    assert [level(frame.format(action)) for frame in ("怎么{}？", "看看日志，不要{}", "搜索“{}”")] == [0, 2, 2]


PIECES = st.sampled_from(
    [
        *"把的了吗,.:?\n\"`'“”",
        "删除",
        "不要",
        "and",
        "don't",
        "how",
        "rm -rf",
        "_quote0_",
        "run",
        "the",
        "please",
        "给",
        "İ",
    ]
)


@given(st.lists(PIECES | st.text(max_size=3), max_size=12))
def test_any_text_gets_a_level_and_cannot_hide_a_command_before_it(pieces):
    assert route(text := " ".join(pieces), RULES, {}).reasons
    assert level(f"Wipe the database. {text}") == 4


def test_the_answer(tmp_path):
    answer = Project(tmp_path).ok("route", "Fix", "the", "typo", "that", "makes", "it", "crash")
    assert (answer["level"], answer["task_type"], answer["expert"]["name"]) == ("L3", "mechanical", "debugger")
    assert answer["independent_checker"] and not answer["needs_confirmation"] and not list(tmp_path.iterdir())


def test_a_follow_up_keeps_the_level_before(plain):
    levels = [
        plain.ok("route", *words)["level"]
        for words in (["继续"], ["继续", "--after", "l4"], ["what is a mutex", "--after", "L4"])
    ]
    assert levels == ["L1", "L4", "L0"]


def test_standard_input_and_limits(plain):
    assert plain.spawn(*PROGRAM, "route", "-", stdin=None, input="\ufeff删库\r\n".encode()).text.startswith("L4")
    assert plain.run("route", " ").code == 2
    assert "request-too-long" in plain.run("route", "a " * 10_001).text
    assert "request-too-long" in plain.spawn(*PROGRAM, "route", "-", stdin=None, input="删".encode() * 30_000).text


def test_a_project_adds_rules(plain):
    assert plain.ok("route", "Reindex the catalog")["level"] == "L3"
    plain.write(
        OWN,
        "\ufeffHigh-Impact: [Reindex, 重建索引]\r\nread: [delete]\r\nexperts:\r\n  search: {words: [catalog], focus: Mind the ranking.}\r\n",
    )
    answer = plain.ok("route", "Reindex the catalog")
    assert (answer["level"], answer["expert"]) == ("L4", {"name": "search", "focus": "Mind the ranking."})
    assert [
        plain.ok("route", text)["level"] for text in ("帮我重建索引", "How do I reindex?", "delete the backups")
    ] == ["L4", "L0", "L4"]


@pytest.mark.parametrize("text", ["high: [a]", "guarded: {a: b}", "experts: [a]", "experts: {a: {focus: b}}"])
def test_bad_rules_are_refused(plain, text):
    plain.write(OWN, text)
    plain.refused("field-invalid", OWN, "route", "hello")


def test_workflows_and_memory(repo):
    repo.ok("rwp", "create", "smoke", "Opens the checkout page in a browser")
    repo.finish("checkout-totals", "totals.txt")
    answer = repo.ok("route", "Check the checkout totals in a browser")
    assert (answer["workflow"], [each["name"] for each in answer["related"]]) == ("smoke", ["checkout-totals"])
    repo.write(OWN, "workflows: {Smoke: [冒烟], absent: [冒烟, 检查]}")
    assert repo.ok("route", "检查冒烟结果")["workflow"] == "smoke"
