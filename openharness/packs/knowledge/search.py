"""`search.py`."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing

import click

from openharness.memory.text.index import SCHEMA, Passage, TextIndex
from openharness.memory.text.query import parse_query
from openharness.memory.text.ranking import DEPTH, Scope, rank
from openharness.memory.text.snippet import excerpt
from openharness.packs.job import Job
from openharness.packs.knowledge.library import FORMULAS, Library, digest
from openharness.packs.options import script
from openharness.packs.result import Listing, Result

SNIPPET = 300


@script(tables=False, strict="nothing is found")
@click.argument("path")
@click.argument("query", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1), default=10, help="The most documents to give.")
def command(job: Job, path: str, query: Sequence[str], limit: int) -> Result:
    """Search the Markdown and text files in PATH, in English or Chinese, and give each document's best chunk."""
    library, concepts = Library(job, [path]), parse_query(" ".join(query))
    results = []
    with closing(sqlite3.connect(":memory:")) as database:
        for statement in SCHEMA:
            database.execute(statement)
        index = TextIndex(database)
        for number, document in enumerate(library.documents):
            index.add(number, [Passage(document.path, 1, "", "", document.title), *document.chunks])
        scope = Scope(range(len(library.documents)))
        for hit in rank(index, concepts, scope, max(DEPTH, limit))[:limit] if library.documents else ():
            document, passages = library.documents[hit.document], index.passages(hit.document)
            # Where only the title matches, the opening is shown.
            chunk = next((passages[key] for key in hit.passages), (document.chunks or [passages[min(passages)]])[0])
            results.append({
                "path": document.path, "line": chunk.line, "title": document.title, "heading": chunk.heading,
                "snippet": excerpt(chunk.text, concepts, SNIPPET), "score": round(hit.score, 3),
                "chunk_sha256": digest(chunk.text), "sha256": document.sha256, "duplicates": document.duplicates,
            })  # fmt: skip
    return Result(
        "Search",
        f"Documents searched: {len(library.documents):,}. Results: {len(results):,}.",
        {"query": " ".join(query), "results": results},
        [
            Listing(
                "Results", ["Place", "Says"], [[f"{each['path']}:{each['line']}", each["snippet"]] for each in results]
            )
        ],
        formulas=FORMULAS | {"Ranking": "that of `memory search`: words, their stems and a glossary; no embeddings"},
        unknowns=library.unknowns,
        shortfalls=[] if results else ["nothing was found"],
    )
