"""Measures how often `memory search` finds the right record, and prints the result as Markdown.

A query file is tab-separated, with the columns corpus, kind, query and relevant (ids, separated by commas). Each
corpus is imported into a repository of its own. A query with no relevant id should find nothing.
"""

import argparse
import contextlib
import csv
import io
import json
import subprocess
import tempfile
from pathlib import Path

from openharness.cli.main import main as openharness


def call(folder, *arguments):
    with contextlib.redirect_stdout(output := io.StringIO()):
        assert openharness(["--repo", str(folder), *arguments, "--json"]) == 0, output.getvalue()[:2000]
    return json.loads(output.getvalue())


def imported(corpora, name, scratch):
    if not (folder := scratch / name).exists():
        subprocess.run(["git", "init", "-q", folder], check=True)
        call(folder, "init", "--no-hook")
        call(folder, "memory", "import", str(next(corpora.glob(f"*{name}")).resolve()))
    return folder


def place(folder, row):
    """Where the first relevant record came, and how many records came."""
    results = call(folder, "memory", "search", row["query"])["results"]
    relevant = row["relevant"].split(",")
    return next((at for at, each in enumerate(results, 1) if each.get("source_id") in relevant), None), len(results)


def figures(places):
    hits = sum(at is not None and at <= 5 for at in places)
    return f"{len(places)} | {hits / len(places):.2f} | {sum(1 / at for at in places if at) / len(places):.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="a folder with one repository root for each corpus")
    parser.add_argument("queries", type=Path, nargs="+")
    parser.add_argument("--keep", type=Path, help="where to keep the imported repositories between runs")
    parser.add_argument("--misses", action="store_true", help="list the queries answered below the top five")
    options = parser.parse_args()
    print("| Queries | Kind | Count | hit@5 | MRR@10 |\n|" + " --- |" * 5)
    with tempfile.TemporaryDirectory() as scratch:
        for file in options.queries:
            by_kind, silent = {"all": []}, []
            lines = file.read_text(encoding="utf-8").splitlines()
            for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""):
                at, count = place(imported(options.corpora, row["corpus"], options.keep or Path(scratch)), row)
                if row["relevant"]:
                    for kind in ("all", row["kind"]):
                        by_kind.setdefault(kind, []).append(at)
                else:
                    silent.append(count == 0)
                if options.misses and ((at or 11) > 5 if row["relevant"] else count):
                    print(f"  {at} of {count}: {row['query']} ({row['relevant']})")
            for kind, places in sorted(by_kind.items()):
                if places:
                    print(f"| {file.stem} | {kind} | {figures(places)} |")
            if silent:
                print(f"\n{sum(silent)} of {len(silent)} queries with no answer found nothing.")


if __name__ == "__main__":
    main()
