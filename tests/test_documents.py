"""Reading requirements and checks, however they are laid out."""

import pytest

from openharness.model.documents import parse_document


def requirements(body):
    return parse_document("requirements.md", f"# Requirements\n\n## Requirements\n\n{body}\n".encode(), "path")


def checks(body):
    return parse_document("verification-design.md", f"# Checks\n\n## Checks\n\n{body}\n".encode(), "path")


@pytest.mark.parametrize(
    "body",
    [
        "- R1: One.\n- R2: Two.",
        "* **R1**: One.\n* **R2:** Two.",
        "- [ ] r1. One.\n- [x] R02 — Two.",
        "- R1：One.\n- Ｒ２：Two.",
        "1. One.\n1. Two.",
        "1) R1: One.\n2) R2: Two.",
        "R1: One.\nR2: Two.",
        "1、One.\n2、Two.",
        "### R1: One.\n\n### R2\n\nTwo.",
        "| Id | Text |\n| - | - |\n| R1 | One. |\n| R2 | Two. |",
        "All of these hold:\n\n- R1: One. <!-- hint -->\n  - R2: Two.\n\n### Out of scope\n\n- Three.",
    ],
)
def test_requirement_layouts(body):
    document = requirements(body)
    assert [(item["id"], item["text"]) for item in document["requirements"]] == [("R1", "One."), ("R2", "Two.")]
    assert document["problems"] == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("- R1: One.\n- R1: Again.", "twice"),
        ("- R1: One.\n- R2: TBD", "placeholder"),
        ("- R1: One.\n- Unnamed.", "no id"),
    ],
)
def test_requirement_problems(body, cause):
    ((line, message),) = requirements(body)["problems"]
    assert line == 6 and cause in message


@pytest.mark.parametrize(
    ("text", "is_real"),
    [
        *(
            (text, False)
            for text in ("", "TODO", "tbd.", "…", "...", "待定", "- TBD\n- N/A", "**TODO:** write this", "1.")
        ),
        *(
            (text, False)
            for text in ("<!-- hint -->", "### Sub", "<describe it>", "- Reason:", "```\n```", "（待补充）")
        ),
        *(
            (text, True)
            for text in ("Todo lists sort wrongly.", "登录超时", "TBD\n\nSlugs clash.", "```\nx = f()\n```")
        ),
    ],
)
def test_placeholders(text, is_real):
    document = parse_document("requirements.md", f"## Problem\n\n{text}\n\n## Goal\n".encode(), "path")
    assert document["sections"]["Problem"]["filled"] == is_real


@pytest.mark.parametrize(
    "heading",
    [
        "## TEST PLAN",
        "## 2.1 Test Plan:",
        "# Test plan",
        "Test plan\n---",
        "### **测试计划**",
        "## 二、测试计划 (Test plan)",
        "## Runtime Verification Plan",
    ],
)
def test_headings(heading):
    assert parse_document("detailed-design.md", f"{heading}\n\nText.\n".encode(), "path")["sections"]["Test plan"][
        "filled"
    ]


@pytest.mark.parametrize(
    "body",
    [
        "### C1: it\n- covers: R1, R2\n- timeout: 120\n\n```sh\nmake test\n```",
        "### **C1** it\n* **Covers:** R1 and R2\n* **Timeout**: 2 min\n\n~~~bash\nmake test   \n~~~\n\n```text\nok\n```",
        "### C1：it\n- 覆盖：R1、R2\n- 超时：120秒\n```\nmake test\n```",
        "### c1. it\ncovers: R1-R2\ntimeout: 120s\n\n```sh\nmake test\n```",
        "- C1: it\n  - covers: `R1`,\n    `R2`\n  - timeout: 120\n\n  ```sh\n  make test\n  ```",
    ],
)
def test_check_layouts(body):
    document = checks(body)
    (check,) = document["checks"]
    assert [check[key] for key in ("id", "title", "covers", "timeout", "command")] == [
        "C1",
        "it",
        ["R1", "R2"],
        120,
        "make test",
    ]
    assert document["problems"] == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("- covers: R1", "no command"),
        ("- covers: R1\n```sh\n# later\nTODO\n```", "no command"),
        ("```sh\ntrue\n```", "covers no"),
        ("- covers: R1\n- timout: 5\n```sh\ntrue\n```", "the fields are"),
        ("- covers: R1\n- timeout: soon\n```sh\ntrue\n```", "seconds"),
        ("- covers: R1\n- method: vibes\n```sh\ntrue\n```", "unit_test"),
        ("- covers: R1\n- env: oops\n```sh\ntrue\n```", "NAME=value"),
        ("- covers: R1\n- method: qualitative", "what to judge"),
        ("- covers: R1\n```sh\ntrue\n```\n```pwsh\nls\n```", "mixes"),
        ("- covers: R1\n```sh\ntrue\n```\n\n    ```sh\n    false\n    ```", "indented"),
        ("- covers: R1\n```sh\ntrue\n```\n### Also\n```sh\nfalse\n```", "never run"),
        ("- covers: R1\n```sh\ntrue\n```\n### C1: again", "twice"),
    ],
)
def test_check_problems(body, cause):
    ((_line, message),) = checks(f"### C1: it\n{body}")["problems"]
    assert cause in message


def test_nothing_outside_its_section_is_dropped():
    assert "R2 is outside" in requirements("- R1: One.\n\n## Speed\n\n- R2: Fast.\n- R1: A remark.")["problems"][0][1]
    ((_line, message),) = checks("### C1: it\n- covers: R1\n```sh\ntrue\n```\n## C2: short of a mark")["problems"]
    assert "C2 is outside" in message


@pytest.mark.parametrize("command", ['test -n "${X:-}"', 'grep "name:"'])
def test_a_command_may_end_near_a_colon(command):
    assert checks(f"### C1: it\n- covers: R1\n```sh\n{command}\n```")["problems"] == []
