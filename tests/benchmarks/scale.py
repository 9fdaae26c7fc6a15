"""Times importing and indexing as the archive grows, with each process's peak memory. Prints Markdown."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from contenders import QUERY, Remembering, Texts
from race import ENVIRONMENT


def cost(folder, *arguments):
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "openharness", *arguments], cwd=folder, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    megabytes = usage.ru_maxrss / (1024 * 1024 if sys.platform == "darwin" else 1024)
    return f"{time.perf_counter() - started:.2f} s | {usage.ru_utime + usage.ru_stime:.2f} s | {megabytes:.0f} MB"


def searches(label, folder):
    time.sleep(3)  # Files written a moment ago are read again, whatever the index holds.
    for step in ("first search, which indexes", "next search"):
        print(f"| {label} | {step} | {cost(folder, 'memory', 'search', QUERY)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, nargs="*", default=[1000, 10_000])
    parser.add_argument("--corpus", help="a folder of Markdown files to take the tasks' text from")
    parser.add_argument("--source", type=Path, help="another tool's repository, to import")
    options = parser.parse_args()
    os.environ.update(ENVIRONMENT)
    print("| Records | Step | Time | CPU | Peak memory |\n|" + " --- |" * 5)
    with tempfile.TemporaryDirectory() as scratch:
        if options.source:
            (ours := Remembering("", Path(scratch, "imported"))).set_up()
            print(
                f"| {options.source.name} | import | {cost(ours.folder, 'memory', 'import', options.source.resolve())} |"
            )
            searches(options.source.name, ours.folder)
        texts = Texts(options.corpus)
        for count in options.tasks:
            (ours := Remembering("", Path(scratch, str(count)))).set_up()
            for number in range(1, count + 1):
                ours.add(texts.task(number))
            searches(f"{count:,}", ours.folder)


if __name__ == "__main__":
    main()
