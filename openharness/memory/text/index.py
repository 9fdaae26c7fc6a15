"""Documents and their passages in SQLite FTS5. The caller owns the connection and its transactions."""

import json
import math
import sqlite3
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from openharness.memory.text import vocabulary
from openharness.memory.text.tokens import is_unspaced, terms

# A passage's id holds its document's, and the title is passage 0.
_SHIFT = 24
_TITLE_WEIGHT = 4
TOKENIZER = "tokenize='porter unicode61 remove_diacritics 2'"
_OPTIONS = f"content='', {TOKENIZER}"
SCHEMA = (
    "CREATE TABLE documents (id INTEGER PRIMARY KEY, is_unspaced)",
    "CREATE TABLE passages (id INTEGER PRIMARY KEY, file, line, section, heading, text)",
    f"CREATE VIRTUAL TABLE document_terms USING fts5(title, body, {_OPTIONS})",
    f"CREATE VIRTUAL TABLE passage_terms USING fts5(body, {_OPTIONS})",
    *vocabulary.SCHEMA,
)


class Passage(NamedTuple):
    file: str
    line: int
    section: str
    heading: str  # Searched with the text; empty where it only names the section.
    text: str


def passage_id(document: int, number: int) -> int:
    return (document << _SHIFT) + number


def document_of(passage: int) -> int:
    return passage >> _SHIFT


class TextIndex:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        self._vocabulary = vocabulary.Vocabulary(database)

    def add(self, document: int, passages: Sequence[Passage]) -> None:
        """The first passage is the title."""
        rows = [(passage_id(document, number), *passage) for number, passage in enumerate(passages)]
        self.database.executemany("INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?)", rows)
        texts = self._write_terms(document, passages, None)
        self._vocabulary.add(document, texts)
        held = " ".join(texts).split()
        # Chinese prose about software is full of English names, but not the other way round.
        is_chinese = sum(map(is_unspaced, held[::5])) * 5 > len(held) / 5
        self.database.execute("INSERT INTO documents VALUES (?, ?)", (document, is_chinese))

    def remove(self, document: int) -> None:
        if passages := list(self.passages(document).values()):
            # The FTS5 tables keep no copy of the text, so they must be told what they held.
            self._vocabulary.remove(document, self._write_terms(document, passages, "delete"))
            self.database.execute("DELETE FROM passages WHERE id BETWEEN ? AND ?", _span(document))
            self.database.execute("DELETE FROM documents WHERE id = ?", (document,))

    def _write_terms(self, document: int, passages: Sequence[Passage], command: str | None) -> list[str]:
        texts = [terms(f"{passage.heading} {passage.text}") for passage in passages]
        self.database.execute(
            "INSERT INTO document_terms (document_terms, rowid, title, body) VALUES (?, ?, ?, ?)",
            (command, document, texts[0], " ".join(texts[1:])),
        )
        self.database.executemany(
            "INSERT INTO passage_terms (passage_terms, rowid, body) VALUES (?, ?, ?)",
            [(command, passage_id(document, number), text) for number, text in enumerate(texts)],
        )
        return texts

    def passages(self, document: int) -> dict[int, Passage]:
        rows = self.database.execute("SELECT * FROM passages WHERE id BETWEEN ? AND ?", _span(document))
        return {row[0]: Passage._make(row[1:]) for row in rows}

    def openings(self, documents: Collection[int], sections: Collection[str]) -> set[int]:
        """The titles of some documents, and their passages in some sections."""
        rows = self.database.execute(
            f"SELECT passages.id FROM json_each(?) AS document CROSS JOIN passages ON passages.id BETWEEN "
            f"document.value << {_SHIFT} AND (document.value + 1 << {_SHIFT}) - 1 "
            "WHERE section IN (SELECT value FROM json_each(?))",
            (json.dumps(list(documents)), json.dumps(list(sections))),
        )
        return {passage for (passage,) in rows} | {passage_id(document, 0) for document in documents}

    def places(self) -> list[tuple[int, str, str]]:
        """The id, file and section of every passage."""
        return self.database.execute("SELECT id, file, section FROM passages").fetchall()

    @cached_property
    def document_count(self) -> int:
        return self._one("SELECT count(*) FROM documents")

    @cached_property
    def unspaced(self) -> set[int]:
        """The documents that are written in Chinese or the like."""
        return {document for (document,) in self.database.execute("SELECT id FROM documents WHERE is_unspaced")}

    @cached_property
    def _passage_count(self) -> int:
        return self._one("SELECT count(*) FROM passage_terms_docsize")

    def forms(self, word: str) -> list[str]:
        """The word's forms outside English. A short English title passes for another language, so most uses decide."""
        counts = self._vocabulary.forms(word)
        return [form for form in counts if 2 * counts[form] > self._holders(form)]

    def _holders(self, word: str) -> int:
        return self._one("SELECT count(*) FROM document_terms(?)", f'"{word}"')

    def in_documents(self, match: str) -> dict[int, float]:
        """How strongly each document holds an expression, from 0 to 2.2: BM25 without its measure of rarity."""
        rows = self.database.execute(
            f"SELECT rowid, bm25(document_terms, {_TITLE_WEIGHT}, 1) FROM document_terms(?)", (match,)
        ).fetchall()
        return _without_rarity(rows, match, len(rows), self.document_count)

    def in_passages(self, match: str, documents: Collection[int]) -> dict[int, float]:
        rows = self.database.execute(
            "SELECT rowid, bm25(passage_terms) FROM passage_terms(?) "
            f"WHERE rowid >> {_SHIFT} IN (SELECT value FROM json_each(?))",
            (match, json.dumps(list(documents))),
        ).fetchall()
        holders = self._one("SELECT count(*) FROM passage_terms(?)", match)
        return _without_rarity(rows, match, holders, self._passage_count)

    def _one(self, statement: str, *values: object) -> int:
        return int(self.database.execute(statement, values).fetchone()[0])


def _span(document: int) -> tuple[int, int]:
    return passage_id(document, 0), passage_id(document + 1, -1)


def _without_rarity(rows: list[tuple[int, float]], match: str, holders: int, total: int) -> dict[int, float]:
    """FTS5 gives no weight to a word that half the rows hold, which in a small archive is most words."""
    if match.startswith("NEAR("):
        return {row: 1.0 for row, _ in rows}  # Its score would mix the rarities of two words.
    rarity = math.log((total - holders + 0.5) / (holders + 0.5))
    divisor = -rarity if rarity > 0 else -1e-6
    return {row: score / divisor for row, score in rows}
