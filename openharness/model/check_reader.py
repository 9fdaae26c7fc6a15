"""Reads the checks out of a Checks section."""

import re
import shlex
import unicodedata
from difflib import get_close_matches

from openharness.model.checks import QUALITATIVE, RWP, Check, blank_check
from openharness.model.markdown import Block
from openharness.model.requirement_ids import OWN_ID, own_id
from openharness.model.requirements import Problem
from openharness.model.sections import is_real_text
from openharness.model.text import one_line

MAX_RANGE = 100
_LABEL = re.compile(r"[\[(（【`]?[CcＣ]-?(\d{1,6})(?![A-Za-z\d]|\.\d)[\])）】`]?\s*([:：.、—–-])?\s*")
_FIELD = re.compile(r"[*_`]{0,3}([^\W\d_]{2,12})[*_`]{0,3}\s*[:：](?:\*\*|__)?(?:(?<=[:：])|(?=\s|$))\s*(.*)")
_FIELDS = {
    "covers": ("cover", "覆盖"),
    "method": ("方法", "方式"),
    "timeout": ("超时",),
    "cwd": ("目录", "工作目录"),
    "env": ("环境", "环境变量"),
    "expect": ("expects", "期望", "预期", "期望输出"),
    "junit": ("报告",),
}
_FIELD_NAMED = {spelling: name for name, others in _FIELDS.items() for spelling in (name, *others)}
# Earlier releases read such lines as prose, so a value that makes no sense here still is, and is no fault.
_PROOF_FIELDS = {"tests": "tests", "test": "tests", "测试": "tests", "repeat": "repeat", "重复": "repeat"}
_NO = ("false", "no", "off", "never", "否", "不")
_METHODS = {
    "unit_test": "unit_test",
    "单元测试": "unit_test",
    RWP: RWP,
    "运行时工作流": RWP,
    QUALITATIVE: QUALITATIVE,
    "定性": QUALITATIVE,
}
_SHELLS = {"sh": "sh", "bash": "sh", "shell": "sh", "pwsh": "pwsh", "powershell": "pwsh", "ps1": "pwsh"}
_DURATION = re.compile(r"(\d{1,6}) ?(?:s|secs?|seconds?|秒|(m|mins?|minutes?|分钟))?")
_COVERED = re.compile(r"r?-?(\d{1,6})(?:\s*(?:-|–|~|\.\.|to|至|到)\s*r(\d{1,4}))?")


def read_checks(blocks: list[Block]) -> tuple[list[Check], list[Problem]]:
    groups: list[tuple[Check, Block, list[Block]]] = []
    problems: list[Problem] = []
    is_open = False
    by_heading = any(block.kind == "heading" and _LABEL.match(block.text) for block in blocks)
    for block in blocks:
        label = _LABEL.match(block.text) if block.kind in ("heading", "item", "paragraph") else None
        if label and (block.kind == "heading" or (label[2] and not by_heading)):
            title, _, rest = block.text[label.end() :].partition("\n")
            body = [block._replace(kind="paragraph", text=rest, literal=block.literal.partition("\n")[2])]
            groups.append((blank_check(f"C{int(label[1])}", title.strip(), block.line), block, body))
            is_open = True
        elif is_open := is_open and (block.kind != "heading" or 0 < groups[-1][1].level < block.level):
            groups[-1][2].append(block)
        elif block.kind == "fence" and _shell_of(block):
            problems.append((block.line, "this command is in no check, so it would never run; add `### C<number>:`"))
    seen: set[str] = set()
    for check, _start, body in groups:
        causes = [(check["line"], "is used twice")] if check["id"] in seen else _fill(check, body)
        problems += [(line, f"{check['id']} {cause}") for line, cause in causes]
        seen.add(check["id"])
    return [check for check, _start, _body in groups], problems


def _fill(check: Check, body: list[Block]) -> list[Problem]:
    problems: list[Problem] = []
    prose: list[str] = []
    for block in body:
        if block.kind == "indented" and block.text.lstrip().startswith(("```", "~~~", "- ")):
            problems.append((block.line, "has a block that is indented too far to be read; move it to the left"))
        fields = _fields(block) if block.kind in ("item", "paragraph") else []
        is_prose = block.kind != "fence" and all(name in _PROOF_FIELDS for name, _value in fields)
        prose += [block.text] if is_prose else []
        for name, value in fields:
            try:
                _set(check, name, value)
            except ValueError as error:
                problems.append((block.line, f"has `{name}: {value}`; {error}"))
    fences = [block for block in body if block.kind == "fence"]
    if check["method"] == QUALITATIVE:
        check["criteria"] = "\n".join([*prose, *(block.text for block in fences)]).strip()
        causes = [] if is_real_text(check["criteria"]) else ["is qualitative and does not say what to judge"]
    else:
        causes = _set_command(check, fences)
    causes += [] if check["covers"] else ["covers no requirement; add `- covers: R<number>`"]
    return problems + [(check["line"], cause) for cause in causes]


def _fields(block: Block) -> list[tuple[str, str]]:
    """The `name: value` lines of a block. A line with no name continues a value that was wrapped."""
    fields: list[tuple[str, list[str]]] = []
    for line in block.literal.splitlines():
        match = _FIELD.match(line.removeprefix("- "))
        name = match[1].lower() if match else ""
        is_misspelt = block.kind == "item" and not fields and bool(get_close_matches(name, _FIELDS, 1, 0.8))
        if match and name in _PROOF_FIELDS:
            fields.append((_PROOF_FIELDS[name], [match[2]]))
        elif match and (name in _FIELD_NAMED or is_misspelt):
            fields.append((_FIELD_NAMED.get(name, name), [match[2]]))
        elif fields:
            fields[-1][1].append(line)
    return [(name, " ".join(lines).strip()) for name, lines in fields]


def _set(check: Check, name: str, typed: str) -> None:
    value = _unquoted(typed)
    word = unicodedata.normalize("NFKC", value).lower().strip(" *.。")
    if name == "covers":
        check["covers"] = list(dict.fromkeys([*check["covers"], *requirement_ids(word)]))
    elif name == "method":
        if (method := _METHODS.get(re.sub("[ -]", "_", word))) is None:
            raise ValueError("use unit_test, rwp or qualitative")
        check["method"] = method
    elif name == "timeout":
        if not (duration := _DURATION.fullmatch(word)) or not int(duration[1]):
            raise ValueError("use a whole number of seconds")
        check["timeout"] = int(duration[1]) * (60 if duration[2] else 1)
    elif name == "env":
        pairs = [pair.removesuffix(",").partition("=") for pair in shlex.split(typed.replace("`", ""))]
        if not all(key.isidentifier() and equals for key, equals, _value in pairs):
            raise ValueError("use NAME=value pairs")
        check["env"] |= {key: text for key, _equals, text in pairs}
    elif name == "tests":
        check["tests"] += _test_names(typed)
    elif name == "repeat":
        check["repeat"] = word not in _NO
    elif name not in _FIELDS:
        raise ValueError(f"the fields are {', '.join(_FIELDS)}, tests and repeat")
    elif not value:
        raise ValueError("give it a value or remove it")
    elif name == "expect":
        check["expect"].append(value)
    elif name == "cwd":
        check["cwd"] = value.replace("\\", "/")
    else:
        check["junit"] = value.replace("\\", "/")


def _unquoted(value: str) -> str:
    quoted = re.fullmatch(r"``+ (.+) ``+|`([^`]+)`|\"([^\"]+)\"|'([^']+)'|“([^”]+)”", value)
    return quoted[quoted.lastindex or 0] if quoted else value


def _test_names(typed: str) -> list[str]:
    """A name that has a comma of its own is in backticks or quotes."""
    names = re.findall(r"\s*(``+ .+? ``+|`[^`]+`|\"[^\"]+\"|“[^”]+”|[^,，、;；]+)", typed)
    return [name for each in names if (name := _unquoted(each.strip()))]


def requirement_ids(typed: str) -> list[str]:
    own = list(filter(None, map(own_id, re.findall(OWN_ID, typed))))
    text = re.sub(OWN_ID, ",", typed)
    if re.sub(r"and|和|与|及|[\W_]", "", _COVERED.sub("", text)):
        raise ValueError("list requirement ids, such as `R1, R2`")
    ranges = [(int(first), int(last or first)) for first, last in _COVERED.findall(text)]
    if not all(0 <= last - first < MAX_RANGE for first, last in ranges):
        raise ValueError(f"a range runs upward, over at most {MAX_RANGE} requirements")
    return [*(f"R{number}" for first, last in ranges for number in range(first, last + 1)), *own]


def _shell_of(fence: Block) -> str | None:
    return _SHELLS.get(fence.language.lower().partition(" ")[0])


def _set_command(check: Check, fences: list[Block]) -> list[str]:
    scripts = [fence for fence in fences if _shell_of(fence)] or [fence for fence in fences if not fence.language][:1]
    shells = {_shell_of(fence) or "sh" for fence in scripts}
    if len(shells) > 1:
        return ["mixes `sh` and `pwsh` blocks; give each its own check"]
    # A seal ignores trailing space, so the command must too.
    lines = [line.rstrip() for fence in scripts for line in fence.text.split("\n")[:-1] or [fence.text]]
    check["shell"], check["command"] = shells.pop() if shells else "sh", "\n".join(lines).strip("\n")
    code = [one_line(line) for line in lines if line and not line.lstrip().startswith("#")]
    # Prose that ends in a colon only promises something, but `${NAME:-}` and `echo "a:"` are commands.
    if not any(line.startswith("[ ") or "${" in line or is_real_text(line.rstrip(":\"'")) for line in code):
        return ["has no command; add an `sh` block, or `- method: qualitative`"]
    return []
