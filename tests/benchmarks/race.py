"""Races whole processes against Backlog.md and OpenSpec, and prints the result as Markdown."""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from contenders import Backlog, OpenHarness, OpenSpec, Remembering, Texts, write

CHECKOUT = Path(__file__).parents[2]
JOBS = ("list", "view", "new", "transition", "check")
ARCHIVE_JOBS = ("search", "view", "new")
ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    **{f"GIT_{role}_NAME": "Race" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "race@example.com" for role in ("AUTHOR", "COMMITTER")},
    "OPENSPEC_TELEMETRY": "0",
    "DO_NOT_TRACK": "1",
}


def install(folder):
    """All three as a user would have them. Backlog.md's native binary is used without its Node launcher."""
    if not (folder / "node_modules").is_dir():
        subprocess.run(
            ["npm", "install", "--silent", "--prefix", folder, "backlog.md", "@fission-ai/openspec"], check=True
        )
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([folder / "venv/bin/pip", "install", "--quiet", CHECKOUT], check=True, stderr=subprocess.DEVNULL)
    return {
        OpenHarness: folder / "venv/bin/openharness",
        Backlog: next(folder.glob("node_modules/backlog.md-*/backlog")),
        OpenSpec: folder / "node_modules/.bin/openspec",
    }


def milliseconds(command, folder):
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    elapsed = (time.perf_counter() - started) * 1000
    assert done.returncode == 0, (command, done.stdout[-2000:], done.stderr[-2000:])
    return elapsed


def race(contenders, job, runs):
    """Median times. The tools take turns, and the first two rounds only warm the caches."""
    times = {}
    for round_number in range(runs + 2):
        for contender in contenders:
            if words := contender.command(job):
                elapsed = milliseconds([contender.program, *shlex.split(words)], contender.folder)
                if job in ("new", "transition"):
                    contender.reset()
                if round_number >= 2:
                    times.setdefault(contender.name, []).append(elapsed)
    return {name: statistics.median(samples) for name, samples in times.items()}


def hook_cost(ours, runs, path):
    """What the hook adds to a commit that edits one file."""
    subprocess.run([ours.program, "init"], cwd=ours.folder, check=True, capture_output=True)
    times = {"--verify": [], "--no-verify": []}
    for _ in range(runs * 2):
        for flag, samples in times.items():
            write(ours.folder / path, f"{next(ours.serial)}\n")
            ours.git("add", path)
            samples.append(milliseconds(["git", "commit", "-q", flag, "-m", "Edit"], ours.folder))
    return statistics.median(times["--verify"]) - statistics.median(times["--no-verify"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, nargs="+", default=[10, 1000])
    parser.add_argument("--runs", type=int, default=11)
    parser.add_argument("--corpus", help="a folder of Markdown files to take the tasks' text from")
    parser.add_argument("--tools", type=Path, default=CHECKOUT / ".venv/race", help="where the tools are installed")
    options = parser.parse_args()
    os.environ.update(ENVIRONMENT)
    programs = install(options.tools)
    for kind, program in programs.items():
        print(f"{kind.name} {subprocess.check_output([program, '--version'], text=True).split()[-1]}")
    print("\n| Tasks | Command | OpenHarness | Backlog.md | OpenSpec | Against the faster |\n|" + " --- |" * 6)
    hooks = []
    for count in options.tasks:
        texts = Texts(options.corpus)
        tasks = [texts.task(number) for number in range(1, count + 1)]
        with tempfile.TemporaryDirectory() as scratch:
            contenders = [kind(program, Path(scratch, kind.__name__)) for kind, program in programs.items()]
            remembering = Remembering(programs[OpenHarness], Path(scratch, "archive"))
            for contender in (*contenders, remembering):
                contender.fill(tasks)
            time.sleep(3)  # Files written a moment ago are read again, whatever the cache holds.
            heats = [(contenders, job, f"`{job}`") for job in JOBS]
            heats += [([remembering, *contenders[1:]], job, f"`{job}`, tasks archived") for job in ARCHIVE_JOBS]
            for field, job, label in heats:
                times = race(field, job, options.runs)
                cells = [f"{times[each.name]:.0f} ms" if each.name in times else "–" for each in contenders]
                ours = times.pop(OpenHarness.name)
                print(f"| {count:,} | {label} | {' | '.join(cells)} | {min(times.values()) / ours:.1f}× |", flush=True)
            costs = [
                hook_cost(contenders[0], options.runs, path)
                for path in ("code.txt", "docs/task-packages/change-5/notes.md")
            ]
            hooks.append(f"| {count:,} | {costs[0]:.0f} ms | {costs[1]:.0f} ms |")
    print("\n| Tasks | Hook, no package touched | Hook, one package touched |\n| --- | --- | --- |", *hooks, sep="\n")


if __name__ == "__main__":
    main()
