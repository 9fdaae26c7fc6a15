"""`scan skill`: the risk and health of one skill, or of each in a folder."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from openharness.evidence.credentials import find_credentials
from openharness.governance.scans import health, tree
from openharness.governance.scans.matching import HIDES_TEXT, invisible_at
from openharness.governance.scans.reading import Hit, markdown_hits, prose_hits, script_hits
from openharness.governance.scans.signs import HIGH, LOW, MEDIUM, RISKS
from openharness.model.findings import Refusal, refusal
from openharness.model.text import MIB, decode

LARGE = 2 * MIB
_SCRIPTS = (
    ".py", ".sh", ".bash", ".zsh", ".fish", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".php", ".lua", ".ps1", ".psm1",
    ".bat", ".cmd", ".vbs", ".go", ".rs", ".applescript",
)  # fmt: skip
# Pictures and fonts, known by their first bytes and not by their name.
_MEDIA = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"\0\0\1\0", b"wOFF", b"wOF2", b"\0\1\0\0", b"OTTO")
_DOCUMENTS = (".pdf", ".docx", ".xlsx", ".pptx")


class Skill(NamedTuple):
    folder: str
    hits: list[tuple[str, Hit]]  # Each with its file.
    problems: list[tuple[str, int | None, str]]
    is_skill: bool = True  # Files of a folder of skills that belong to none are scanned too.

    @property
    def risk(self) -> str:
        return max((hit.risk for _, hit in self.hits), key=RISKS.index, default=LOW)


def scan_skills(path: str) -> list[Skill]:
    if not os.path.exists(path):
        raise refusal("file-error", path, cause="there is no such file or folder")
    if os.path.isfile(path) and _is_main(path):
        path = os.path.dirname(path)
    files = list(tree.walk(path))
    mains = {os.path.dirname(file): file for file in files if _is_main(file)}
    if path in mains or (not mains and not any(_linked_skill(file, path) for file in files)):
        return [_skill(path, files, mains.get(path))]
    held: dict[str, list[str]] = {}
    skills = []
    for file in files:
        if main := _linked_skill(file, path):  # Skills are commonly installed as links.
            skills.append(_skill(file, list(tree.walk(file)), main))
        else:
            held.setdefault(_owner(file, path, mains), []).append(file)
    skills += [_skill(folder, own, mains[folder]) for folder, own in held.items() if folder != path]
    others = [_skill(path, held[path], None)._replace(problems=[], is_skill=False)] if path in held else []
    return sorted(skills, key=lambda skill: skill.folder) + others


def _is_main(file: str) -> bool:
    return os.path.basename(file).lower() == "skill.md"


def _linked_skill(file: str, top: str) -> str | None:
    main = os.path.join(file, "SKILL.md")
    return main if os.path.dirname(file) == top and os.path.islink(file) and os.path.isfile(main) else None


def _owner(file: str, top: str, mains: dict[str, str]) -> str:
    """The outermost skill around a file, since that is what gets installed."""
    owner, folder = top, file
    while (folder := os.path.dirname(folder)) != top:
        owner = folder if folder in mains else owner
    return owner


def _skill(folder: str, files: list[str], main: str | None) -> Skill:
    hits: list[tuple[str, Hit]] = []
    problems: list[tuple[str, int | None, str]] = [] if main else [(folder, None, "has no SKILL.md")]
    for file in files:
        try:
            if os.path.islink(file):
                if not f"{os.path.realpath(file)}{os.sep}".startswith(os.path.join(os.path.realpath(folder), "")):
                    hits.append((file, Hit(HIGH, None, "is a link out of the skill", "file")))
                continue
            content = tree.read(file)
            distinct = {hit[:3]: hit for hit in _file_hits(file.lower(), content)}
            hits += [(file, hit) for hit in sorted(distinct.values(), key=lambda hit: hit.line or 0)]
            if file == main:
                problems += [(file, line, reason) for line, reason in health.problems(decode(content, file), file)]
        except tree.Unreadable as cause:
            hits.append((file, Hit(HIGH, None, f"cannot be read: {cause}", "file")))
        except Refusal:
            problems.append((file, None, "is not UTF-8 text"))
    return Skill(folder, hits, problems)


def _file_hits(name: str, content: bytes) -> Iterator[Hit]:
    if len(content) > LARGE:
        yield Hit(MEDIUM, None, f"is larger than {LARGE // MIB} MiB", "file")
    try:
        text = decode(content, name)
    except Refusal:
        if name.endswith(_DOCUMENTS):
            yield Hit(MEDIUM, None, "is a document that this scan cannot read", "file")
        elif name.endswith((*_SCRIPTS, ".md")) or not (content.startswith(_MEDIA) or name.endswith(".ds_store")):
            yield Hit(HIGH, None, "cannot be read: it is not UTF-8 text", "file")
        return
    if (at := invisible_at(text)) is not None:
        yield Hit(HIGH, text.count("\n", 0, at) + 1, HIDES_TEXT, "file")
    for found in find_credentials(text)[:20]:
        yield Hit(HIGH, text.count("\n", 0, found.start) + 1, f"seems to hold a credential ({found.kind})", "file")
    if name.endswith(_SCRIPTS) or text.startswith("#!"):
        yield Hit(MEDIUM, 1, "is a script", "file")
        yield from script_hits(text, name)
    elif name.endswith((".md", ".mdx", ".mdc", ".markdown")):
        yield from markdown_hits(text)
    elif name.endswith((".txt", ".rst", "license", "notice")):
        yield from prose_hits(text.split("\n"), set())
    else:
        yield from script_hits(text, name)
