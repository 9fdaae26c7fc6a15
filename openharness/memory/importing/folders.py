"""What the tools that keep a record as a folder of Markdown files have in common."""

from collections.abc import Callable

from openharness.memory.importing.passages import Outline, Passage, cut
from openharness.memory.importing.places import Router
from openharness.memory.importing.source import Source


class Folder:
    """A record's files. Names are in lower case, since people save `Proposal.md` too."""

    def __init__(self, source: Source, path: str) -> None:
        self.originals = source.tree(path)
        self.paths = {name.lower(): path for name, path in self.originals.items()}
        self._outlines = [
            (name.lower(), source.outline(path))
            for name, path in self.originals.items()
            if name.lower().endswith(".md")
        ]

    def outline(self, name: str) -> Outline:
        return dict(self._outlines).get(name, Outline("", []))

    def passages(self, router: Callable[[str], Router], first: tuple[str, ...]) -> list[tuple[str, Passage]]:
        """Every passage with its file's name, from the files in `first` onward."""
        ordered = sorted(self._outlines, key=lambda pair: first.index(pair[0]) if pair[0] in first else len(first))
        return [
            (name, passage)
            for name, document in ordered
            for passage in cut(document, router(name), "" if name in first[:1] else document.title or name)
            if passage.text or passage.heading != (document.title or name)
        ]


def title_from(slug: str) -> str:
    title = slug.replace("-", " ").replace("_", " ").strip() or slug
    return title[:1].upper() + title[1:]
