"""A project as the clients' records see it, and all the pieces that it needs for them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from openharness.agents import marked_block
from openharness.agents.clients import CLIENTS
from openharness.agents.pieces import BLOCK, Piece
from openharness.agents.shared_file import SharedFiles
from openharness.agents.skill import INSTALLED, NAME, shipped, skill_files
from openharness.model.findings import Refusal
from openharness.model.formatter_settings import SETTINGS
from openharness.model.markdown import read_blocks

_POINTER = {"en": "# Read `{}`\n", "zh": "# 请读 `{}`\n"}


class Project(NamedTuple):
    files: SharedFiles
    agents: Sequence[str]  # All that are wired.
    language: str

    def pieces(self, only: Sequence[str] | None = None) -> list[Piece]:
        clients = [client for name, client in CLIENTS.items() if name in (self.agents if only is None else only)]
        if not clients:
            return []
        pieces = [Piece("AGENTS.md", shipped("agents-block.md", self.language), BLOCK, "# Agents\n")]
        pieces += [Piece(f"{INSTALLED}/{path}", text) for path, text in skill_files(self.language).items()]
        pieces += [piece for client in clients for piece in client.pieces(self)]
        # Clients share some pieces, and two names may lead to one file. The first piece serves both.
        distinct: dict[object, Piece] = {}
        for piece in pieces:
            distinct.setdefault((self.files.real(piece.path), piece.key), piece)
        return list(distinct.values())

    def text(self, path: str) -> str:
        with suppress(Refusal):  # Reported when a piece is put in.
            return self.files.open(path).text
        return ""

    def includes_agents_file(self, path: str) -> bool:
        """Whether this file is a link to AGENTS.md, or the project's own text in it imports that."""
        if self.files.real(path) == self.files.real("AGENTS.md"):
            return True
        with suppress(Refusal, ValueError):
            blocks = read_blocks(marked_block.remove(self.text(path), BLOCK), path)
            prose = (block.text for block in blocks if block.kind not in ("fence", "indented"))
            return any(re.search(r"(?:^|\s)@(?:\./)?AGENTS\.md(?:\s|$)", text) for text in prose)
        return False

    def pointer(self, first_field: str) -> str:
        """A short file that leads to the skill."""
        lines = shipped(f"{NAME}/SKILL.md", self.language).split("\n")
        description = next(line for line in lines if line.startswith("description:"))
        return f"---\n{first_field}\n{description}\n---\n\n" + _POINTER[self.language].format(f"{INSTALLED}/SKILL.md")

    def skill_pointer(self, folder: str) -> Iterator[Piece]:
        """For a client that looks for skills only in a folder of its own."""
        yield Piece(f"{folder}/{NAME}/SKILL.md", self.pointer(f"name: {NAME}"))
        settings, text = SETTINGS["mdformat"]
        yield Piece(f"{folder}/{NAME}/{settings}", text)
