"""Times `audit` on a 50-commit branch of a large repository, and `audit --history` on long histories."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from race import ENVIRONMENT, milliseconds

PROGRAM = str(Path(sys.executable).with_name("openharness"))
ARCHIVE = "docs/archived/task-packages"


def run(folder, *command, **options):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, **options).stdout


def finish_task(folder, name):
    run(
        folder,
        PROGRAM,
        "task",
        "new",
        name,
        "--type",
        "mechanical",
        "--requirement",
        "It is there.",
        "--check",
        f"cat {name}",
    )
    (folder / name).write_text("Done.\n")
    run(folder, PROGRAM, "task", "advance", name, "--to", "archived")
    run(folder, "git", "add", "-A")
    run(folder, "git", "commit", "-qm", name)


def import_commits(folder, branch, commits):
    stream = []
    for number, files in enumerate(commits):
        stream.append(f"commit refs/heads/{branch}\ncommitter B <b@example.com> {int(time.time())} +0000\ndata 0\n")
        stream.append(f"from refs/heads/{branch}^0\n" if number == 0 else "")
        stream += [f"M 644 inline {path}\ndata {len(text.encode())}\n{text}\n" for path, text in files.items()]
    run(folder, "git", "fast-import", "--quiet", input="".join(stream).encode())
    run(folder, "git", "reset", "-q", "--hard")


def repository(folder, commits):
    """50,000 files, then this many commits, of which every tenth archives a task."""
    from openharness.model.evidence_file import parse_evidence

    folder.mkdir()
    run(folder, "git", "init", "-qb", "main")
    run(folder, PROGRAM, "init", "--no-hook")
    finish_task(folder, "first")
    model = {file.name: file.read_text(encoding="utf-8") for file in (folder / ARCHIVE / "first").iterdir()}

    def archive(number):
        texts = {name: re.sub(r"TASK-\w{8}", f"TASK-{number:08}", text) for name, text in model.items()}
        old, new = (parse_evidence(each["evidence.md"].encode(), "")["seal"] for each in (model, texts))
        return {f"{ARCHIVE}/task-{number}/{name}": text.replace(old, new) for name, text in texts.items()}

    def source(number):
        return f"src/{number % 500}/{number}.txt"

    edits = (
        {source(number * 7 % 50_000): f"edit {number}\n"} | ({} if number % 10 else archive(number))
        for number in range(commits)
    )
    import_commits(folder, "main", [{source(number): f"{number}\n" for number in range(50_000)}, *edits])
    return folder


def main():
    os.environ.update(ENVIRONMENT)
    with tempfile.TemporaryDirectory() as scratch:
        for commits in (1_000, 10_000):
            folder = repository(Path(scratch, str(commits)), commits)
            print(
                f"audit --history, {commits:,} commits: {milliseconds([PROGRAM, 'audit', '--history'], folder) / 1000:.1f} s"
            )
        run(folder, "git", "switch", "-qc", "topic")
        import_commits(folder, "topic", ({f"src/{number}/new.txt": "New.\n"} for number in range(49)))
        finish_task(folder, "last")
        commands = {
            "git status": ["git", "status"],
            "start-up": [PROGRAM, "--version"],
            "audit": [PROGRAM, "audit", "main..HEAD"],
        }
        rounds = [{name: milliseconds(command, folder) for name, command in commands.items()} for _ in range(11)]
        for name in commands:
            print(f"{name}: {statistics.median(each[name] for each in rounds[2:]):.0f} ms")


if __name__ == "__main__":
    main()
