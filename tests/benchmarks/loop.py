"""Times a round of `loop` whose builder and check do next to nothing. Prints Markdown."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = [sys.executable, "-P", "-m", "openharness"]
# Each round passes one more test, so that the loop runs to its limit.
CHECK = 'n=$(wc -l < app.txt); echo "1 failed, $((n)) passed in 0.1s"; false'
BUILDER = "echo more >> app.txt"
ROUNDS = 10
SIZES = ((100, 0), (20_000, 0), (20_000, 1_000))


def run(folder, *command, code=0):
    started, used = time.perf_counter(), sum(os.times()[2:4])
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == code, done.stdout + done.stderr
    return time.perf_counter() - started, sum(os.times()[2:4]) - used, done.stdout


def write_files(folder, count):
    for number in range(count):
        (file := folder / f"part{number // 100}" / f"file{number}.txt").parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{folder.name} {number}\n" * 50)


def commit(folder):
    run(folder, "git", "add", "-A")
    run(folder, "git", "commit", "-qm", "Work")


def project(folder, tracked, untracked):
    write_files(folder / "src", tracked)
    (folder / "app.txt").write_text("start\n")
    for command in ("init -q", "config user.name Bench", "config user.email bench@example.com", "config gc.auto 0"):
        run(folder, "git", *command.split())
    run(folder, *PROGRAM, "init")
    time.sleep(1)  # Git reads again the files that are as new as its index.
    commit(folder)
    run(folder, *PROGRAM, "task", "new", "fix", "--type", "mechanical", "--requirement", "It works.", "--check", CHECK)
    run(folder, *PROGRAM, "task", "transition", "fix", "implementing")
    commit(folder)
    write_files(folder / "drafts", untracked)


def loop(folder, rounds):
    *cost, said = run(
        folder, *PROGRAM, "loop", "fix", "--builder", BUILDER, f"--max-rounds={rounds}", "--restart=Timing.", code=1
    )
    assert "(round-limit)" in said, said
    return cost


def measure(folder):
    # From the same history each time, since a longer one is slower to read.
    def afresh(act):
        run(folder, "git", "checkout", "--", "docs", "app.txt")
        run(folder, "git", "clean", "-fq", "docs")
        return act()

    one, many = (afresh(lambda rounds=rounds: loop(folder, rounds)) for rounds in (1, 1 + ROUNDS))
    verify = afresh(lambda: run(folder, *PROGRAM, "task", "verify", "fix", code=1))
    return (many[0] - one[0]) / ROUNDS, (many[1] - one[1]) / ROUNDS, verify[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    runs = parser.parse_args().runs
    print("| Tracked files | Untracked | A round | Its CPU time | `verify` alone |\n| --- | --- | --- | --- | --- |")
    for tracked, untracked in SIZES:
        with tempfile.TemporaryDirectory() as name:
            project(folder := Path(name), tracked, untracked)
            loop(folder, 1)
            medians = map(statistics.median, zip(*(measure(folder) for _ in range(runs)), strict=True))
            print(f"| {tracked:,} | {untracked:,} | {' | '.join(f'{each:.2f} s' for each in medians)} |", flush=True)


if __name__ == "__main__":
    main()
