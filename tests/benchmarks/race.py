"""Races whole processes against Backlog.md and OpenSpec, and prints the result as Markdown."""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from contenders import Backlog, OpenHarness, OpenSpec, Remembering, Texts

CHECKOUT = Path(__file__).parents[2]
JOBS = ("list", "view", "new", "transition", "check")
ARCHIVE_JOBS = ("search", "view", "new")
LARGE_JOBS = ("list", "check", "search")
SLOW = 5000
ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    **{f"GIT_{role}_NAME": "Race" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "race@example.com" for role in ("AUTHOR", "COMMITTER")},
    "OPENSPEC_TELEMETRY": "0",
    "DO_NOT_TRACK": "1",
    "PYTHONDONTWRITEBYTECODE": "",
}


def install(folder):
    """All three as a user would have them. Backlog.md's native binary is used without its Node launcher."""
    if not (folder / "node_modules").is_dir():
        subprocess.run(
            ["npm", "install", "--silent", "--prefix", folder, "backlog.md", "@fission-ai/openspec"], check=True
        )
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run(
        [folder / "venv/bin/pip", "install", "--quiet", f"{CHECKOUT}[mcp]"], check=True, stderr=subprocess.DEVNULL
    )
    return {
        OpenHarness: folder / "venv/bin/openharness",
        Backlog: next(folder.glob("node_modules/backlog.md-*/backlog")),
        OpenSpec: folder / "node_modules/.bin/openspec",
    }


def milliseconds(command, folder, feed=b""):
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, input=feed, capture_output=True)
    elapsed = (time.perf_counter() - started) * 1000
    assert done.returncode == 0, (command, done.stdout[-2000:], done.stderr[-2000:])
    return elapsed


def megabytes(command, folder):
    """Through GNU time: a child of this large process would start with its peak."""
    done = subprocess.run(["time", "-f", "%M", *command], cwd=folder, capture_output=True, check=True)
    return int(done.stderr.split()[-1]) / 1024


def attempt(contender, job, measure=milliseconds):
    if words := contender.command(job):
        result = measure([contender.program, *shlex.split(words)], contender.folder)
        if job in ("new", "transition"):
            contender.reset()
        return result
    return None


def race(contenders, job, runs):
    """Our time with the cache deleted, then median times with the tools taking turns."""
    shutil.rmtree(contenders[0].folder / ".harness/local", ignore_errors=True)
    cold, times = attempt(contenders[0], job), {}
    contenders[0].warm_up()
    for round_number in range(runs + 1):
        for contender in contenders:
            samples = times.setdefault(contender.name, [])
            # A peer that takes this long is run once; otherwise the first round only warms the caches.
            if not any(sample > SLOW for sample in samples) and (elapsed := attempt(contender, job)):
                samples += [elapsed] if round_number or elapsed > SLOW else []
    return cold, {name: statistics.median(samples) for name, samples in times.items() if samples}


def over_the_floor(ours, job, runs):
    """Our time over that of importing click, in turns, since the machine's speed drifts."""
    floor = [Path(ours.program).with_name("python"), "-c", "import click"]
    return statistics.median(attempt(ours, job) / milliseconds(floor, ours.folder) for _ in range(runs * 5))


def options_from(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--tasks", type=int, nargs="+", default=[10, 1000, 10_000])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--corpus", help="a folder of Markdown files to take the tasks' text from")
    parser.add_argument("--tools", type=Path, default=CHECKOUT / ".venv/race", help="where the tools are installed")
    os.environ.update(ENVIRONMENT)
    return parser.parse_args()


def main():
    options = options_from(__doc__)
    programs = install(options.tools)
    for kind, program in programs.items():
        print(f"{kind.name} {subprocess.check_output([program, '--version'], text=True).split()[-1]}")
    print("\n| Tasks | Command | Ours | Backlog.md | OpenSpec | Against the faster | Ours, cold | Memory |")
    print("|" + " --- |" * 8)
    floors = {}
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
            heats += [([remembering, *contenders[1:]], job, f"`{job}`, archive") for job in ARCHIVE_JOBS]
            for field, job, label in (heat for heat in heats if count <= 1000 or heat[1] in LARGE_JOBS):
                cold, times = race(field, job, options.runs)
                cells = [f"{times[each.name]:,.0f}" if each.name in times else "–" for each in contenders]
                ours, peak = times.pop(OpenHarness.name), attempt(field[0], job, megabytes)
                cells += [f"{min(times.values()) / ours:.1f}×", f"{cold:,.0f}", f"{peak:.0f} MB"]
                print(f"| {count:,} | {label} | {' | '.join(cells)} |", flush=True)
                if count == min(options.tasks) and job not in ("new", "transition"):
                    floors[label] = over_the_floor(field[0], job, options.runs)
    print("\nOver importing click:", "; ".join(f"{label} {ratio:.2f}×" for label, ratio in floors.items()))


if __name__ == "__main__":
    main()
