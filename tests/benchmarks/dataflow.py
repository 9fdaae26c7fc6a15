"""Races `dataflow` against DuckDB called directly, as whole processes on the same file: python dataflow.py [ROWS]."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 3
MAKE = """
SELECT i AS id, DATE '2026-01-01' + (i % 365)::INT AS day, 'region ' || hash(i) % 12 AS region,
       'SKU-' || hash(i + 1) % 5000 AS sku, hash(i + 2) % 9 + 1 AS qty, (hash(i + 3) % 100000 / 100)::DECIMAL(9, 2) AS amount
FROM range({rows}) AS t(i)
"""
GROUP = ("--group-by region --sum amount", "SELECT region, count(*), sum(amount) FROM '{file}' GROUP BY 1 ORDER BY 1")
CASES = {
    "CSV, group and sum": ("data.csv", *GROUP),
    "CSV, filter and 5,000 groups": (
        "data.csv",
        "--where day>=2026-07-01 --group-by sku --sum amount --mean qty --limit 5000",
        "SELECT sku, count(*), sum(amount), avg(qty) FROM '{file}' WHERE day >= '2026-07-01' GROUP BY 1 ORDER BY 1",
    ),
    "CSV, unique and range": (
        "data.csv",
        "--unique id --range amount=0..1000",
        "SELECT count(*), count(DISTINCT id), count(*) FILTER (amount NOT BETWEEN 0 AND 1000) FROM '{file}'",
    ),
    "JSON Lines, group and sum": ("data.jsonl", *GROUP),
}


def engine(query):
    return [sys.executable, "-c", f"import duckdb, json; print(json.dumps(duckdb.execute({query!r}).fetchall() or []))"]


def measure(command, folder):
    """Seconds, CPU seconds, peak MiB and output."""
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, output
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output


def main(rows):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "init", "-q", folder], check=True)
        for name in ("data.csv", "data.jsonl"):
            measure(engine(f"COPY ({MAKE.format(rows=rows)}) TO '{name}'"), folder)
        for title, (file, options, query) in CASES.items():
            ours = [str(Path(sys.executable).with_name("openharness")), "rwp", "run", "dataflow", "query.py", file]
            commands = [[*ours, *options.split(), "--json"], engine(query.format(file=file))]
            runs = list(zip(*([measure(each, folder) for each in commands] for _ in range(ROUNDS)), strict=True))
            found, expected = json.loads(runs[0][0][3])["rows"], json.loads(runs[1][0][3].splitlines()[-1])
            for row, other in zip(found, expected, strict=True):
                assert all(a == b or abs(a - b) < 0.001 for a, b in zip(row.values(), other, strict=False)), row
            (wall, cpu, peak), (other_wall, other_cpu, other_peak) = (
                [statistics.median(run[at] for run in side) for at in range(3)] for side in runs
            )
            print(
                f"{title}: {wall:.2f} s against {other_wall:.2f} s ({wall / other_wall:.2f}x), "
                f"CPU {cpu:.2f} s against {other_cpu:.2f} s ({cpu / other_cpu:.2f}x), {peak:.0f} MiB against {other_peak:.0f}"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5_000_000)
