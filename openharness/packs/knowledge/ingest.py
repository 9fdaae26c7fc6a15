"""`ingest.py`."""

import json
from collections.abc import Sequence

import click

from openharness.packs.job import Job
from openharness.packs.knowledge.library import FORMULAS, Library, digest
from openharness.packs.options import script
from openharness.packs.result import Listing, Result


@script(tables=False, strict="a document is a duplicate or cannot be read, or there is none")
@click.argument("paths", nargs=-1, required=True)
def command(job: Job, paths: Sequence[str]) -> Result:
    """De-duplicate the Markdown and text files in PATHS, and cut them into hashed chunks, in chunks.jsonl."""
    library, chunks = Library(job, paths), dict[str, dict[str, object]]()
    places: dict[str, list[str]] = {}
    for chunk in (chunk for document in library.documents for chunk in document.chunks if chunk.text):
        places.setdefault(key := digest(chunk.text), []).append(f"{chunk.file}:{chunk.line}")
        chunks.setdefault(key, {"sha256": key, "heading": chunk.heading, "text": chunk.text, "places": places[key]})
    documents = [each._asdict() | {"chunks": len(each.chunks)} for each in library.documents]
    duplicates = sum(len(each.duplicates) for each in library.documents)
    unread = {path: cause for folder in library.folders for path, cause in folder.unread.items()}
    lines = "".join(f"{json.dumps(chunk, ensure_ascii=False)}\n" for chunk in chunks.values())
    counts = {"duplicate documents": duplicates, "documents that cannot be read": len(unread)}
    return Result(
        "Documents",
        f"Documents: {len(documents):,}. Duplicates: {duplicates:,}. Distinct chunks: {len(chunks):,}.",
        {"documents": documents, "duplicate_count": duplicates, "chunk_count": len(chunks), "unread": unread},
        [
            Listing(
                "Documents",
                ["Path", "Chunks", "Duplicates"],
                [[each["path"], each["chunks"], each["duplicates"]] for each in documents],
            )
        ],
        formulas=FORMULAS,
        unknowns=library.unknowns,
        shortfalls=[f"{name}: {count}" for name, count in counts.items() if count]
        + ["there is no document"] * (not documents),
        files={"chunks.jsonl": lambda path: path.write_bytes(lines.encode(errors="replace"))},
    )
