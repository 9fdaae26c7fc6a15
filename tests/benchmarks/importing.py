"""Times `memory import` as a whole process, on a Backlog.md repository as it is and repeated to larger sizes."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = [sys.executable, "-P", "-m", "openharness"]


def measured(source, repo):
    started = time.perf_counter()
    process = subprocess.Popen([*PROGRAM, "memory", "import", source], cwd=repo, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return f"{time.perf_counter() - started:.1f} s ({usage.ru_utime + usage.ru_stime:.1f} s CPU), {megabytes:.0f} MB"


def repeated(tasks, size, source):
    (source / "backlog/tasks").mkdir(parents=True)
    for number in range(size):
        text = re.sub(rb"(?m)^id: .*", b"id: T-%d" % number, tasks[number % len(tasks)].read_bytes(), count=1)
        (source / f"backlog/tasks/t-{number}.md").write_bytes(text)
    return source


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the root of a repository that uses Backlog.md")
    parser.add_argument("--sizes", type=int, nargs="*", default=[1000, 10000])
    options = parser.parse_args()
    tasks = sorted(path for shelf in ("tasks", "completed") for path in options.source.glob(f"backlog/{shelf}/*-*.md"))
    print("| Tasks | First import | Second import |\n| --- | --- | --- |")
    for size in (None, *options.sizes):
        with tempfile.TemporaryDirectory() as folder:
            source = repeated(tasks, size, Path(folder, "source")) if size else options.source.resolve()
            subprocess.run(["git", "init", "-q", repo := Path(folder, "repo")], check=True)
            subprocess.run([*PROGRAM, "init"], cwd=repo, check=True, stdout=subprocess.DEVNULL)
            print(f"| {size or len(tasks):,} | {measured(source, repo)} | {measured(source, repo)} |", flush=True)


if __name__ == "__main__":
    main()
