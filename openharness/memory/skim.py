"""Picks, by their bytes alone, the packages worth parsing for a question that must not wait for a whole index."""

import math
import os
import re
from collections import Counter
from collections.abc import Collection, Iterator
from heapq import nlargest

from openharness.memory.paths import endings
from openharness.memory.refresh import INFO_NAMES, Folder
from openharness.memory.renames import former_names
from openharness.memory.text.forms import are_forms, english_stem
from openharness.memory.text.query import Concept
from openharness.memory.text.tokens import is_unspaced, parts
from openharness.tasks.workspace import Workspace

CLOSEST = 16
MAX_PATHS = 300  # Looking for more would take as long as parsing everything.
_START = 4  # Outside English, only words that share this many letters are compared.
_ASCII = bytes(range(128))
_AS_WORDS = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256)).lower()
# One task may end another's work or hold its design, and YAML may spell a name in escapes.
_RELATIONS = (b"supersedes", b"promises:", b"has_parts")
_ALWAYS = (*_RELATIONS, b"\\u", b"\\x")
_MONTH = r"(?<!\d)(20\d\d)(?:[-/.]|年)(1[0-2]|0?[1-9])".encode()


def _texts(workspace: Workspace, folders: list[Folder]) -> Iterator[tuple[bytes, bytes]]:
    """Each package's fields, and its documents."""
    for folder in folders:
        files = workspace.catalog.files(folder.location, tuple(folder.files))
        readable = {name: content for name, content in files.items() if isinstance(content, bytes)}
        yield b"\n".join(readable.pop(name, b"") for name in INFO_NAMES), b"\n".join(readable.values())


def _has_any(content: bytes, pieces: Collection[bytes]) -> bool:
    return any(map(content.__contains__, pieces))


def naming(workspace: Workspace, folders: list[Folder], paths: Collection[str]) -> list[Folder]:
    """Every package that may have changed or mentioned one of these files, under any name that it has had."""
    if not paths:
        return []
    texts = list(_texts(workspace, folders))
    months = set(re.findall(_MONTH, b"\n".join(fields for fields, _ in texts)))
    oldest = min((f"{int(year)}-{int(month):02}-01" for year, month in months), default="")
    if len(paths := {*paths, *former_names(workspace, paths, oldest)}) > MAX_PATHS:
        return folders
    # Markdown and JSON put a backslash before some characters, and Windows puts one between folders.
    wanted = {os.fsencode(ending).translate(None, b"\\*") for path in paths for ending in endings(path)}
    names = {ending for ending in wanted if b"/" not in ending}
    whole = re.compile(rb"(?<![A-Za-z0-9/])(?:\./)?(?:%b)" % b"|".join(map(re.escape, wanted)))

    def is_concerned(fields: bytes, documents: bytes) -> bool:
        text = re.sub(rb"\\+", b"/", fields) + documents.translate(None, b"\\*")
        text += documents.replace(b"\\", b" ") if b"\\" in documents else b""
        return _has_any(fields, _ALWAYS) or (_has_any(text, names) and bool(whole.search(text)))

    return [folder for folder, text in zip(folders, texts, strict=True) if is_concerned(*text)]


class _Wanted:
    """Tells which concepts a text holds, by their numbers. Each word that is met is stemmed once at most."""

    def __init__(self, concepts: list[Concept]) -> None:
        self._unspaced: dict[bytes, set[int]] = {}
        self._by_stem: dict[str, set[int]] = {}
        self._by_start: dict[str, list[tuple[str, int]]] = {}
        self._seen: set[bytes] = set()
        self._spaced: dict[bytes, set[int]] = {}
        for number, concept in enumerate(concepts):
            self._by_start.setdefault(concept.word[:_START], []).append((concept.word, number))
            for word in (wording.text for wording in concept.wordings if wording.text):
                if is_unspaced(word):
                    self._unspaced.setdefault(word.encode(), set()).add(number)
                else:
                    self._by_stem.setdefault(english_stem("".join(parts(word))), set()).add(number)

    def held(self, content: bytes) -> set[int]:
        words = set(content.translate(_AS_WORDS).split())
        for word in words - self._seen:
            self._learn(word)
        found = [self._spaced[word] for word in self._spaced.keys() & words]
        wide = content.translate(None, _ASCII)
        return set().union(*found, *(numbers for word, numbers in self._unspaced.items() if wide and word in wide))

    def _learn(self, spelling: bytes) -> None:
        self._seen.add(spelling)
        word = spelling.decode(errors="replace").casefold()
        numbers = {number for typed, number in self._by_start.get(word[:_START], ()) if are_forms(typed, word)}
        if numbers := numbers.union(self._by_stem.get(english_stem(word), ())):
            self._spaced[spelling] = numbers


def closest(workspace: Workspace, folders: list[Folder], concepts: list[Concept]) -> list[Folder]:
    """The packages that hold most of a query, with rare words and those in a title or summary counting more."""
    held = _Wanted(concepts).held
    # A title may hold a word inside another, as `OAuth2` and `parseHTTPHeader` do.
    typed = [(concept.wordings[0].text.lower().encode(), number) for number, concept in enumerate(concepts)]
    chosen, holdings = [], []
    for folder, (fields, documents) in zip(folders, _texts(workspace, folders), strict=True):
        chosen += [folder] if _has_any(fields, _RELATIONS) else []
        lowered = fields.lower()
        opening = held(fields) | {number for word, number in typed if len(word) > 3 and word in lowered}
        holdings.append((folder, opening, held(documents), len(documents)))
    holders = Counter(number for _, opening, body, _ in holdings for number in opening | body)
    weights = {number: math.log(1 + len(folders) / count) for number, count in holders.items()}
    usual = sum(size for *_, size in holdings) / len(holdings) + 1

    def score(holding: tuple[Folder, set[int], set[int], int]) -> float:
        _, opening, body, size = holding
        return sum(map(weights.__getitem__, opening)) + sum(map(weights.__getitem__, body)) * 2 / (
            1.5 + size / usual / 2
        )

    return chosen + [each[0] for each in nlargest(CLOSEST, holdings, score) if score(each) and each[0] not in chosen]
