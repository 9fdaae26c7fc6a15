"""Sees a shortcut in an agent's tool call. It only ever warns: the git hook and CI are the gates."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise

MAX_COMMAND = 100_000
_PACKAGE_FILE = re.compile(r"/task-packages/[^/]+/(evidence\.md|task-info\.yaml)$")
_PATCHED_FILE = re.compile(r"(?m)^\*\*\* (Add|Update|Delete) File: (.+?)\r?$")
_HERE_DOCUMENT = re.compile(r"""<<-?\s*['"]?(\w+)['"]?([^\n]*)(?s:.*?)(?:\n[ \t]*\1(?=\s|\Z)|\Z)""")
_WINDOWS_SEPARATOR = re.compile(r"\\(?=\w)")
_RECORD = re.compile(r"(?m)^\s*(?:status|history|id):|\bevent:")
_NOTES = re.compile(r"(?sm)^## (?:Notes|备注)\s.*?(?:<!-- openharness:receipt -->|\Z)")
_TAKES_A_VALUE = re.compile(r"-[aeiopqsv]*[mFCct]|--message|--file")
_WRITERS = ("tee", "set-content", "add-content", "out-file")
_WARNINGS = {
    "bypass": "this skips the git hook, and CI will judge the commit all the same. Commit without skipping it; if that "
    "is refused, the message gives the fix.",
    "evidence.md": "only `openharness task verify` writes evidence.md. An edit outside its Notes section voids it.",
    "task-info.yaml": "the status and history in task-info.yaml are the tool's to write, and a commit that types them "
    "is refused. Use `openharness task advance`, `transition` or `amend`.",
}


def warning_for(call: Mapping[str, object] | str, folder: str, *, is_done: bool = False) -> str | None:
    """From the input of a shell, edit or patch tool, in any client's form. `is_done` if the call has run already."""
    if isinstance(call, str):
        call = {"command": call}
    if isinstance(command := call.get("command"), list):
        command = shlex.join(command)
    if isinstance(command, str):
        found = _in_patch(command, folder) if "*** Begin Patch" in command else _in_shell(command)
    else:
        old, new = call.get("old_string", call.get("old_str")), call.get("new_string", call.get("new_str"))
        path = str(call.get("file_path") or call.get("path") or "")
        if is_done and old:
            old, new = new or old, old  # The file now holds the new text.
        found = _in_edit(path, folder, [str(old)] if old else None, str(new))
    return next((f"OpenHarness: {_WARNINGS[kind]}" for kind in found), None)


def _generated(path: str) -> Iterator[str]:
    if found := _PACKAGE_FILE.search(path.replace("\\", "/")):
        yield found[1]


def _in_edit(path: str, folder: str, replaced: list[str] | None, added: str) -> Iterator[str]:
    """`replaced` is None when the whole file is written."""
    for name in _generated(path := os.path.join(folder, path)):
        if replaced is None or not os.path.isfile(path):
            yield name
            continue
        with open(path, encoding="utf-8", errors="replace") as file:
            text = file.read()
        if name == "evidence.md":
            notes = _NOTES.search(text)
            is_allowed = notes is not None and all(part.strip() in notes[0] for part in replaced)
        else:
            starts = [at for part in replaced if part and (at := text.find(part)) >= 0]
            lines = [text[text.rfind("\n", 0, at) + 1 :].partition("\n")[0] for at in starts]
            is_allowed = not _RECORD.search("\n".join([*lines, *replaced, added]))
        if not is_allowed:
            yield name


def _in_patch(patch: str, folder: str) -> Iterator[str]:
    parts = _PATCHED_FILE.split(patch)
    for action, path, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        removed, added = ([line[1:] for line in body.split("\n") if line[:1] == sign] for sign in "-+")
        yield from _in_edit(path, folder, removed if action == "Update" else None, "\n".join(added))


def _commands(line: str) -> Iterator[list[str]]:
    words: list[str] = []
    line = _WINDOWS_SEPARATOR.sub("/", line[:MAX_COMMAND])
    lexer = shlex.shlex(_HERE_DOCUMENT.sub(r"\2", line).replace("\\\n", " "), None, True, "();&|>\n")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    with suppress(ValueError):  # An unclosed quote: what came before it still counts.
        for word in lexer:
            if word and not word.strip("();&|\n"):
                yield words
                words = []
            else:
                words.append(word)
    yield words


def _in_shell(line: str) -> Iterator[str]:
    for words in _commands(line):
        while words and (words[0] in ("env", "sudo", "command", "then", "do") or re.match(r"\w+=", words[0])):
            words = words[1:]
        program = os.path.basename(words[0]).removesuffix(".exe") if words else ""
        if program == "git" and _skips_the_hook(words[1:]):
            yield "bypass"
        if program in ("sh", "bash", "zsh") and words[1:2] in (["-c"], ["-lc"]):
            yield from _in_shell(" ".join(words[2:3]))
        in_place = program in ("sed", "perl") and any(re.match(r"-[a-z0-9]{0,3}i|--in-place", word) for word in words)
        for before, word in pairwise(words):
            if in_place or program.lower() in _WRITERS or before in (">", ">>"):
                yield from _generated(word)


def _skips_the_hook(words: list[str]) -> bool:
    words = words[: words.index("--")] if "--" in words else words
    plain = [word for before, word in pairwise(["", *words]) if not _TAKES_A_VALUE.fullmatch(before)]
    action = next((word for word in plain if not word.startswith("-")), "")
    if action not in ("commit", "merge", "pull", "push", "rebase", "am"):
        return False
    short = r"|-[aeiopqsv]*n[a-zA-Z]*" if action == "commit" else ""
    moved = any(word.lower().startswith("core.hookspath=") for word in words)
    return moved or any(re.fullmatch(rf"--no-veri(?:fy?)?{short}", word) for word in plain)
