"""The specification as Markdown for a docs site. It has no date and no link, so it changes only when a promise does."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from openharness.evidence.wording import Wording
from openharness.memory.spec import Listed
from openharness.model.escaping import as_code, as_text
from openharness.model.findings import refusal
from openharness.model.promises import STANDING
from openharness.repo.files import write_file

# An unused link definition is the one kind of comment that both Markdown and MDX hide.
MARK = '[//]: # "Written by openharness spec. Run it again instead of editing this file."'
MAX_TESTS_SHOWN = 5
_WORDS = {
    "heading": ("Specification", "规格说明"),
    "opening": (
        "What this project promises. Each line is a requirement of a verified task, with the tests that hold it.",
        "本项目的承诺。每一条都来自一个已验证任务的需求，并附有保证它成立的测试。",
    ),
    "nothing": ("Nothing is promised yet.", "尚无任何承诺。"),
    "from": ("{id}, from {title}", "{id}，来自：{title}"),
    "its-tests": ("Tests: {tests}", "测试：{tests}"),
    "its-commands": ("Checked by {commands}", "由 {commands} 检查"),
    "decided": ("Decisions:", "相关决策："),
    "changed": (
        "**Changed:** its tests were edited with no task saying so.",
        "**已变动：** 测试被修改过，但没有任务对此作出说明。",
    ),
    "lost": ("**Lost:** its tests are gone.", "**已丢失：** 测试已不存在。"),
    "untested": ("**Untested:** it was imported or only reviewed.", "**未测试：** 来自导入，或只经过评审。"),
    "replaced": ("**Replaced** by {task}.", "已被 {task} **取代**。"),
    "retired": ("**Retired** by {task}.", "已被 {task} **废止**。"),
}


def write_page(location: str, typed: str, listed: Sequence[Listed], language: str) -> None:
    path = Path(location)
    if os.path.lexists(path) and not _is_ours(path):
        raise refusal("spec-output-taken", typed)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(str(path), page(listed, language).encode(errors="replace"))


def _is_ours(path: Path) -> bool:
    if not path.is_file() or path.is_symlink():
        return False
    content = path.read_bytes()
    return not content.strip() or b"Written by openharness spec." in content


def page(listed: Sequence[Listed], language: str) -> str:
    say = Wording(language, _WORDS)
    parts = [f"# {say('heading')}", say("opening" if listed else "nothing")]
    for area, group in groupby(listed, key=lambda each: each.area):
        promises = list(group)
        is_a_path = bool(re.fullmatch(r"\S+(?:/|\.\w+)", area))
        parts.append(f"## {as_code(area) if is_a_path else _text(area)}")
        parts.append("\n".join(line for each in promises for line in _promise_lines(each, say)))
        if decisions := {each.key: each for promise in promises for each in promise.decisions}:
            lines = (f"- {_text(f'{each.decision} {each.reason}')} ({as_code(each.id)})" for each in decisions.values())
            parts += [say("decided"), "\n".join(lines)]
    return "\n\n".join([*parts, MARK]) + "\n"


def _promise_lines(each: Listed, say: Wording) -> Iterator[str]:
    promise = each.tracked.promise
    yield f"- {_text(promise.text)}"
    if each.state != STANDING:
        yield "  - " + say(each.state, task=as_code(promise.ends[0].name) if promise.ends else "")
    name, title = as_code(promise.id), promise.task["title"]
    yield "  - " + (name if title == promise.task["name"] else say("from", id=name, title=_text(title)))
    if each.definitions:
        more = (
            [say("more", count=len(each.definitions) - MAX_TESTS_SHOWN)]
            if len(each.definitions) > MAX_TESTS_SHOWN
            else []
        )
        yield "  - " + say("its-tests", tests=", ".join([*map(as_code, each.definitions[:MAX_TESTS_SHOWN]), *more]))
    elif each.tracked.commands:
        yield "  - " + say("its-commands", commands=", ".join(map(as_code, each.tracked.commands)))


def _text(text: str) -> str:
    """A docs site may read braces outside code as an expression or a template's tag."""
    parts = re.split(r"(?<![`\\])(`[^`]+`)(?!`)", as_text(text))
    parts[::2] = [re.sub(r"[{}]", r"\\\g<0>", part) for part in parts[::2]]
    return "".join(parts)
