"""How much of a query each of some short texts holds. They are read as the index would read them."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing

from openharness.memory.text.forms import forms_among, non_english_words
from openharness.memory.text.index import TOKENIZER
from openharness.memory.text.query import Concept
from openharness.memory.text.tokens import terms


def shares_held(texts: Sequence[str], queries: Sequence[Sequence[Concept]]) -> list[float]:
    """Returns a number from 0 to 1 for each text: its share of the query that it holds most of."""
    held = [terms(text).encode(errors="replace").decode() for text in texts]
    words = sorted(non_english_words(held))
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE VIRTUAL TABLE texts USING fts5(body, {TOKENIZER})")
        database.executemany("INSERT INTO texts (rowid, body) VALUES (?, ?)", enumerate(held))
        by_query = [_shares(database, len(texts), _with_forms(query, words)) for query in queries]
    return [round(max(shares), 6) for shares in zip(*by_query, strict=True)]


def _with_forms(query: Sequence[Concept], words: list[str]) -> list[Concept]:
    return [each.with_forms(forms_among(each.word, words)) for each in query]


def _shares(database: sqlite3.Connection, count: int, query: Sequence[Concept]) -> list[float]:
    total = sum(concept.share for concept in query)
    shares = [0.0] * count
    for concept in (concept for concept in query if concept.share):
        match = " OR ".join(wording.match for wording in concept.wordings)
        for (at,) in database.execute("SELECT rowid FROM texts WHERE texts MATCH ?", (match,)):
            shares[at] += concept.share / total
    return shares
