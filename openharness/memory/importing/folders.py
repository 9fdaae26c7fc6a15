"""What the tools that keep a record as a folder of Markdown files have in common."""

from collections.abc import Callable, Collection, Iterator

from openharness.memory.importing.fields import read_fields
from openharness.memory.importing.header import Header
from openharness.memory.importing.passages import Outline, Passage, cut
from openharness.memory.importing.places import Router
from openharness.memory.importing.source import MAX_DEPTH, Source
from openharness.model.findings import Refusal
from openharness.model.front_matter import split_front_matter


class Folder:
    """A record's files. Names are in lower case, since people save `Proposal.md` too."""

    def __init__(self, source: Source, path: str) -> None:
        self._source = source
        self.originals = source.tree(path)
        self.paths = {name.lower(): path for name, path in self.originals.items()}
        self._outlines = [
            (name.lower(), source.outline(path))
            for name, path in self.originals.items()
            if name.lower().endswith(".md")
        ]

    def outline(self, name: str) -> Outline:
        return dict(self._outlines).get(name, Outline("", []))

    def header(self, name: str) -> Header:
        try:
            front = read_fields(split_front_matter(self._source.text(self.paths[name]))[0], name)
        except Refusal, KeyError:  # The outline has said why, or holds the text as it is.
            front = {}
        return Header(self.outline(name), front)

    def passages(self, router: Callable[[str], Router], first: tuple[str, ...]) -> list[tuple[str, Passage]]:
        """Every passage with its file's name, from the files in `first` onward."""
        ordered = sorted(self._outlines, key=lambda pair: first.index(pair[0]) if pair[0] in first else len(first))
        return [
            (name, passage)
            for name, document in ordered
            for passage in cut(document, router(name), "" if name in first[:1] else document.title or name)
            if passage.text or passage.heading != (document.title or name)
        ]


def record_folders(source: Source, home: str, documents: Collection[str], depth: int = MAX_DEPTH) -> Iterator[str]:
    """The folders that hold one of `documents`, whatever they are called and however they are grouped."""
    skip_markdown(source, home, f"it is in no folder that has {' or '.join(documents)}")
    for path in (f"{home}/{name}" for name in source.folders(home) if name != "node_modules"):
        if any(file.lower() in documents for file in source.files(path)):
            yield path
        elif depth:
            yield from record_folders(source, path, documents, depth - 1)


def skip_markdown(source: Source, folder: str, reason: str) -> None:
    for name in source.files(folder):
        if name.lower().endswith(".md") and name.lower() != "readme.md":
            source.skip(f"{folder}/{name}", reason)


def title_from(slug: str) -> str:
    title = slug.replace("-", " ").replace("_", " ").strip() or slug
    return title[:1].upper() + title[1:]
