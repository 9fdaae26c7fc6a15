"""The indexed words that are not English, by stem, so that a query can ask for the forms that documents have."""

import json
import sqlite3
from collections.abc import Sequence

from openharness.memory.text.forms import are_forms, has_forms, non_english_words, stems

SCHEMA = (
    "CREATE TABLE words (word, document, PRIMARY KEY (word, document)) WITHOUT ROWID",
    # A word's stems never change, so these rows may outlive it.
    "CREATE TABLE stems (stem, word, PRIMARY KEY (stem, word)) WITHOUT ROWID",
)


class Vocabulary:
    """`texts` are the terms of a document's passages."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    def add(self, document: int, texts: Sequence[str]) -> None:
        words = json.dumps(list(non_english_words(texts)))
        new = self.database.execute(
            "SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM words WHERE word = value)", (words,)
        )
        rows = {(stem, word) for (word,) in new for _language, stem in stems(word)}
        self.database.executemany("INSERT OR IGNORE INTO stems VALUES (?, ?)", rows)
        self.database.execute("INSERT INTO words SELECT value, ? FROM json_each(?)", (document, words))

    def remove(self, document: int, texts: Sequence[str]) -> None:
        rows = ((word, document) for word in non_english_words(texts))
        self.database.executemany("DELETE FROM words WHERE word = ? AND document = ?", rows)

    def forms(self, word: str) -> dict[str, int]:
        """Returns the word's other forms, each with how many documents use it outside English."""
        if not has_forms(word):
            return {}
        rows = self.database.execute(
            "SELECT word, count(*) FROM words WHERE word IN "
            "(SELECT word FROM stems WHERE stem IN (SELECT value FROM json_each(?))) GROUP BY word ORDER BY word",
            (json.dumps(list({stem for _language, stem in stems(word)})),),
        )
        return {form: count for form, count in rows if form != word and are_forms(word, form)}
